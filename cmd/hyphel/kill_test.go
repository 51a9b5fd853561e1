package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

// An ordeal is a store that is killed again and again, and what has been acknowledged of it.
type ordeal struct {
	home
	client *daemon.Client
	server *exec.Cmd
	round  int

	mu      sync.Mutex
	present map[string]bool // by id; false once a delete is acknowledged
}

const importedRows = 150

func (o *ordeal) call(method, path string, in, out any) error {
	return o.client.Call(o.t.Context(), method, path, in, out)
}

func (o *ordeal) must(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatalf("round %d: %v", o.round, err)
	}
}

// write stores n memories, and deletes every fourth, until the server is gone.
func (o *ordeal) write(n int) (err error) {
	note := func(id string, present, known bool) {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.present[id] = present; !known {
			delete(o.present, id)
		}
	}
	for i := 0; i < n && err == nil; i++ {
		var m recall.Memory
		err = o.call(http.MethodPost, "/v1/memories", fields{"content": fmt.Sprint("Ines Duarte filed paper ", rand.Int()), "layer": "conversations"}, &m)
		if note(m.ID, true, err == nil); err == nil && i%4 == 3 {
			err = o.call(http.MethodDelete, "/v1/memories/"+m.ID, nil, nil)
			note(m.ID, false, err == nil)
		}
	}
	return err
}

func (o *ordeal) importRows() error {
	var file bytes.Buffer
	for i := range importedRows {
		fmt.Fprintf(&file, "{\"content\": \"row %d of round %d\"}\n", i, o.round)
	}
	body, err := o.client.Send(o.t.Context(), http.MethodPost, fmt.Sprint("/v1/import?user=importer", o.round), "application/octet-stream", func() io.Reader { return bytes.NewReader(file.Bytes()) })
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(io.Discard, body)
	return err
}

func (o *ordeal) verify(h home) {
	o.t.Helper()
	server, client := h.serve(), h.Connect("hyphel", "version")
	listed := map[string]bool{}
	for page := (browse.Memories{Rest: paging.Rest{Next: " "}}); page.Next != ""; {
		o.must(client.Call(o.t.Context(), http.MethodGet, "/v1/memories?limit=1000&cursor="+strings.TrimSpace(page.Next), nil, &page))
		for _, m := range page.Memories {
			listed[m.ID] = true
		}
	}
	for id, present := range o.present {
		if listed[id] != present {
			o.t.Fatalf("round %d: %s was acknowledged as present: %v", o.round, id, present)
		}
	}
	var found api.Checkup
	if o.must(client.Call(o.t.Context(), http.MethodPost, "/v1/check", nil, &found)); len(found.Faults) > 0 {
		o.t.Fatalf("round %d: %+v", o.round, found.Faults)
	}
	if h.Dir == o.Dir {
		o.server, o.client = server, client
		return
	}
	_, err := h.Stop(o.t.Context())
	o.must(cmp.Or(err, server.Wait()))
}

// A trial starts some work. It returns the process to kill, a wait for the work's end,
// and what to check once the store is open again.
type trial func(*ordeal) (victim *os.Process, wait func() error, after func())

// beside runs work in the server, beside some writes.
func (o *ordeal) beside(work func() error, after func()) (*os.Process, func() error, func()) {
	var err error
	var all sync.WaitGroup
	all.Go(func() { err = work() })
	all.Go(func() { _ = o.write(8) })
	return o.server.Process, func() error { all.Wait(); return err }, after
}

// instead runs a command that needs the server stopped.
func (o *ordeal) instead(after func(), args ...string) (*os.Process, func() error, func()) {
	_, err := o.Stop(o.t.Context())
	cmd := o.command(args...)
	o.must(cmp.Or(err, o.server.Wait(), cmd.Start()))
	return cmd.Process, cmd.Wait, after
}

func maintaining(job string) trial {
	return func(o *ordeal) (*os.Process, func() error, func()) {
		return o.beside(func() error { return o.call(http.MethodPost, "/v1/maintenance/"+job, nil, nil) }, func() {})
	}
}

func importing(o *ordeal) (*os.Process, func() error, func()) {
	return o.beside(o.importRows, func() {
		var status api.Status
		user := fmt.Sprint("importer", o.round)
		if o.must(cmp.Or(o.importRows(), o.call(http.MethodGet, "/v1/status?user="+user, nil, &status))); status.Memories != importedRows {
			o.t.Fatalf("round %d: importing again left %d memories", o.round, status.Memories)
		}
		o.must(o.call(http.MethodDelete, "/v1/users/"+user, nil, nil))
	})
}

func migrating(o *ordeal) (*os.Process, func() error, func()) {
	target := home{Dir: daemon.Dir(filepath.Join(o.t.TempDir(), "home")), t: o.t}
	return o.instead(func() {
		_, err := o.Stop(o.t.Context())
		o.must(cmp.Or(err, o.server.Wait()))
		if out, err := o.command("migrate", "--to", string(target.Dir)).CombinedOutput(); err != nil && !strings.Contains(string(out), "already has users") {
			o.t.Fatalf("round %d: migrating again: %s", o.round, out)
		}
		o.verify(target)
		o.verify(o.home)
	}, "migrate", "--to", string(target.Dir))
}

func restoring(o *ordeal) (*os.Process, func() error, func()) {
	file := filepath.Join(o.t.TempDir(), "backup")
	o.run("backup", file)
	return o.instead(func() {}, "restore", "--yes", file)
}

// HYPHEL_KILLS sets how many there are in all. Each kind of work first runs to its end, and
// is then killed at seeded shares of the time that took, until enough have cut it short.
func TestKillsAtSeededMomentsLoseNothing(t *testing.T) {
	trials := map[string]trial{
		"writes": func(o *ordeal) (*os.Process, func() error, func()) {
			return o.beside(func() error { return o.write(20) }, func() {})
		},
		"import": importing, "purge": maintaining("purge"), "re-embedding": maintaining("reembed"), "migration": migrating, "restore": restoring,
	}
	total, _ := strconv.Atoi(os.Getenv("HYPHEL_KILLS"))
	wanted := max(1, (total+len(trials)-1)/len(trials))
	for name, start := range trials {
		t.Run(name, func(t *testing.T) {
			o, moments := &ordeal{home: newHome(t), present: map[string]bool{}}, rand.New(rand.NewPCG(1, uint64(len(name))))
			o.configure("embed_model: fake-64\nembed_url: " + llmtest.New(t).URL)
			o.verify(o.home)
			o.must(o.write(40))
			var takes time.Duration
			for kills := 0; kills < wanted; o.round++ {
				victim, wait, after := start(o)
				if began := time.Now(); o.round == 0 {
					o.must(wait())
					takes = time.Since(began)
				} else {
					time.Sleep(time.Duration(moments.Float64() * float64(takes)))
					if _ = victim.Kill(); wait() != nil {
						kills++
					} else {
						takes -= takes / 4
					}
				}
				_ = o.server.Process.Kill()
				_ = o.server.Wait()
				o.verify(o.home)
				after()
			}
			t.Logf("%d kills cut it short, in %d rounds; %d acknowledged writes and deletes held", wanted, o.round-1, len(o.present))
		})
	}
}
