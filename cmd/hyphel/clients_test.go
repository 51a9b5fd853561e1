package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

// A stdioClient is an assistant that runs hyphel mcp.
type stdioClient struct {
	*mcp.ClientSession
	process *exec.Cmd
}

func (h home) assistant() stdioClient {
	cmd := h.command("mcp")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "tester"}, nil).Connect(h.t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() { _ = session.Close() })
	return stdioClient{session, cmd}
}

// remember returns the id of the memory, or nothing if the write was not acknowledged.
func (c stdioClient) remember(t *testing.T, content string) string {
	result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "remember", Arguments: fields{"content": content}})
	if err != nil || result.IsError {
		return ""
	}
	return apitest.ValueOf(t, result.StructuredContent).ID()
}

// prompt runs the hook, which has to exit 0, and returns what it printed.
func (h home) prompt(text string, flags ...string) (out, complaint string) {
	var stderr bytes.Buffer
	cmd := h.command(append([]string{"hook"}, flags...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(fmt.Sprintf(`{"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": %q}`, text)), &stderr
	raw, err := cmd.Output()
	if err != nil {
		h.t.Errorf("the hook failed: %v\n%s", err, &stderr)
	}
	return string(raw), stderr.String()
}

func TestSeveralClientsLoseNoAcknowledgedWrite(t *testing.T) {
	const each = 100
	h := newHome(t)
	acknowledged := make([][]string, 5)
	var all sync.WaitGroup
	for n := range 4 {
		client := h.assistant()
		all.Go(func() {
			for i := range each {
				if n == 0 && i == each/2 {
					all.Go(func() { _ = client.process.Process.Kill() }) // as its next call is under way
				}
				if id := client.remember(t, fmt.Sprintf("c%dn%d", n, i)); id != "" {
					acknowledged[n] = append(acknowledged[n], id)
				}
			}
		})
	}
	all.Go(func() {
		for i := range each {
			var m struct{ ID string }
			if json.Unmarshal([]byte(h.run("remember", "--json", fmt.Sprint("cli", i))), &m) == nil {
				acknowledged[4] = append(acknowledged[4], m.ID)
			}
		}
	})
	for i := range each {
		h.prompt(fmt.Sprint("hook", i), "--timeout", "1m")
	}
	all.Wait()

	h.run("stop")
	kept, ids := h.run("list", "--limit", "1000"), slices.Concat(acknowledged...)
	if len(ids) < 4*each+each/2 {
		t.Errorf("only %d writes were acknowledged", len(ids))
	}
	for _, id := range ids {
		if !strings.Contains(kept, id) {
			t.Errorf("memory %s is lost", id)
		}
	}
	var status struct{ Turns int }
	if err := json.Unmarshal([]byte(h.run("status", "--json")), &status); err != nil || status.Turns != each {
		t.Errorf("the hook logged %d turns, want %d (%v)", status.Turns, each, err)
	}
}

func TestStdioClientOutlastsItsServer(t *testing.T) {
	h := newHome(t)
	client := h.assistant()
	first := client.remember(t, "The ferry runs at dawn")
	h.run("stop")
	if again := client.remember(t, "The ferry runs at dawn"); first == "" || again != first {
		t.Errorf("the memory is %q, and after a restart %q", first, again)
	}
}

// servers counts the processes that were started to serve this directory.
func (h home) servers() (n int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if raw, _ := os.ReadFile(path); bytes.Contains(raw, []byte("--background")) && bytes.Contains(raw, []byte("--data="+h.Dir+"\x00")) {
			n++
		}
	}
	return n
}

func TestHooksLeaveAtMostOneServer(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it counts processes in /proc")
	}
	h := newHome(t)
	h.run("remember", "My name is Ines", "--layer", "identity")
	for round := range 5 {
		n, _ := h.Find(t.Context())
		if server, err := os.FindProcess(n.PID); round%2 == 1 && n.PID > 0 && err == nil {
			_ = server.Kill() // which leaves its server.json behind
		} else {
			h.run("stop")
		}
		apitest.Await(t, "the server to end", func() bool { return h.servers() == 0 })
		var all sync.WaitGroup
		for range 10 {
			all.Go(func() {
				for range 10 {
					if out, complaint := h.prompt("hello", "--timeout", "1m"); !strings.Contains(out, "Ines") {
						t.Errorf("a hook printed %q, %q", out, complaint)
					}
				}
			})
		}
		if all.Wait(); h.servers() != 1 {
			t.Fatalf("there are %d servers", h.servers())
		}
	}
}

func TestHookGivesUpOnAServerThatDoesNotAnswer(t *testing.T) {
	h := newHome(t)
	h.run("status")
	h.run("stop")
	hung := flock.New(filepath.Join(string(h.Dir), "server.lock"))
	if err := hung.Lock(); err != nil {
		t.Fatal(err)
	}
	defer hung.Close()
	if out, complaint := h.prompt("hello", "--timeout", "200ms"); out != "" || !strings.Contains(complaint, "gave up after 200ms") {
		t.Errorf("the hook printed %q, %q", out, complaint)
	}
}

func TestHookKeepsToTheLongestContextThatIsTaken(t *testing.T) {
	h := newHome(t)
	h.run("settings", "context_chars=50000")
	for _, letter := range "abc" {
		h.run("remember", "--pin", strings.Repeat(string(letter), 4000))
	}
	if out, _ := h.prompt("hello", "--timeout", "1m"); len(out) < 8000 || len(out) > mostInjected {
		t.Errorf("the hook printed %d bytes", len(out))
	}
}
