package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/daemon"
)

// fields are the body of a request.
type fields = map[string]any

// withServer builds the binary, and runs fn against it on an empty store, with
// its default settings, but for some flags, and its models loaded.
func withServer(ctx context.Context, fn func(*daemon.Client) error, flags ...string) error {
	return withBinary(ctx, func(_ string, _ daemon.Dir, server *daemon.Client) error { return fn(server) }, flags...)
}

// withBinary is withServer for what also runs the binary, which is in a scratch folder.
func withBinary(ctx context.Context, fn func(binary string, data daemon.Dir, server *daemon.Client) error, flags ...string) error {
	scratch, err := os.MkdirTemp("", "hyphel-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binary, err := build(ctx, scratch)
	if err != nil {
		return err
	}
	data := daemon.Dir(filepath.Join(scratch, "data"))
	server := connect(binary, data, flags...)
	if err = settle(ctx, server); err == nil {
		err = fn(binary, data, server)
	}
	_, stopErr := data.Stop(context.WithoutCancel(ctx))
	return errors.Join(err, stopErr)
}

// connect returns a client that starts a server on data when it first needs one.
func connect(binary string, data daemon.Dir, flags ...string) *daemon.Client {
	return data.Connect(append([]string{binary, "serve", "--background", "--data", string(data), "--addr", "127.0.0.1:0", "--timezone", "UTC", "--idle", "2h"}, flags...)...)
}

// build makes the binary as it ships, in dir. $HYPHEL_BINARY names another, such as an earlier version's.
func build(ctx context.Context, dir string) (string, error) {
	if given := os.Getenv("HYPHEL_BINARY"); given != "" {
		return given, nil
	}
	binary := filepath.Join(dir, "hyphel.exe")
	cmd := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/hyphel-memory/hyphel/cmd/hyphel")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the binary (run this from a clone): %w\n%s", err, out)
	}
	return binary, nil
}

// settle waits until the model is loaded and the server has no work left.
func settle(ctx context.Context, server *daemon.Client) error {
	for ; ; time.Sleep(20 * time.Millisecond) {
		var status api.Status
		switch err := server.Call(ctx, http.MethodGet, "/v1/status", nil, &status); {
		case err != nil:
			return err
		case status.Embedder.Error != "":
			return fmt.Errorf("the embedding model: %s", status.Embedder.Error)
		case status.Judge.Error != "":
			return fmt.Errorf("the judge's model: %s", status.Judge.Error)
		case status.Semantic && status.Pending == 0:
			return nil
		}
	}
}

// percentile returns the time that a share of the times are within.
func percentile(times []time.Duration, share float64) time.Duration {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[int(share*float64(len(times)-1))].Round(10 * time.Microsecond)
}
