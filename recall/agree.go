package recall

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
)

// Agrees reports whether a user's index has the records that the store has, at their versions.
func (x *Index) Agrees(ctx context.Context, user string) (agrees bool, err error) {
	err = x.read(ctx, user, func(c *catalog, r graph.Reader) error {
		seq, err := r.Seq()
		if agrees = true; err != nil || seq != c.seq { // a write has come between, so there is nothing to compare
			return err
		}
		var memories, links, relations, entities, turns int
		see := func(count *int, has bool) { *count, agrees = *count+1, agrees && has }
		err = cmp.Or(
			graph.Each(r.Memories(), infallible(func(m graph.Memory) {
				see(&memories, c.memories[m.ID] != nil && len(c.memories[m.ID].states) == m.Version)
			})),
			graph.Each(r.Links(), infallible(func(l graph.Link) { see(&links, c.links[l.ID].ID == l.ID) })),
			graph.Each(r.Relations(), infallible(func(rel graph.Relation) { see(&relations, c.relations[rel.ID].ID == rel.ID) })),
			graph.Each(r.Entities(), infallible(func(e graph.Entity) { see(&entities, c.entities[e.ID] != nil && c.entities[e.ID].Name == e.Name) })),
			graph.Each(r.Conversations(), func(conv graph.Conversation) error {
				return graph.Each(r.Turns(conv.ID, 0), infallible(func(t graph.Turn) {
					_, has := c.turns[t.ID]
					see(&turns, has)
				}))
			}),
		)
		agrees = agrees && memories == len(c.memories) && links == len(c.links) && relations == len(c.relations) && turns == len(c.turns)
		return err
	})
	return agrees, err
}
