package graphtest

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// A Graph is one user's graph under test. Its methods fail the test on an
// error, so call them from the test's own goroutine. They go by a memory's id,
// so an old copy of it serves as well as a fresh one.
type Graph struct {
	Store graph.Store
	User  string
	// Now is the clock. [Graph.Add] moves it on to the time of the telling.
	Now time.Time

	t testing.TB
}

// New returns the default user's graph in a store from [Open].
func New(t testing.TB) *Graph {
	t.Helper()
	return On(t, Open(t), graph.DefaultUser)
}

// On returns a user's graph in a store that is already open.
func On(t testing.TB, store graph.Store, user string) *Graph {
	return &Graph{Store: store, User: user, Now: time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC), t: t}
}

// Draft returns a valid draft of a fact that the owner states.
func Draft(content string, names ...graph.Name) graph.Draft {
	return graph.Draft{
		Memory: graph.Memory{
			Content:  content,
			Layer:    graph.LayerFacts,
			Category: graph.CategoryFact,
			Trace:    graph.Semantic,
			Source:   graph.Source{Kind: graph.FromUser},
		},
		Reading: graph.Reading{Names: names},
	}
}

func (g *Graph) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// View runs fn on a snapshot.
func (g *Graph) View(fn func(graph.Reader) error) {
	g.t.Helper()
	g.must(g.Store.View(g.t.Context(), g.User, fn))
}

// Update runs fn in a transaction. That is on another goroutine, so fn has to
// return its error, and not call t.Fatal.
func (g *Graph) Update(fn func(graph.Writer) error) {
	g.t.Helper()
	g.WantError(nil, fn)
}

// WantError runs fn in a transaction that has to fail with the given kind.
func (g *Graph) WantError(kind error, fn func(graph.Writer) error) {
	g.t.Helper()
	if err := g.Store.Update(g.t.Context(), g.User, fn); !errors.Is(err, kind) {
		g.t.Fatalf("error = %v, want %v", err, kind)
	}
}

// Add stores a fact that was said at a time, and mentions the given names.
func (g *Graph) Add(content string, at time.Time, names ...graph.Name) graph.Memory {
	g.t.Helper()
	if at.After(g.Now) {
		g.Now = at
	}
	d := Draft(content, names...)
	d.SaidAt = at
	return g.AddDraft(d)
}

// AddDraft stores a draft, or returns the memory that it repeats.
func (g *Graph) AddDraft(d graph.Draft) (m graph.Memory) {
	g.t.Helper()
	g.Update(func(w graph.Writer) (err error) {
		m, _, err = graph.Add(w, d, g.Now)
		return err
	})
	return m
}

// Get returns a memory as it is now.
func (g *Graph) Get(m graph.Memory) graph.Memory {
	g.t.Helper()
	g.View(func(r graph.Reader) (err error) {
		m, err = r.Memory(m.ID)
		return err
	})
	return m
}

// Edit stores what change makes of a memory.
func (g *Graph) Edit(m graph.Memory, change func(*graph.Memory)) graph.Memory {
	g.t.Helper()
	next := g.Get(m)
	change(&next)
	g.Update(func(w graph.Writer) (err error) {
		m, err = graph.Edit(w, next, nil, g.Now)
		return err
	})
	return m
}

// Move takes a memory to a lifecycle state.
func (g *Graph) Move(m graph.Memory, to graph.Lifecycle) graph.Memory {
	g.t.Helper()
	next := g.Get(m)
	g.View(func(r graph.Reader) (err error) {
		next, err = graph.Transition(r, next, to, g.Now)
		return err
	})
	return g.Edit(m, func(m *graph.Memory) { *m = next })
}

// Delete removes a memory for good.
func (g *Graph) Delete(m graph.Memory) {
	g.t.Helper()
	g.Update(func(w graph.Writer) error { return graph.Delete(w, m.ID, g.Now) })
}

// Link joins two memories.
func (g *Graph) Link(from graph.Memory, t graph.LinkType, to graph.Memory) (l graph.Link) {
	g.t.Helper()
	g.Update(func(w graph.Writer) (err error) {
		l, _, err = graph.Connect(w, from.ID, t, to.ID, g.Now)
		return err
	})
	return l
}

// Unlink deletes a link.
func (g *Graph) Unlink(l graph.Link) {
	g.t.Helper()
	g.Update(func(w graph.Writer) error { return graph.Disconnect(w, l.ID, g.Now) })
}

// WantActive checks that exactly these memories held at a time: they had begun,
// had not ended, and are not archived.
func (g *Graph) WantActive(at time.Time, memories ...graph.Memory) {
	g.t.Helper()
	var got, want []string
	g.View(func(r graph.Reader) error {
		return graph.Each(r.Memories(), func(m graph.Memory) error {
			state := m.LifecycleAt(at)
			if !m.ValidFrom.After(at) && (state == graph.Active || state == graph.Superseded && m.ValidTo.After(at)) {
				got = append(got, m.ID+" "+m.Content)
			}
			return nil
		})
	})
	for _, m := range memories {
		want = append(want, m.ID+" "+g.Get(m).Content)
	}
	if slices.Sort(want); !slices.Equal(got, want) {
		g.t.Errorf("active on %s: %q, want %q", at.Format(time.DateOnly), got, want)
	}
}
