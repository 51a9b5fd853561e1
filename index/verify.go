package index

import (
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
)

// Verify reports whether a user's index has the records that the store has, at their versions.
func (x *Index) Verify(ctx context.Context, user string) (agrees bool, err error) {
	err = x.Read(ctx, user, func(c *Catalog, r graph.Reader) error {
		seq, err := r.Seq()
		if agrees = true; err != nil || seq != c.Seq { // a write has come between, so there is nothing to compare
			return err
		}
		var memories, links, relations, entities, turns int
		see := func(count *int, has bool) { *count, agrees = *count+1, agrees && has }
		err = errors.Join(
			graph.Each(r.Memories(), noError(func(m graph.Memory) {
				see(&memories, c.Memories[m.ID] != nil && len(c.Memories[m.ID].Versions) == m.Version)
			})),
			graph.Each(r.Links(), noError(func(l graph.Link) { see(&links, c.Links[l.ID].ID == l.ID) })),
			graph.Each(r.Relations(), noError(func(rel graph.Relation) { see(&relations, c.relations[rel.ID] != nil) })),
			graph.Each(r.Entities(), noError(func(e graph.Entity) { see(&entities, c.Entities[e.ID] != nil && c.Entities[e.ID].Name == e.Name) })),
			graph.Each(r.Conversations(), func(conv graph.Conversation) error {
				return graph.Each(r.Turns(conv.ID, 0), noError(func(t graph.Turn) {
					_, has := c.Turns[t.ID]
					see(&turns, has)
				}))
			}),
		)
		agrees = agrees && memories == len(c.Memories) && links == len(c.Links) && relations == len(c.relations) && turns == len(c.Turns)
		return err
	})
	return agrees, err
}
