// Package entityedit has the owner's changes to entities and to the relations between them.
package entityedit

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Editor changes entities. It is safe for concurrent use.
type Editor struct {
	store graph.Store
	index *index.Index
}

// New returns an Editor of a store and its index.
func New(store graph.Store, x *index.Index) *Editor { return &Editor{store, x} }

// Add makes sure that an entity exists, even with no memory about it.
func (ed *Editor) Add(ctx context.Context, f settings.Frame, n learn.Name) (graph.Entity, error) {
	if err := screen.Check(n, f.Scope); err != nil {
		return graph.Entity{}, err
	}
	return learn.AsOwner(ctx, ed.store, f, func(w graph.Writer) (graph.Entity, error) { return graph.Keep(w, n.Given(), f.Clock) })
}

func findRoot(r graph.Reader, ref string) (graph.Entity, error) {
	e, err := graph.FindEntity(r, ref)
	if err != nil {
		return e, err
	}
	return graph.Root(r, e)
}

// onEntity runs fn in a transaction, on the entity that a reference leads to.
func (ed *Editor) onEntity(ctx context.Context, f settings.Frame, ref string, fn func(graph.Writer, graph.Entity) (graph.Entity, error)) (graph.Entity, error) {
	if err := ed.index.CheckEntity(ctx, f, ref); err != nil {
		return graph.Entity{}, err
	}
	return learn.AsOwner(ctx, ed.store, f, func(w graph.Writer) (graph.Entity, error) {
		e, err := findRoot(w, ref)
		if err != nil {
			return e, err
		}
		return fn(w, e)
	})
}

// Edit renames an entity, changes its type or sets its aliases.
func (ed *Editor) Edit(ctx context.Context, f settings.Frame, ref string, edit graph.EntityEdit) (graph.Entity, error) {
	if err := screen.Check(edit); err != nil {
		return graph.Entity{}, err
	}
	return ed.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (graph.Entity, error) {
		return graph.EditEntity(w, e, edit, f.Clock)
	})
}

// Delete deletes an entity that no memory mentions.
func (ed *Editor) Delete(ctx context.Context, f settings.Frame, ref string) error {
	_, err := ed.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (graph.Entity, error) { return e, graph.DeleteEntity(w, e) })
	return err
}

// Merge makes one entity another name for a second, and returns the second.
func (ed *Editor) Merge(ctx context.Context, f settings.Frame, ref, into string) (graph.Entity, error) {
	if err := ed.index.CheckEntity(ctx, f, into); err != nil {
		return graph.Entity{}, learn.InField("into", err)
	}
	return ed.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (graph.Entity, error) {
		target, err := findRoot(w, into)
		if err != nil {
			return e, learn.InField("into", err)
		}
		return graph.Merge(w, e, target, f.Clock)
	})
}

// Unmerge makes a merged entity its own again.
func (ed *Editor) Unmerge(ctx context.Context, f settings.Frame, ref string) (graph.Entity, error) {
	if err := ed.index.CheckEntity(ctx, f, ref); err != nil {
		return graph.Entity{}, err
	}
	return learn.AsOwner(ctx, ed.store, f, func(w graph.Writer) (graph.Entity, error) {
		e, err := graph.FindEntity(w, ref)
		if err != nil {
			return e, err
		}
		return graph.Unmerge(w, e, f.Clock)
	})
}

// A Claim asks for a relation between two entities, which reads "from label to".
type Claim struct {
	From  string `json:"from" jsonschema_description:"A handle or a name."`
	Label string `json:"label" jsonschema_description:"Such as works_at."`
	To    string `json:"to"`
}

// Relate stores a relation between two entities that exist, and returns it with
// their handles as its ends. If it is there already, created is false.
func (ed *Editor) Relate(ctx context.Context, f settings.Frame, c Claim) (rel graph.Relation, created bool, err error) {
	if err := cmp.Or(screen.Check(c), learn.InField("from", ed.index.CheckEntity(ctx, f, c.From)), learn.InField("to", ed.index.CheckEntity(ctx, f, c.To))); err != nil {
		return rel, false, err
	}
	rel, err = learn.AsOwner(ctx, ed.store, f, func(w graph.Writer) (rel graph.Relation, err error) {
		from, fromErr := findRoot(w, c.From)
		to, toErr := findRoot(w, c.To)
		if err := cmp.Or(learn.InField("from", fromErr), learn.InField("to", toErr)); err != nil {
			return rel, err
		}
		rel, created, err = graph.Relate(w, graph.Relation{From: from.ID, Label: c.Label, To: to.ID}, f.Clock)
		rel.From, rel.To = from.Handle(), to.Handle()
		return rel, err
	})
	return rel, created, err
}

// Unrelate deletes a relation.
func (ed *Editor) Unrelate(ctx context.Context, f settings.Frame, id string) error {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return err
	}
	return ed.store.Update(ctx, f.User, func(w graph.Writer) error { return graph.Unrelate(w, id) })
}
