package learn

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// EraseUser deletes all that is kept of the frame's user, for good, and counts the
// memories. The graph goes first, by its own rules, so that an erasure which is cut
// short leaves a sound store, and can be asked for again.
func (l *Learner) EraseUser(ctx context.Context, f settings.Frame) (int, error) {
	f.Scope = graph.Scope{User: f.User, Project: graph.AllProjects}
	memories, _, err := l.index.Totals(ctx, f.User)
	if err != nil {
		return 0, err
	}
	var conversations []graph.Conversation
	err = l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		conversations, err = graph.Collect(r.Conversations())
		return err
	})
	if err != nil {
		return 0, err
	}
	// Conversations go first, which leaves no turns to search for copies.
	for _, c := range conversations {
		if _, _, err := graph.Lookup(l.ForgetConversation(ctx, f, c.ID)); err != nil {
			return 0, err
		}
	}
	if _, err := l.ForgetAll(ctx, f, Sweep{All: true}); err != nil {
		return 0, err
	}
	if err := l.store.Erase(ctx, f.User); err != nil {
		return 0, err
	}
	return memories, l.index.Rebuild(ctx, f.User)
}

// withinQuota refuses a write by a user who has all the memories or turns allowed.
func (l *Learner) withinQuota(ctx context.Context, f settings.Frame, memories, turns int) error {
	if (f.MaxMemories == 0 || memories == 0) && (f.MaxTurns == 0 || turns == 0) {
		return nil
	}
	switch hasMemories, hasTurns, err := l.index.Totals(ctx, f.User); {
	case err != nil:
		return err
	case memories > 0 && f.MaxMemories > 0 && hasMemories+memories > f.MaxMemories:
		return graph.Errorf(graph.ErrQuota, "this user has the most memories allowed, %d; delete some, or have max_memories raised", f.MaxMemories)
	case turns > 0 && f.MaxTurns > 0 && hasTurns+turns > f.MaxTurns:
		return graph.Errorf(graph.ErrQuota, "this user may have at most %d turns; delete some conversations, or have max_turns raised", f.MaxTurns)
	}
	return nil
}
