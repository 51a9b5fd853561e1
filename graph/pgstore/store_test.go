package pgstore_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/pgstore"
	"github.com/hyphel-memory/hyphel/graph/pgstore/pgtest"
	"github.com/hyphel-memory/hyphel/graph/storetest"
)

func open(t *testing.T, url string) *pgstore.Store {
	t.Helper()
	s, err := pgstore.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestContract(t *testing.T) {
	t.Parallel()
	db := pgtest.New(t)
	var url string // the suite's tests run one at a time
	storetest.Run(t, func(t *testing.T) graph.Store {
		url = db.URL(t)
		return open(t, url)
	}, func(t *testing.T, _ graph.Store) graph.Store { return open(t, url) })
}

func logOne(w graph.Writer) error { return w.Log(graph.MemoryCreated, "id") }

func TestServersShareADatabase(t *testing.T) {
	t.Parallel()
	db := pgtest.New(t)
	url := db.URL(t)
	stores := make([]*pgstore.Store, 4)
	var all sync.WaitGroup
	for i := range stores { // at once, on a database with no schema
		all.Go(func() {
			stores[i] = open(t, url)
			for range 25 {
				if err := stores[i].Update(t.Context(), "ana", logOne); err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	a, b := stores[0], stores[1]
	wantChanges := func(n int) {
		t.Helper()
		err := b.View(t.Context(), "ana", func(r graph.Reader) error {
			changes, err := r.Changes(0, 1000)
			if len(changes) != n {
				t.Errorf("%d changes, want %d", len(changes), n)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
	wantChanges(100)

	heard := make(chan string, 200)
	defer b.Watch(func(user string) { heard <- user })()
	defer b.WatchOwn(func(string) { t.Error("another server's commit was taken for its own") })()
	if err := a.Update(t.Context(), "ben", logOne); err != nil {
		t.Fatal(err)
	}
	for <-heard != "ben" { //nolint:revive // the earlier ones are passed over
	}

	held, _ := stores[2].TryLock(t.Context(), "job")
	if second, err := a.TryLock(t.Context(), "job"); held == nil || second != nil || err != nil {
		t.Errorf("one lock was not held once: %v", err)
	}
	held()
	if second, err := a.TryLock(t.Context(), "job"); second == nil {
		t.Errorf("a lock was not let go: %v", err)
	}

	if err := db.Crash(); err != nil {
		t.Fatal(err)
	}
	if err := a.Update(t.Context(), "ana", logOne); !errors.Is(err, graph.ErrUnavailable) {
		t.Errorf("with the database down: %v", err)
	}
	if err := db.Resume(); err != nil {
		t.Fatal(err)
	}
	wantChanges(100) // at the first try, on a pool of dead connections

	conn, err := pgx.Connect(t.Context(), url)
	if err == nil {
		defer conn.Close(t.Context())
		_, err = conn.Exec(t.Context(), "INSERT INTO hyphel.migrations (version) VALUES (99)")
	}
	if _, openErr := pgstore.Open(t.Context(), url); err != nil || openErr == nil || !strings.Contains(openErr.Error(), "upgrade Hyphel") {
		t.Errorf("a newer schema: %v, %v", err, openErr)
	}
}

func TestVerifyFindsAndRepairsLookups(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t).URL(t)
	s, e := open(t, url), graph.Entity{ID: graph.NewID(), Type: "person", Name: "Ines"}
	conn, err := pgx.Connect(t.Context(), url)
	if err == nil {
		defer conn.Close(t.Context())
		err = s.Update(t.Context(), "ana", func(w graph.Writer) error { return w.PutEntity(e) })
	}
	if err == nil {
		_, err = conn.Exec(t.Context(), "DELETE FROM hyphel.lookups; INSERT INTO hyphel.mentions VALUES ('ana', 'gone', 0, 'nobody')")
	}
	for i, want := range []int{len(e.Keys()) + 1, len(e.Keys()) + 1, 0} {
		if wrong, verifyErr := s.Verify(t.Context(), "ana", i == 1); err != nil || verifyErr != nil || wrong != want {
			t.Fatalf("step %d: got %d, %v and %v, want %d", i, wrong, err, verifyErr, want)
		}
	}
}

func TestAManagedDatabase(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t).URL(t)
	admin, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer admin.Close(t.Context())
	run := func(sql string) {
		t.Helper()
		if _, err := admin.Exec(t.Context(), sql); err != nil {
			t.Fatal(err)
		}
	}
	run("CREATE ROLE app LOGIN; CREATE SCHEMA hyphel AUTHORIZATION app") // and it may create no other
	url = strings.Replace(url, "hyphel@", "app@", 1)
	open(t, url)

	run("ALTER ROLE app SET default_transaction_read_only = on")
	s := open(t, url)
	if err := s.Update(t.Context(), "ana", logOne); !errors.Is(err, graph.ErrUnavailable) || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("while it is read-only: %v", err)
	}
	run("ALTER ROLE app RESET default_transaction_read_only") // which open connections do not notice
	if err := s.Update(t.Context(), "ana", logOne); err != nil {
		t.Errorf("once it is not: %v", err)
	}
}
