// Package indextest helps the tests of what is built on an index.
package indextest

import (
	"context"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/settings"
)

// NoModel returns an embedder that has no model, and does not wait for one.
func NoModel(t testing.TB) *embedder.Embedder {
	e := embedder.New(embedder.Options{Hub: hub.Options{Dir: t.TempDir(), Offline: true}})
	ctx, stop := context.WithCancel(t.Context())
	stop()
	e.Load(ctx)
	return e
}

// New returns an index of a test's graph, with no model, and its owner's frame at the graph's time.
func New(t testing.TB, g *graphtest.Graph) (*index.Index, settings.Frame) {
	f, err := settings.NewSource(g.Store, func() time.Time { return g.Now }, "UTC").Frame(t.Context(), settings.Call{Scope: graph.Scope{User: g.User}})
	if err != nil {
		t.Fatal(err)
	}
	return index.New(g.Store, NoModel(t)), f
}
