// Package graphtest gives a test a real store in a temporary directory, and
// checks its graphs when the test ends.
package graphtest

import (
	"context"
	"errors"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
)

// Open returns an empty store. When the test ends, every user's graph has to
// pass [graph.Check], and the store is closed. The test may close it earlier.
func Open(t testing.TB) graph.Store {
	t.Helper()
	dir := t.TempDir()
	store, err := badgerstore.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		err := checkAndClose(store)
		if errors.Is(err, graph.ErrClosed) {
			if store, err = badgerstore.Open(dir); err == nil {
				err = checkAndClose(store)
			}
		}
		if err != nil {
			t.Errorf("the store is not sound after the test: %v", err)
		}
	})
	return store
}

func checkAndClose(store graph.Store) error {
	ctx := context.Background() // the test's own has ended
	users, err := store.Users(ctx)
	for _, user := range users {
		err = errors.Join(err, store.View(ctx, user, graph.Check))
	}
	return errors.Join(err, store.Close())
}
