package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/graph/pgstore/pgtest"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (h home) configure(yaml string) {
	h.t.Helper()
	if err := errors.Join(os.MkdirAll(string(h.Dir), 0o700), os.WriteFile(filepath.Join(string(h.Dir), "hyphel.yaml"), []byte(yaml), 0o600)); err != nil {
		h.t.Fatal(err)
	}
}

func TestTwoServersLoseNothingToAKillAndADatabaseRestart(t *testing.T) {
	a := newHome(t)
	b, db := anotherHome(t), pgtest.New(t)
	store := "store: " + db.URL(t)
	a.configure(store)
	b.configure(store)
	doomed := a.serve()
	b.serve()

	var mu sync.Mutex
	var acknowledged []string
	var done atomic.Bool
	var writers sync.WaitGroup
	for i, h := range []home{a, b, a, b} {
		client := h.Connect("hyphel", "version") // which starts no server in place of a dead one
		writers.Go(func() {
			for n := 0; !done.Load(); n++ {
				var m recall.Memory
				body := fields{"content": fmt.Sprintf("note %d of writer %d", n, i), "layer": "conversations"}
				if err := client.Call(t.Context(), http.MethodPost, "/v1/memories", body, &m); err == nil {
					mu.Lock()
					acknowledged = append(acknowledged, m.ID)
					mu.Unlock()
				} else if h.Dir == a.Dir {
					return
				}
			}
		})
	}
	awaitMore := func(what string) {
		count := func() int {
			mu.Lock()
			defer mu.Unlock()
			return len(acknowledged)
		}
		want := count() + 40
		apitest.Await(t, what, func() bool { return count() >= want })
	}
	awaitMore("writes through both")
	_ = doomed.Process.Kill()
	awaitMore("writes through the survivor")
	if err := errors.Join(db.Crash(), db.Resume()); err != nil {
		t.Fatal(err)
	}
	awaitMore("the survivor to recover")
	done.Store(true)
	writers.Wait()

	a.serve()
	var answers []string
	for _, h := range []home{a, b} {
		var ids []string
		for page := (browse.Memories{Rest: paging.Rest{Next: " "}}); page.Next != ""; {
			if err := json.Unmarshal([]byte(h.run("list", "--json", "--cursor", strings.TrimSpace(page.Next))), &page); err != nil {
				t.Fatal(err)
			}
			for _, m := range page.Memories {
				ids = append(ids, m.ID)
			}
		}
		for _, id := range acknowledged {
			if !slices.Contains(ids, id) {
				t.Errorf("%s was acknowledged, and is lost", id)
			}
		}
		answers = append(answers, fmt.Sprint(ids, h.run("recall", "note 7 of writer 1")))
	}
	if answers[0] != answers[1] {
		t.Errorf("the servers differ:\n%s\n%s", answers[0], answers[1])
	}
	_, errA := a.Stop(t.Context())
	if _, errB := b.Stop(t.Context()); errA != nil || errB != nil { // while their database is up
		t.Error(errA, errB)
	}
}

func TestServingWithTLS(t *testing.T) {
	h, source := newHome(t), httptest.NewTLSServer(nil) // only for its certificate
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	file := filepath.Join(t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	cmd := h.command("serve", "--tls-cert", file, "--tls-key", file, "--log-format", "json")
	log, pipeErr := cmd.StderrPipe()
	if err := errors.Join(err, pipeErr, os.WriteFile(file, both, 0o600), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	lines := json.NewDecoder(log)
	next := func(message string) (line struct{ Msg, Addr string }) {
		for line.Msg != message {
			if err := lines.Decode(&line); err != nil {
				t.Fatal(err)
			}
		}
		return line
	}
	response, err := source.Client().Get("https://" + next("serving").Addr + "/healthz")
	if err != nil || response.StatusCode != http.StatusOK || response.TLS.Version < tls.VersionTLS12 {
		t.Fatal(response, err)
	}
	_ = response.Body.Close()
	h.run("remember", "The commands of this machine still reach it")
	next("audit")
	h.run("stop")
	next("stopping")
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}
