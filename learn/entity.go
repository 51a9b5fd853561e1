package learn

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// AddEntity makes sure that an entity exists, even with no memory about it.
func (l *Learner) AddEntity(ctx context.Context, f settings.Frame, n Name) (graph.Entity, error) {
	if err := Screen(n, f.Scope); err != nil {
		return graph.Entity{}, err
	}
	return asOwner(ctx, l, f, func(w graph.Writer) (graph.Entity, error) { return graph.Keep(w, n.given(), f.Clock) })
}

func findRoot(r graph.Reader, ref string) (graph.Entity, error) {
	e, err := graph.FindEntity(r, ref)
	if err != nil {
		return e, err
	}
	return graph.Root(r, e)
}

// onEntity runs fn in a transaction, on the entity that a reference leads to.
func (l *Learner) onEntity(ctx context.Context, f settings.Frame, ref string, fn func(graph.Writer, graph.Entity) (graph.Entity, error)) (graph.Entity, error) {
	if err := l.index.Knows(ctx, f, ref); err != nil {
		return graph.Entity{}, err
	}
	return asOwner(ctx, l, f, func(w graph.Writer) (graph.Entity, error) {
		e, err := findRoot(w, ref)
		if err != nil {
			return e, err
		}
		return fn(w, e)
	})
}

// EditEntity renames an entity, changes its type or sets its aliases.
func (l *Learner) EditEntity(ctx context.Context, f settings.Frame, ref string, edit graph.EntityEdit) (graph.Entity, error) {
	if err := Screen(edit); err != nil {
		return graph.Entity{}, err
	}
	return l.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (graph.Entity, error) {
		return graph.EditEntity(w, e, edit, f.Clock)
	})
}

// ForgetEntity deletes an entity that no memory mentions.
func (l *Learner) ForgetEntity(ctx context.Context, f settings.Frame, ref string) error {
	_, err := l.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (graph.Entity, error) { return e, graph.DeleteEntity(w, e) })
	return err
}

// Merge makes one entity another name for a second, and returns the second.
func (l *Learner) Merge(ctx context.Context, f settings.Frame, ref, into string) (graph.Entity, error) {
	if err := l.index.Knows(ctx, f, into); err != nil {
		return graph.Entity{}, inField("into", err)
	}
	return l.onEntity(ctx, f, ref, func(w graph.Writer, e graph.Entity) (graph.Entity, error) {
		target, err := findRoot(w, into)
		if err != nil {
			return e, inField("into", err)
		}
		return graph.Merge(w, e, target, f.Clock)
	})
}

// Unmerge makes a merged entity its own again.
func (l *Learner) Unmerge(ctx context.Context, f settings.Frame, ref string) (graph.Entity, error) {
	if err := l.index.Knows(ctx, f, ref); err != nil {
		return graph.Entity{}, err
	}
	return asOwner(ctx, l, f, func(w graph.Writer) (graph.Entity, error) {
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
func (l *Learner) Relate(ctx context.Context, f settings.Frame, c Claim) (rel graph.Relation, created bool, err error) {
	if err := cmp.Or(Screen(c), inField("from", l.index.Knows(ctx, f, c.From)), inField("to", l.index.Knows(ctx, f, c.To))); err != nil {
		return rel, false, err
	}
	rel, err = asOwner(ctx, l, f, func(w graph.Writer) (rel graph.Relation, err error) {
		from, fromErr := findRoot(w, c.From)
		to, toErr := findRoot(w, c.To)
		if err := cmp.Or(inField("from", fromErr), inField("to", toErr)); err != nil {
			return rel, err
		}
		rel, created, err = graph.Relate(w, graph.Relation{From: from.ID, Label: c.Label, To: to.ID}, f.Clock)
		rel.From, rel.To = from.Handle(), to.Handle()
		return rel, err
	})
	return rel, created, err
}

// Unrelate deletes a relation.
func (l *Learner) Unrelate(ctx context.Context, f settings.Frame, id string) error {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return err
	}
	return l.store.Update(ctx, f.User, func(w graph.Writer) error { return graph.Unrelate(w, id) })
}
