package browse

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Relation is a labelled edge between two entities, read as "from label to".
type Relation struct {
	ID       string `json:"id" jsonschema_description:"Empty for one that waits."`
	From     string `json:"from"`
	Label    string `json:"label"`
	To       string `json:"to"`
	FromName string `json:"from_name,omitempty"`
	ToName   string `json:"to_name,omitempty"`
	Role     string `json:"role,omitempty" jsonschema_description:"Its source's own word for it, such as dentist."`
	Memory   string `json:"memory,omitempty" jsonschema_description:"The memory that states it."`
	Proposal string `json:"proposal,omitempty" jsonschema_description:"The waiting proposal that states it. Nobody has confirmed it."`

	Past      bool      `json:"past,omitempty" jsonschema_description:"It no longer holds."`
	ValidFrom time.Time `json:"valid_from,omitzero"`
	ValidTo   time.Time `json:"valid_to,omitzero"`
	Sensitive bool      `json:"sensitive,omitempty" jsonschema_description:"It rests on something sensitive, so no agent is shown it."`

	ends [2]*index.EntityEntry
}

// A view is a catalog as one request sees it.
type view struct {
	*index.Catalog
	store   graph.Reader
	matcher *index.Matcher
	network *index.Network
}

// read runs fn on what the frame's caller sees through a filter, with the relations of waiting proposals or without.
func (x *Explorer) read(ctx context.Context, f settings.Frame, filter index.Filter, proposed bool, fn func(view) error) error {
	return x.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, filter)
		if err != nil {
			return err
		}
		v := view{c, r, &s, c.Network(r, &s, proposed)}
		if err := fn(v); err != nil {
			return err
		}
		return v.network.Err
	})
}

func describeRelation(n *index.Network, rel index.Relation) Relation {
	out := Relation{
		ID: rel.ID(), From: rel.From.Handle, Label: rel.Label(), To: rel.To.Handle, FromName: rel.From.Name, ToName: rel.To.Name, Role: rel.Role(),
		Memory: rel.Source().Memory, Proposal: rel.Source().Proposal, Past: rel.State == index.Past, Sensitive: n.IsSensitive(rel),
		ends: [2]*index.EntityEntry{rel.From, rel.To},
	}
	if !rel.Valid.Empty() && rel.Valid.From != graph.Never {
		out.ValidFrom = rel.Valid.From.Time()
	}
	if !rel.Valid.Empty() && rel.Valid.To != graph.Forever {
		out.ValidTo = rel.Valid.To.Time()
	}
	return out
}

// relationsOf returns an entity's relations that hold, and those that are over, each oldest first. Of more
// than limit it gives the newest of each label, so that a rare label is not crowded out.
func (v view) relationsOf(root *index.EntityEntry, limit int) (current, past []Relation) {
	type ranked struct {
		index.Relation
		place int // among those of its label
	}
	var all []ranked
	counts := map[string]int{}
	for rel := range v.network.RelationsUpTo(root, index.AnyLabel, limit) {
		if rel.State != index.Future || v.matcher.AsOf.IsZero() {
			all = append(all, ranked{rel, counts[rel.Label()]})
			counts[rel.Label()]++
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return a.place - b.place })
	all = all[:min(len(all), limit)]
	slices.SortFunc(all, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.Source().Proposal, b.Source().Proposal), cmp.Compare(a.ID(), b.ID()), cmp.Compare(a.Label(), b.Label()))
	})
	current, past = []Relation{}, []Relation{}
	for _, rel := range all {
		if rel.State == index.Past {
			past = append(past, describeRelation(v.network, rel.Relation))
		} else {
			current = append(current, describeRelation(v.network, rel.Relation))
		}
	}
	return current, past
}

// relationsInView returns the relations that hold, and the others too if the matcher lets every lifecycle through.
func (v view) relationsInView(root *index.EntityEntry, limit int) []Relation {
	current, past := v.relationsOf(root, limit)
	if v.matcher.Lifecycle == index.AnyLifecycle {
		return append(current, past...)
	}
	return current
}

// Relation describes a relation that the caller has just stored.
func (x *Explorer) Relation(ctx context.Context, f settings.Frame, stored graph.Relation) (out Relation, err error) {
	f.Scope = f.Everywhere()
	err = x.read(ctx, f, index.Filter{}, false, func(v view) error {
		out = Relation{ID: stored.ID, Label: stored.Label, Memory: stored.Memory}
		if rel, shown := v.network.Relation(stored.ID); shown {
			out = describeRelation(v.network, rel)
		} else if from, to := v.Entities[stored.From], v.Entities[stored.To]; from != nil && to != nil {
			out.From, out.To = from.Root().Handle, to.Root().Handle
		}
		return nil
	})
	return out, err
}

// Whole returns every entity and every relation that the caller may be shown, past ones too, in order.
func (x *Explorer) Whole(ctx context.Context, f settings.Frame) (entities []Entity, relations []Relation, err error) {
	err = x.read(ctx, f, index.Filter{}, false, func(v view) error {
		ends := map[*index.EntityEntry]bool{}
		for rel := range v.network.All(func(label string) bool { return label != labels.Named }) {
			relations, ends[rel.From], ends[rel.To] = append(relations, describeRelation(v.network, rel)), true, true
		}
		for _, e := range v.Entities {
			if ends[e] || v.isListed(e) {
				entities = append(entities, v.describe(e))
			}
		}
		return nil
	})
	slices.SortFunc(entities, func(a, b Entity) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(relations, func(a, b Relation) int { return cmp.Compare(a.ID, b.ID) })
	return entities, relations, err
}
