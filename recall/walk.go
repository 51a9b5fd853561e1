package recall

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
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

// A Relation is a labelled edge between two entities, read as "from label to".
type Relation struct {
	ID     string `json:"id"`
	From   string `json:"from"`
	Label  string `json:"label"`
	To     string `json:"to"`
	Memory string `json:"memory,omitempty" jsonschema_description:"The memory that states it."`
}

// Related is an entity that a walk reached, and how.
type Related struct {
	EntityName
	Depth     int        `json:"depth"`
	Via       string     `json:"via,omitempty" jsonschema_description:"The entity one step before."`
	Relations []Relation `json:"relations" jsonschema_description:"Between the two."`
	Shared    int        `json:"shared" jsonschema_description:"How many memories mention both, of the newest 1,000 of the entity one step before."`
	Memories  []string   `json:"memories" jsonschema_description:"The ids of the newest ten of those."`

	root *entityEntry
}

// relationsOf returns an entity's relations that hold: those set by hand, and
// those whose memory passes the sieve.
func (c *catalog) relationsOf(root *entityEntry, s *sieve, limit int) []Relation {
	views := []Relation{}
	for _, member := range root.family() {
		for _, rel := range slices.Backward(member.relations) {
			if len(views) >= limit {
				break
			}
			if e := c.memories[rel.Memory]; e != nil {
				if _, ok := s.pick(e); !ok {
					continue
				}
			}
			from, to := c.entities[rel.From].root(), c.entities[rel.To].root()
			if from != to && at(rel.CreatedAt) <= s.known && c.visible(from, s.reader) && c.visible(to, s.reader) {
				views = append(views, Relation{rel.ID, from.handle, rel.Label, to.handle, rel.Memory})
			}
		}
	}
	slices.SortFunc(views, func(a, b Relation) int { return strings.Compare(a.ID, b.ID) })
	return views
}

// A tie is what an entity has in common with one that is a step away.
type tie struct {
	to        *entityEntry
	shared    int
	last      int32 // where its memories start in a chain, or 0
	relations []Relation
}

// ties returns an entity's ties, in no order, and a way to list the memories of one.
func (c *catalog) ties(root *entityEntry, s *sieve, memories, relations int) ([]tie, func(tie) []string) {
	type link struct {
		memory *memoryEntry
		next   int32
	}
	picks := c.picksOf(c.mentions(root, s, memories), s)
	ties, places, chain := make([]tie, 0, len(picks)), make(map[*entityEntry]int32, len(picks)), make([]link, 1, 2*len(picks)+1)
	tieTo := func(e *entityEntry) *tie {
		i, known := places[e]
		if !known {
			i = int32(len(ties))
			places[e], ties = i, append(ties, tie{to: e})
		}
		return &ties[i]
	}
	// In short loops, a processor waits for many records at once.
	mentioned := make([][]*entityEntry, len(picks))
	for i, p := range picks {
		mentioned[i] = p.state().entities
	}
	for i, p := range picks {
		for _, e := range mentioned[i] {
			if e = e.root(); e == root {
				continue
			}
			if t := tieTo(e); chain[t.last].memory != p.entry {
				chain = append(chain, link{p.entry, t.last})
				t.last, t.shared = int32(len(chain)-1), t.shared+1
			}
		}
	}
	for _, view := range c.relationsOf(root, s, relations) {
		rel := c.relations[view.ID]
		for _, end := range []string{rel.From, rel.To} {
			if e := c.entities[end].root(); e != root {
				t := tieTo(e)
				t.relations = append(t.relations, view)
			}
		}
	}
	return ties, func(t tie) []string {
		ids := make([]string, 0, t.shared)
		for i := t.last; i != 0; i = chain[i].next {
			ids = append(ids, chain[i].memory.id)
		}
		return ids
	}
}

// neighbours yields the entities one step from another, most connected first.
func (c *catalog) neighbours(root *entityEntry, s *sieve, whole bool) iter.Seq[Related] {
	memories, relations := mostShared, mostRelations
	if whole {
		memories, relations = math.MaxInt, math.MaxInt
	}
	ties, memoriesOf := c.ties(root, s, memories, relations)
	slices.SortFunc(ties, func(a, b tie) int {
		if more := len(b.relations) + b.shared - len(a.relations) - a.shared; more != 0 {
			return more
		}
		return strings.Compare(a.to.handle, b.to.handle)
	})
	return func(yield func(Related) bool) {
		for _, t := range ties {
			ids := memoriesOf(t)
			slices.Sort(ids)
			slices.Reverse(ids)
			if !yield(Related{
				EntityName: t.to.name(), Via: root.handle, Relations: append([]Relation{}, t.relations...),
				Shared: t.shared, Memories: ids[:min(len(ids), maxEvidence)], root: t.to,
			}) {
				return
			}
		}
	}
}

// walk visits entities breadth first, until visit returns false.
func (c *catalog) walk(start *entityEntry, s *sieve, depth int, whole bool, visit func(from *entityEntry, step Related) bool) {
	depths := map[*entityEntry]int{start: 0}
	for queue := []*entityEntry{start}; len(queue) > 0 && depths[queue[0]] < min(depth, graph.MaxDepth); queue = queue[1:] {
		for next := range c.neighbours(queue[0], s, whole) {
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

func (c *catalog) related(root *entityEntry, s *sieve, depth int) []Related {
	related := []Related{}
	c.walk(root, s, depth, false, func(_ *entityEntry, step Related) bool {
		related = append(related, step)
		return len(related) < maxRelated
	})
	return related
}

// Path returns a shortest chain from one entity to another, both included, or
// an empty one if there is none within [graph.MaxDepth] steps.
func (x *Index) Path(ctx context.Context, f settings.Frame, from, to string) ([]Related, error) {
	path := []Related{}
	err := x.onEntity(ctx, f, ProfileQuery{ID: from}, func(c *catalog, r graph.Reader, start *entityEntry, s *sieve) error {
		goal, err := c.findVisible(r, audience.Of(f), to)
		if err != nil {
			return err
		}
		steps := map[*entityEntry]Related{start: {EntityName: start.name(), Relations: []Relation{}, Memories: []string{}}}
		before := map[*entityEntry]*entityEntry{}
		c.walk(start, s, graph.MaxDepth, true, func(from *entityEntry, step Related) bool {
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
