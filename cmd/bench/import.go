package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/daemon"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "import", Short: "Time the import of made-up ChatGPT exports, and watch its memory", Args: cobra.NoArgs,
		Long: "Time the import of made-up ChatGPT exports, and watch its memory. Each size gets an empty store, with no\n" +
			"embedding model, since vectors are made after an import. Memory is resident and anonymous, as Linux tells it,\n" +
			"so it leaves out the store's mapped files. The indexes' share is the peak of a fresh server that has built them.",
	}
	sizes := cmd.Flags().Int64Slice("mb", []int64{10, 100}, "the sizes of conversations.json, in MB")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		scratch, err := os.MkdirTemp("", "hyphel-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		binary, err := build(cmd.Context(), scratch)
		if err != nil {
			return err
		}
		fmt.Println("    MB     turns   seconds  s/100 MB     again  command MB   server MB  indexes MB")
		for _, mb := range *sizes {
			if err := timeImport(cmd.Context(), binary, mb); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func timeImport(ctx context.Context, binary string, mb int64) (err error) {
	scratch, err := os.MkdirTemp(filepath.Dir(binary), "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	file, data := filepath.Join(scratch, "export.zip"), daemon.Dir(filepath.Join(scratch, "data"))
	turns, err := writeChatGPT(file, mb*1e6)
	if err != nil {
		return err
	}
	server := data.Connect(binary, "serve", "--background", "--data", string(data), "--addr", "127.0.0.1:0", "--offline", "--models", scratch)
	defer func() {
		_, stopErr := data.Stop(context.WithoutCancel(ctx))
		err = errors.Join(err, stopErr)
	}()
	var client float64
	run := func(added int) func() error {
		return func() error {
			var out strings.Builder
			command := exec.CommandContext(ctx, binary, "import", file, "--json", "--data", string(data))
			command.Stdout, command.Stderr = &out, os.Stderr
			if err := command.Start(); err != nil {
				return err
			}
			peak, err := peakDuring(command.Process.Pid, command.Wait)
			var result api.Imported
			if client = max(client, peak); err == nil {
				err = json.Unmarshal([]byte(out.String()), &result)
			}
			if err == nil && result.Imports[0].Turns.Added != added {
				err = fmt.Errorf("it added %d turns, not %d", result.Imports[0].Turns.Added, added)
			}
			return err
		}
	}
	search := func() error {
		return server.Call(ctx, http.MethodPost, "/v1/recall", map[string]string{"query": "billing queue", "from": "turns"}, nil)
	}
	var took [3]time.Duration
	var peaks [3]float64
	for i, step := range []func() error{run(turns), run(0), search} {
		if i > 0 {
			_, err = data.Stop(ctx)
		}
		pid, startErr := serverPID(ctx, data, server)
		if err = errors.Join(err, startErr); err != nil {
			return err
		}
		began := time.Now()
		if peaks[i], err = peakDuring(pid, step); err != nil {
			return err
		}
		took[i] = time.Since(began)
	}
	fmt.Printf("%6d %9d %9.1f %9.1f %9.1f %11.0f %11.0f %11.0f\n", mb, turns, took[0].Seconds(), 100*took[0].Seconds()/float64(mb), took[1].Seconds(), client, peaks[0], peaks[2])
	return nil
}

// serverPID starts the server if need be.
func serverPID(ctx context.Context, data daemon.Dir, server *daemon.Client) (int, error) {
	if err := server.Call(ctx, http.MethodGet, "/healthz", nil, nil); err != nil {
		return 0, err
	}
	var running struct{ PID int }
	raw, err := os.ReadFile(filepath.Join(string(data), "server.json"))
	return running.PID, errors.Join(err, json.Unmarshal(raw, &running))
}

// peakDuring returns the most MB that a process held while fn ran.
func peakDuring(pid int, fn func() error) (peak float64, err error) {
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
			_, rest, _ := strings.Cut(string(status), "RssAnon:")
			var kB float64
			_, _ = fmt.Sscan(rest, &kB) // the process may have ended
			peak = max(peak, kB*1024/1e6)
			select {
			case <-done:
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	})
	err = fn()
	close(done)
	watcher.Wait()
	return peak, err
}
