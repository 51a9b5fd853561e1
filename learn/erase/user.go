package erase

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// User deletes all that is kept of the frame's user, for good, and counts the
// memories. The graph goes first, by its own rules, so that an erasure which is cut
// short leaves a sound store, and can be asked for again.
func (er *Eraser) User(ctx context.Context, f settings.Frame) (int, error) {
	f.Scope = graph.Scope{User: f.User, Project: graph.AllProjects}
	memories, _, err := er.index.Totals(ctx, f.User)
	if err != nil {
		return 0, err
	}
	var conversations []graph.Conversation
	err = er.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		conversations, err = graph.Collect(r.Conversations())
		return err
	})
	if err != nil {
		return 0, err
	}
	// Conversations go first, which leaves no turns to search for copies.
	for _, c := range conversations {
		if _, _, err := graph.Lookup(er.Conversation(ctx, f, c.ID)); err != nil {
			return 0, err
		}
	}
	if _, err := er.Memories(ctx, f, Selection{All: true}); err != nil {
		return 0, err
	}
	if err := er.store.Erase(ctx, f.User); err != nil {
		return 0, err
	}
	return memories, er.index.Rebuild(ctx, f.User)
}
