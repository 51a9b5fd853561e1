package recall

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// RecordUse counts what was put in front of a model, such as the trace of a
// context that was built as a preview, and stores the effects of that.
func (x *Index) RecordUse(ctx context.Context, f settings.Frame, choices []Choice, effects ...Effect) error {
	if f.Role == settings.RoleReader {
		return nil
	}
	if f.Role == settings.RoleAgent && f.Now.After(f.Clock) {
		f.Now = f.Clock // or a use in the far future would silence a reminder for good
	}
	for part := range slices.Chunk(choices, graph.MaxPage) {
		err := x.store.Update(ctx, f.User, func(w graph.Writer) (err error) {
			for _, choice := range part {
				if !choice.LeftOut {
					err = cmp.Or(err, graph.Reinforce(w, choice.ID, f.Agent, f.Now))
				}
				if !choice.LeftOut && choice.Reason == AsReminder {
					err = cmp.Or(err, graph.Reminded(w, choice.ID, f.Now))
				}
			}
			return cmp.Or(err, applyEffects(w, effects))
		})
		if effects = nil; err != nil && !errors.Is(err, graph.ErrNoSpace) { // reads go on when the disk is full
			return err
		}
	}
	return nil
}
