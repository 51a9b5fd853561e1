package graph_test

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

// in returns the start of a month of the year that the tests play in.
func in(month time.Month) time.Time { return time.Date(2025, month, 1, 0, 0, 0, 0, time.UTC) }

func person(name string) graph.Name { return graph.Name{Name: name, Type: "person"} }

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func connecting(from graph.Memory, t graph.LinkType, to graph.Memory) func(graph.Writer) error {
	return func(w graph.Writer) error {
		_, _, err := graph.Connect(w, from.ID, t, to.ID, in(time.December))
		return err
	}
}

// A dump is all of a user's records.
type dump struct {
	Memories      []graph.Memory
	Versions      map[string][]graph.Memory
	Links         []graph.Link
	Entities      []graph.Entity
	Relations     []graph.Relation
	Conversations []graph.Conversation
	Turns         []graph.Turn
}

func dumpOf(g *graphtest.Graph) dump {
	d := dump{Versions: map[string][]graph.Memory{}}
	g.View(func(r graph.Reader) error {
		var errs [5]error
		d.Links, errs[0] = graph.Collect(r.Links())
		d.Entities, errs[1] = graph.Collect(r.Entities())
		d.Relations, errs[2] = graph.Collect(r.Relations())
		errs[3] = graph.Each(r.Memories(), func(m graph.Memory) (err error) {
			d.Memories = append(d.Memories, m)
			d.Versions[m.ID], err = r.Versions(m.ID)
			return err
		})
		errs[4] = graph.Each(r.Conversations(), func(c graph.Conversation) error {
			turns, err := graph.Collect(r.Turns(c.ID, 0))
			d.Conversations, d.Turns = append(d.Conversations, c), append(d.Turns, turns...)
			return err
		})
		return errors.Join(errs[:]...)
	})
	return d
}

// wantHandles checks which entities there are, in the order of their creation.
func wantHandles(t *testing.T, g *graphtest.Graph, handles ...string) {
	t.Helper()
	var got []string
	for _, e := range dumpOf(g).Entities {
		got = append(got, e.Handle())
	}
	want(t, "entities", got, handles)
}

func entity(g *graphtest.Graph, ref string) (e graph.Entity) {
	g.View(func(r graph.Reader) (err error) {
		e, err = graph.FindEntity(r, ref)
		return err
	})
	return e
}

// rootOf returns the handle of the entity that a reference stands for.
func rootOf(g *graphtest.Graph, ref string) string {
	e := entity(g, ref)
	g.View(func(r graph.Reader) (err error) {
		e, err = graph.Root(r, e)
		return err
	})
	return e.Handle()
}

func editingEntity(g *graphtest.Graph, ref string, edit graph.EntityEdit) func(graph.Writer) error {
	e := entity(g, ref)
	return func(w graph.Writer) error { return errorOf(graph.EditEntity(w, e, edit, g.Now)) }
}

func merging(g *graphtest.Graph, ref, intoRef string) func(graph.Writer) error {
	e, into := entity(g, ref), entity(g, intoRef)
	return func(w graph.Writer) error { return errorOf(graph.Merge(w, e, into, g.Now)) }
}

func unmerging(g *graphtest.Graph, ref string) func(graph.Writer) error {
	e := entity(g, ref)
	return func(w graph.Writer) error { return errorOf(graph.Unmerge(w, e, g.Now)) }
}
