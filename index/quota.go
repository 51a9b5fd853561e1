package index

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// CheckQuota refuses a write by a user who has all the memories or turns allowed.
func (x *Index) CheckQuota(ctx context.Context, f settings.Frame, memories, turns int) error {
	if (f.MaxMemories == 0 || memories == 0) && (f.MaxTurns == 0 || turns == 0) {
		return nil
	}
	switch hasMemories, hasTurns, err := x.Totals(ctx, f.User); {
	case err != nil:
		return err
	case memories > 0 && f.MaxMemories > 0 && hasMemories+memories > f.MaxMemories:
		return graph.Errorf(graph.ErrQuota, "this user has the most memories allowed, %d; delete some, or have max_memories raised", f.MaxMemories)
	case turns > 0 && f.MaxTurns > 0 && hasTurns+turns > f.MaxTurns:
		return graph.Errorf(graph.ErrQuota, "this user may have at most %d turns; delete some conversations, or have max_turns raised", f.MaxTurns)
	}
	return nil
}
