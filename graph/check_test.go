package graph_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func TestCheckFindsEachFaultAndQuotesNoText(t *testing.T) {
	d, g := exported(t), graphtest.New(t)
	restore(g, d)
	hired, porto, lima := d.Memories[0], d.Memories[2], d.Memories[4]
	ines, bob, robert := d.Entities[0], d.Entities[1], d.Entities[2]
	putChanged := func(m graph.Memory, change func(*graph.Memory)) func(graph.Writer) error {
		change(&m)
		return func(w graph.Writer) error { return w.PutMemory(m) }
	}
	putEntity := func(e graph.Entity, change func(*graph.Entity)) func(graph.Writer) error {
		change(&e)
		return func(w graph.Writer) error { return w.PutEntity(e) }
	}
	undo := errors.New("undo")
	for fault, spoil := range map[string]func(graph.Writer) error{
		"a version is missing": putChanged(porto, func(m *graph.Memory) { m.Version++ }),
		"is not retired":       putChanged(porto, func(m *graph.Memory) { m.Lifecycle = graph.Active }),
		"shares its slug":      putChanged(porto, func(m *graph.Memory) { m.Slug = lima.Slug }),
		"layer: must be":       putChanged(porto, func(m *graph.Memory) { m.Layer = "" }),
		"merged into itself":   putEntity(robert, func(e *graph.Entity) { e.MergedInto = bob.ID }),
		"shares its handle":    putEntity(robert, func(e *graph.Entity) { e.Name = ines.Name }),
		"no memory has":        func(w graph.Writer) error { return w.DeleteMemory(lima.ID) },
		"no entity has":        func(w graph.Writer) error { return w.DeleteEntity(ines.ID) },
		"no memory mentions":   func(w graph.Writer) error { return w.DeleteMemory(hired.ID) },
		"count of turns":       func(w graph.Writer) error { return w.DeleteTurn(d.Turns[0].ID) },
		"part of a cycle": func(w graph.Writer) error {
			return w.PutLink(graph.Link{ID: graph.NewID(), Type: graph.Supersedes, From: porto.ID, To: lima.ID})
		},
	} {
		g.WantError(undo, func(w graph.Writer) error {
			want(t, "error", spoil(w), nil)
			if err := graph.Check(w); err == nil || !strings.Contains(err.Error(), fault) || strings.Contains(strings.ToLower(err.Error()), "ines") {
				t.Errorf("Check = %v, want %q and no name", err, fault)
			}
			return undo
		})
	}
}
