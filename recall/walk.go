package recall

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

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
			if from != to && at(rel.CreatedAt) <= s.known && c.visible(from, s.scope) && c.visible(to, s.scope) {
				views = append(views, Relation{rel.ID, from.Handle(), rel.Label, to.Handle(), rel.Memory})
			}
		}
	}
	slices.SortFunc(views, func(a, b Relation) int { return strings.Compare(a.ID, b.ID) })
	return views
}

// neighbours returns the entities one step from another, most connected first.
func (c *catalog) neighbours(root *entityEntry, s *sieve, whole bool) []*Related {
	docs, relations := c.mentions(root, s), math.MaxInt
	if !whole {
		docs, relations = docs[:min(len(docs), mostShared)], mostRelations
	}
	found := map[*entityEntry]*Related{}
	step := func(to *entityEntry) *Related {
		if found[to] == nil {
			found[to] = &Related{EntityName: nameOf(to.Entity), Relations: []Relation{}, Memories: []string{}, root: to}
		}
		return found[to]
	}
	for _, p := range c.picksOf(docs, s) {
		for _, e := range p.state().entities {
			if next := step(e.root()); len(next.Memories) == 0 || next.Memories[len(next.Memories)-1] != p.entry.id {
				next.Memories = append(next.Memories, p.entry.id)
			}
		}
	}
	for _, view := range c.relationsOf(root, s, relations) {
		rel := c.relations[view.ID]
		for _, end := range []string{rel.From, rel.To} {
			next := step(c.entities[end].root())
			next.Relations = append(next.Relations, view)
		}
	}
	delete(found, root)
	via := root.Handle()
	for _, next := range found {
		slices.Sort(next.Memories)
		slices.Reverse(next.Memories)
		next.Via, next.Shared, next.Memories = via, len(next.Memories), next.Memories[:min(len(next.Memories), maxEvidence)]
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *Related) int {
		return cmp.Or(len(b.Relations)+b.Shared-len(a.Relations)-a.Shared, strings.Compare(a.ID, b.ID))
	})
}

// walk visits entities breadth first, until visit returns false.
func (c *catalog) walk(start *entityEntry, s *sieve, depth int, whole bool, visit func(from *entityEntry, step Related) bool) {
	depths := map[*entityEntry]int{start: 0}
	for queue := []*entityEntry{start}; len(queue) > 0 && depths[queue[0]] < min(depth, graph.MaxDepth); queue = queue[1:] {
		for _, next := range c.neighbours(queue[0], s, whole) {
			if _, seen := depths[next.root]; seen {
				continue
			}
			next.Depth = depths[queue[0]] + 1
			depths[next.root], queue = next.Depth, append(queue, next.root)
			if !visit(queue[0], *next) {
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
		goal, err := c.findVisible(r, f.Scope, to)
		if err != nil {
			return err
		}
		steps := map[*entityEntry]Related{start: {EntityName: nameOf(start.Entity), Relations: []Relation{}, Memories: []string{}}}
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
