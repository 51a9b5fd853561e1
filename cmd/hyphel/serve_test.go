package main

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/daemon"
)

// A home is a data directory, whose server is stopped when the test ends.
type home struct {
	daemon.Dir
	t   *testing.T
	env []string
}

func newHome(t *testing.T) home {
	t.Parallel()
	return anotherHome(t)
}

func anotherHome(t *testing.T) home {
	h := home{Dir: daemon.Dir(filepath.Join(t.TempDir(), "home")), t: t}
	t.Cleanup(func() {
		if _, err := h.Stop(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return h
}

// command runs the binary that HYPHEL_BINARY names, as make test does. These tests are
// about processes, and start over a thousand, which is slow under the race detector.
func (h home) command(args ...string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(os.Getenv("HYPHEL_BINARY"), "hyphel"), args...)
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "HYPHEL_") })
	cmd.Env = slices.Concat(inherited, isolated(filepath.Dir(string(h.Dir))), h.env)
	return cmd
}

func (h home) run(args ...string) string {
	h.t.Helper()
	out, err := h.command(args...).CombinedOutput()
	if err != nil {
		h.t.Errorf("hyphel %s: %v\n%s", args, err, out)
	}
	return string(out)
}

// serve starts a server in the foreground, and returns once it is ready.
func (h home) serve() *exec.Cmd {
	h.t.Helper()
	cmd := h.command("serve", "--json")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	var notice daemon.Notice
	if err := json.NewDecoder(out).Decode(&notice); err != nil || notice.PID != cmd.Process.Pid {
		h.t.Fatalf("serve printed %+v, %v", notice, err)
	}
	return cmd
}

func TestRacingCommandsStartOneServer(t *testing.T) {
	h := newHome(t)
	firstLines := make([]string, 16)
	var all sync.WaitGroup
	for i := range firstLines {
		all.Go(func() { firstLines[i], _, _ = strings.Cut(h.run("status"), "\n") })
	}
	all.Wait()
	n, running := h.Find(t.Context())
	for _, line := range firstLines {
		if !running || !strings.HasSuffix(line, n.URL) {
			t.Errorf("a command said %q, and the server is %+v", line, n)
		}
	}
}

func TestABackgroundServerGivesWayAndAForegroundOneDoesNot(t *testing.T) {
	h := newHome(t)
	h.run("remember", "The ferry runs at dawn")
	client := h.Connect("hyphel", "version") // which could start no server
	if err := client.Call(t.Context(), http.MethodGet, "/v1/status", nil, nil); err != nil {
		t.Fatal(err)
	}
	server := h.serve()
	var status struct{ Memories int }
	if err := client.Call(t.Context(), http.MethodGet, "/v1/status", nil, &status); err != nil || status.Memories != 1 {
		t.Errorf("a client of the first server got %+v, %v", status, err)
	}
	if out, err := h.command("serve").CombinedOutput(); err == nil || !strings.Contains(string(out), "already running") {
		t.Errorf("a second serve: %v\n%s", err, out)
	}
	h.run("stop")
	if err := server.Wait(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
}

func TestABackgroundServerTakesAFreePortAndEndsWhenIdle(t *testing.T) {
	h := newHome(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	h.run("status", "--idle", "2s", "--addr", taken.Addr().String())
	// Asking the server would keep it awake.
	apitest.Await(t, "the idle server to end", func() bool {
		_, err := os.Stat(filepath.Join(string(h.Dir), "server.json"))
		return os.IsNotExist(err)
	})
}
