package entityedit

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Claim asks for a relation between two entities, which reads "from label to".
type Claim struct {
	From  string `json:"from" jsonschema_description:"A handle, a name, a role such as my sister, or me."`
	Label string `json:"label" jsonschema_description:"Such as works_at."`
	To    string `json:"to"`
	Past  bool   `json:"past,omitempty" jsonschema_description:"It no longer holds."`
}

// Relate stores a relation between two entities that exist. If it is there already, created is false.
func (ed *Editor) Relate(ctx context.Context, f settings.Frame, c Claim) (rel graph.Relation, created bool, err error) {
	if err := cmp.Or(screen.Check(c), learn.InField("from", required(c.From)), learn.InField("to", required(c.To))); err != nil {
		return rel, false, err
	}
	rel, err = ed.withEnds(ctx, f, c.From, c.To, func(w graph.Writer, from, to string) (rel graph.Relation, err error) {
		rel, created, err = graph.Relate(w, graph.Relation{From: from, Label: c.Label, To: to, Past: c.Past}, f.Clock)
		return rel, err
	})
	return rel, created, err
}

func required(ref string) error {
	if ref == "" {
		return graph.ErrNoEntity()
	}
	return nil
}

// A Correction changes the parts of a relation that it sets.
type Correction struct {
	From  string `json:"from,omitempty"`
	Label string `json:"label,omitempty"`
	To    string `json:"to,omitempty"`
	Past  *bool  `json:"past,omitempty"`
}

// Correct changes a relation. One that a memory states stays that memory's.
func (ed *Editor) Correct(ctx context.Context, f settings.Frame, id string, c Correction) (graph.Relation, error) {
	if err := screen.Check(c); err != nil {
		return graph.Relation{}, err
	}
	return ed.withEnds(ctx, f, c.From, c.To, func(w graph.Writer, from, to string) (graph.Relation, error) {
		rel, err := w.Relation(id)
		if err != nil {
			return rel, err
		}
		if c.Label != "" && c.Label != rel.Label {
			rel.Label, rel.Role = c.Label, ""
		}
		rel.From, rel.To, rel.Past = cmp.Or(from, rel.From), cmp.Or(to, rel.To), *cmp.Or(c.Past, &rel.Past)
		return graph.Correct(w, rel)
	})
}

// withEnds runs fn in a transaction, with the ids of two entities. A reference that is empty gives an empty id.
func (ed *Editor) withEnds(ctx context.Context, f settings.Frame, from, to string, fn func(w graph.Writer, from, to string) (graph.Relation, error)) (_ graph.Relation, err error) {
	fields, refs := [2]string{"from", "to"}, [2]string{from, to}
	for i, ref := range refs {
		if ref == "" {
			continue
		}
		if refs[i], err = ed.index.Locate(ctx, f, ref); err != nil {
			return graph.Relation{}, learn.InField(fields[i], err)
		}
	}
	return learn.AsOwner(ctx, ed.store, f, func(w graph.Writer) (graph.Relation, error) {
		var ids [2]string
		for i, ref := range refs {
			if ref == "" {
				continue
			}
			e, err := findRoot(w, ref, f.Clock)
			if err != nil {
				return graph.Relation{}, learn.InField(fields[i], err)
			}
			ids[i] = e.ID
		}
		return fn(w, ids[0], ids[1])
	})
}

// Unrelate deletes a relation.
func (ed *Editor) Unrelate(ctx context.Context, f settings.Frame, id string) error {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return err
	}
	return ed.store.Update(ctx, f.User, func(w graph.Writer) error { return graph.Unrelate(w, id) })
}
