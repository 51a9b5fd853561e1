package recall

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// mostUses is how many may wait for the disk before a recall does too.
const mostUses = 256

// uses are the recordings of use that are on their way to the store.
type uses struct {
	mu      sync.Mutex
	last    map[string]chan struct{} // by user; closed when it and all before it are stored
	pending int
}

// recordUseSoon is RecordUse without the wait for the disk. A use that a crash or a
// failure loses only leaves a memory as strong as it was.
func (x *Index) recordUseSoon(ctx context.Context, f settings.Frame, choices []Choice, effects []Effect) {
	if !slices.ContainsFunc(choices, func(c Choice) bool { return c.Quote == nil }) || f.Role == settings.RoleReader {
		return
	}
	u, stored := &x.uses, make(chan struct{})
	u.mu.Lock()
	if u.last == nil {
		u.last = map[string]chan struct{}{}
	}
	before, crowded := u.last[f.User], u.pending >= mostUses
	u.last[f.User], u.pending = stored, u.pending+1
	u.mu.Unlock()
	choices, effects = slices.Clone(choices), slices.Clone(effects)
	go func() {
		if before != nil {
			<-before
		}
		_ = x.RecordUse(context.WithoutCancel(ctx), f, choices, effects...)
		u.mu.Lock()
		defer u.mu.Unlock()
		if u.pending--; u.last[f.User] == stored {
			delete(u.last, f.User)
		}
		close(stored)
	}()
	if crowded {
		<-stored
	}
}

// AwaitUses returns once the uses that some users' recalls have counted so far are stored,
// or with no names, everyone's.
func (x *Index) AwaitUses(users ...string) {
	var waits []chan struct{}
	x.uses.mu.Lock()
	for user, stored := range x.uses.last {
		if len(users) == 0 || slices.Contains(users, user) {
			waits = append(waits, stored)
		}
	}
	x.uses.mu.Unlock()
	for _, stored := range waits {
		<-stored
	}
}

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
				if !choice.LeftOut && choice.Quote == nil {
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
