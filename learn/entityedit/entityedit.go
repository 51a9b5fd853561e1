// Package entityedit has the owner's changes to entities and to the relations between them.
package entityedit

import (
	"context"
	"errors"
	"time"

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

// findRoot also stores the owner for good, so that what is done to them outlasts their memories.
func findRoot(w graph.Writer, ref string, now time.Time) (graph.Entity, error) {
	e, err := graph.FindEntity(w, ref)
	if e.IsOwner() || errors.Is(err, graph.ErrNotFound) && ref == graph.OwnerHandle {
		e, err = graph.Keep(w, graph.OwnerEnd(), now)
	}
	if err != nil {
		return e, err
	}
	return graph.Root(w, e)
}

// onEntity runs fn in a transaction, on the entity that a reference leads to.
func (ed *Editor) onEntity(ctx context.Context, f settings.Frame, ref string, fn func(graph.Writer, graph.Entity) (graph.Entity, error)) (graph.Entity, error) {
	ref, err := ed.index.Locate(ctx, f, ref)
	if err != nil {
		return graph.Entity{}, err
	}
	return learn.AsOwner(ctx, ed.store, f, func(w graph.Writer) (graph.Entity, error) {
		e, err := findRoot(w, ref, f.Clock)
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

// onPair is onEntity with a second entity, which a field names.
func (ed *Editor) onPair(ctx context.Context, f settings.Frame, ref, field, second string, fn func(graph.Writer, graph.Entity, graph.Entity, time.Time) (graph.Entity, error)) (graph.Entity, error) {
	second, err := ed.index.Locate(ctx, f, second)
	if err != nil {
		return graph.Entity{}, learn.InField(field, err)
	}
	return ed.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (graph.Entity, error) {
		other, err := findRoot(w, second, f.Clock)
		if err != nil {
			return e, learn.InField(field, err)
		}
		return fn(w, e, other, f.Clock)
	})
}

// Merge makes one entity another name for a second, and returns the second.
func (ed *Editor) Merge(ctx context.Context, f settings.Frame, ref, into string) (graph.Entity, error) {
	return ed.onPair(ctx, f, ref, "into", into, graph.Merge)
}

// KeepApart ends the suggestion to merge two entities.
func (ed *Editor) KeepApart(ctx context.Context, f settings.Frame, ref, from string) (graph.Entity, error) {
	return ed.onPair(ctx, f, ref, "from", from, graph.KeepApart)
}

// A Part is what a split takes from an entity.
type Part struct {
	Memories []string `json:"memories" jsonschema:"maxItems=1000" jsonschema_description:"The ids or slugs of those that are about someone or something else."`
	Name     string   `json:"name,omitempty" jsonschema_description:"The default is the same name."`
	Type     string   `json:"type,omitempty"`
}

// Split moves some of an entity's memories to a new entity, and returns that.
func (ed *Editor) Split(ctx context.Context, f settings.Frame, ref string, part Part) (graph.Entity, error) {
	if err := screen.Check(part); err != nil {
		return graph.Entity{}, err
	}
	return ed.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (_ graph.Entity, err error) {
		memories := make([]graph.Memory, len(part.Memories))
		for i, id := range part.Memories {
			if memories[i], err = graph.Find(w, f.Scope, id); err != nil {
				return e, learn.InField("memories", err)
			}
		}
		return graph.Split(w, e, memories, graph.Name{Name: part.Name, Type: part.Type}, f.Clock)
	})
}

// Unsplit undoes the split that made an entity, and returns the one that it came from.
func (ed *Editor) Unsplit(ctx context.Context, f settings.Frame, ref string) (graph.Entity, error) {
	return ed.onRecord(ctx, f, ref, graph.Unsplit)
}

// Unmerge makes a merged entity its own again.
func (ed *Editor) Unmerge(ctx context.Context, f settings.Frame, ref string) (graph.Entity, error) {
	return ed.onRecord(ctx, f, ref, graph.Unmerge)
}

// onRecord is onEntity for the very record that is named, even if it is merged into another.
func (ed *Editor) onRecord(ctx context.Context, f settings.Frame, ref string, fn func(graph.Writer, graph.Entity, time.Time) (graph.Entity, error)) (graph.Entity, error) {
	ref, err := ed.index.Locate(ctx, f, ref)
	if err != nil {
		return graph.Entity{}, err
	}
	return learn.AsOwner(ctx, ed.store, f, func(w graph.Writer) (graph.Entity, error) {
		e, err := graph.FindEntity(w, ref)
		if err != nil {
			return e, err
		}
		return fn(w, e, f.Clock)
	})
}
