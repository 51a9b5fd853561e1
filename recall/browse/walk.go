package browse

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	maxRelated  = 200
	maxEvidence = 10
	// A profile goes by this many of an entity's newest memories and relations, so that a
	// hub's takes no longer than another's. A path goes by all.
	mostShared    = 1000
	mostRelations = 200
)

// Related is an entity that a walk reached, and how.
type Related struct {
	recall.EntityName
	Depth     int        `json:"depth"`
	Via       string     `json:"via,omitempty" jsonschema_description:"The entity one step before."`
	Relations []Relation `json:"relations" jsonschema_description:"Between the two."`
	Shared    int        `json:"shared" jsonschema_description:"How many memories mention both, of the newest 1,000 of the entity one step before."`
	Memories  []string   `json:"memories" jsonschema_description:"The ids of the newest ten of those."`

	root *index.EntityEntry
}

// A connection is what an entity has in common with one that is a step away.
type connection struct {
	to        *index.EntityEntry
	shared    int
	last      int32 // where its memories start in a chain, or 0
	relations []Relation
}

// connections returns an entity's ties, in no order, and a way to list the memories of one.
func (v view) connections(root *index.EntityEntry, memories, relations int) ([]connection, func(connection) []string) {
	type link struct {
		memory *index.MemoryEntry
		next   int32
	}
	picks := v.PicksOf(v.MentionsOfAny(v.network.Members(root), v.matcher, memories), v.matcher)
	ties, places, chain := make([]connection, 0, len(picks)), make(map[*index.EntityEntry]int32, len(picks)), make([]link, 1, 2*len(picks)+1)
	tieTo := func(e *index.EntityEntry) *connection {
		i, known := places[e]
		if !known {
			i = int32(len(ties))
			places[e], ties = i, append(ties, connection{to: e})
		}
		return &ties[i]
	}
	// In short loops, a processor waits for many records at once.
	mentioned := make([][]*index.EntityEntry, len(picks))
	for i, p := range picks {
		mentioned[i] = p.Version().Entities
	}
	for i, p := range picks {
		for _, e := range mentioned[i] {
			if e = v.network.StandsFor(e, p.Version().Said); e == root || e.IsOwner() { // whom only a relation relates
				continue
			}
			if t := tieTo(e); chain[t.last].memory != p.Entry {
				chain = append(chain, link{p.Entry, t.last})
				t.last, t.shared = int32(len(chain)-1), t.shared+1
			}
		}
	}
	for _, rel := range v.relationsInView(root, relations) {
		for _, e := range rel.ends {
			if e != root {
				t := tieTo(e)
				t.relations = append(t.relations, rel)
			}
		}
	}
	return ties, func(t connection) []string {
		ids := make([]string, 0, t.shared)
		for i := t.last; i != 0; i = chain[i].next {
			ids = append(ids, chain[i].memory.ID)
		}
		return ids
	}
}

// adjacent yields the entities one step from another, most connected first.
func (v view) adjacent(root *index.EntityEntry, whole bool) iter.Seq[Related] {
	memories, relations := mostShared, mostRelations
	if whole {
		memories, relations = math.MaxInt, math.MaxInt
	}
	ties, memoriesOf := v.connections(root, memories, relations)
	slices.SortFunc(ties, func(a, b connection) int {
		if more := len(b.relations) + b.shared - len(a.relations) - a.shared; more != 0 {
			return more
		}
		return strings.Compare(a.to.Handle, b.to.Handle)
	})
	return func(yield func(Related) bool) {
		for _, t := range ties {
			ids := memoriesOf(t)
			slices.Sort(ids)
			slices.Reverse(ids)
			if !yield(Related{
				EntityName: recall.EntryName(t.to), Via: root.Handle, Relations: append([]Relation{}, t.relations...),
				Shared: t.shared, Memories: ids[:min(len(ids), maxEvidence)], root: t.to,
			}) {
				return
			}
		}
	}
}

// walk visits entities breadth first, until visit returns false.
func (v view) walk(start *index.EntityEntry, depth int, whole bool, visit func(from *index.EntityEntry, step Related) bool) {
	depths := map[*index.EntityEntry]int{start: 0}
	for queue := []*index.EntityEntry{start}; len(queue) > 0 && depths[queue[0]] < min(depth, graph.MaxDepth); queue = queue[1:] {
		for next := range v.adjacent(queue[0], whole) {
			if _, seen := depths[next.root]; seen {
				continue
			}
			next.Depth = depths[queue[0]] + 1
			depths[next.root], queue = next.Depth, append(queue, next.root)
			if !visit(queue[0], next) {
				return
			}
		}
	}
}

func (v view) relatedTo(root *index.EntityEntry, depth int) []Related {
	related := []Related{}
	v.walk(root, depth, false, func(_ *index.EntityEntry, step Related) bool {
		related = append(related, step)
		return len(related) < maxRelated
	})
	return related
}

// Path returns a shortest chain from one entity to another, both included, or
// an empty one if there is none within [graph.MaxDepth] steps.
func (x *Explorer) Path(ctx context.Context, f settings.Frame, from, to string) ([]Related, error) {
	path := []Related{}
	err := x.onEntity(ctx, f, ProfileQuery{ID: from}, func(v view, start *index.EntityEntry) error {
		goal, err := v.network.Find(to)
		if err != nil {
			return err
		}
		steps := map[*index.EntityEntry]Related{start: {EntityName: recall.EntryName(start), Relations: []Relation{}, Memories: []string{}}}
		before := map[*index.EntityEntry]*index.EntityEntry{}
		v.walk(start, graph.MaxDepth, true, func(from *index.EntityEntry, step Related) bool {
			steps[step.root], before[step.root] = step, from
			return step.root != goal && start != goal
		})
		if _, reached := steps[goal]; reached {
			for e := goal; e != nil; e = before[e] {
				path = append(path, steps[e])
			}
		}
		return nil
	})
	slices.Reverse(path)
	return path, err
}
