package badgerstore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/storetest"
)

const user = graph.DefaultUser

func TestConformance(t *testing.T) {
	storetest.Run(t,
		func(t *testing.T) graph.Store { return open(t, t.TempDir()) },
		func(t *testing.T, closed graph.Store) graph.Store {
			s, err := Open(closed.(*Store).dir)
			must(t, err)
			return s
		})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("error = %v, want one with %q", err, words)
	}
}

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// adding returns an update that stores a memory, and leaves it in m.
func adding(m *graph.Memory, content string, names ...graph.Name) func(graph.Writer) error {
	draft := graph.Draft{Reading: graph.Reading{Names: names}, Memory: graph.Memory{
		Content: content, Source: graph.Source{Kind: graph.FromUser},
		Layer: graph.LayerFacts, Category: graph.CategoryFact, Trace: graph.Semantic,
	}}
	return func(w graph.Writer) (err error) {
		*m, _, err = graph.Add(w, draft, time.Now())
		return err
	}
}

func add(t *testing.T, s *Store, content string, names ...graph.Name) (m graph.Memory) {
	t.Helper()
	must(t, s.Update(t.Context(), user, adding(&m, content, names...)))
	return m
}

func remove(t *testing.T, s *Store, m graph.Memory) {
	t.Helper()
	must(t, s.Update(t.Context(), user, func(w graph.Writer) error { return graph.Delete(w, m.ID, time.Now()) }))
}

// contents checks the graph, and returns the set of its memories' texts.
func contents(t *testing.T, s *Store) map[string]bool {
	t.Helper()
	texts := map[string]bool{}
	must(t, s.View(t.Context(), user, func(r graph.Reader) error {
		return errors.Join(graph.Check(r), graph.Each(r.Memories(), func(m graph.Memory) error {
			texts[m.Content] = true
			return nil
		}))
	}))
	return texts
}

// large makes a text long enough for the value log.
func large(text string) string { return text + "\n" + strings.Repeat("padding ", valueThreshold/4) }

func TestSecondOpenIsRefused(t *testing.T) {
	first := open(t, t.TempDir())
	_, err := Open(first.dir)
	if wantError(t, err, "another process"); !errors.Is(err, graph.ErrConflict) {
		t.Errorf("error = %v, want a conflict", err)
	}
	add(t, first, "Still mine")
}

func TestPointerThatCannotBeFollowedIsRefusedAndNothingIsLost(t *testing.T) {
	s := open(t, t.TempDir())
	add(t, s, "Precious")
	must(t, errors.Join(s.Purge(t.Context()), s.Close()))
	path := filepath.Join(s.dir, pointerFile)
	good, err := os.ReadFile(path)
	must(t, err)

	for content, want := range map[string]string{
		`{"format":3,"generation":2}`: "has format 3, and this Hyphel reads up to format 2; upgrade Hyphel",
		`{"format":1,"generation":9}`: "data is missing",
		`{"form`:                      "is damaged",
	} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
		_, err := Open(s.dir)
		wantError(t, err, want)
	}
	must(t, os.Remove(path))
	_, err = Open(s.dir)
	wantError(t, err, "CURRENT is missing")

	must(t, os.WriteFile(path, good, 0o600))
	if !contents(t, open(t, s.dir))["Precious"] {
		t.Error("a refused Open lost data")
	}
}

func TestFullDiskRefusesWritesButNotReadsOrDeletes(t *testing.T) {
	s := open(t, t.TempDir())
	var free atomic.Int64
	free.Store(1 << 40)
	s.space.free = func(string) (int64, error) { return free.Load(), nil }
	first, second := add(t, s, "First"), add(t, s, "Second")
	refused := func(what string, err error) {
		t.Helper()
		if !errors.Is(err, graph.ErrNoSpace) {
			t.Errorf("%s: error = %v, want no space", what, err)
		}
	}

	free.Store(writeReserve - 1)
	refused("a write", s.Update(t.Context(), user, adding(new(graph.Memory), "Third")))
	remove(t, s, first)
	must(t, s.Purge(t.Context()))

	free.Store(eraseReserve)
	refused("a purge with no room for its copy", s.Purge(t.Context()))
	free.Store(eraseReserve - 1)
	refused("a delete with no room to log it", s.Update(t.Context(), user, func(w graph.Writer) error { return w.DeleteMemory(second.ID) }))
	if texts := contents(t, s); len(texts) != 1 || !texts["Second"] {
		t.Errorf("the store holds %v", texts)
	}

	free.Store(1 << 40)
	add(t, s, "Third")

	free.Store(0)
	refused("closing, which writes a table", s.Close())
	must(t, s.current.db.Close())
}

func TestBadUpdateFailsAlone(t *testing.T) {
	s := open(t, t.TempDir())
	for want, fn := range map[string]func(graph.Writer) error{
		"panic in an update": func(w graph.Writer) error { panic(w.PutState("half", nil)) },
		"over the limit":     func(w graph.Writer) error { return w.PutState("huge", make([]byte, maxValue+1)) },
		"make it in parts":   filling("many", 3000),
	} {
		wantError(t, s.Update(t.Context(), user, fn), want)
	}
	if users, err := s.Users(t.Context()); err != nil || len(users) > 0 {
		t.Errorf("Users = %q, %v", users, err)
	}
	add(t, s, "Life goes on")
}

// filling writes n values that each count in full against a transaction's size.
func filling(prefix string, n int) func(graph.Writer) error {
	return func(w graph.Writer) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = w.PutState(fmt.Sprint(prefix, i), make([]byte, valueThreshold-32))
		}
		return err
	}
}

func TestBatchTooLargeForOneCommitIsSplit(t *testing.T) {
	s := open(t, t.TempDir())
	var batch []*request
	for _, prefix := range []string{"a", "b", "c"} {
		batch = append(batch, &request{ctx: t.Context(), user: user, fn: filling(prefix, 1000), done: make(chan error, 1)})
	}
	s.runBatch(batch)
	must(t, s.View(t.Context(), user, func(r graph.Reader) error {
		_, firstErr := r.State("a0")
		_, lastErr := r.State("c999")
		return errors.Join(<-batch[0].done, <-batch[1].done, <-batch[2].done, firstErr, lastErr)
	}))
}
