package recall

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// mostUses is how many may wait for the disk before a recall does too.
const mostUses = 256

// A UseRecorder counts the memories that were put in front of a model. It is safe for concurrent use.
type UseRecorder struct {
	store graph.Store

	mu      sync.Mutex
	last    map[string]chan struct{} // by user; closed when it and all before it are stored
	pending int
}

// NewUseRecorder returns a UseRecorder that writes to a store.
func NewUseRecorder(store graph.Store) *UseRecorder {
	return &UseRecorder{store: store, last: map[string]chan struct{}{}}
}

// RecordSoon is [UseRecorder.Record] without the wait for the disk. A use that a crash or a
// failure loses only leaves a memory as strong as it was.
func (u *UseRecorder) RecordSoon(ctx context.Context, f settings.Frame, choices []Choice, effects []Effect) {
	if !slices.ContainsFunc(choices, func(c Choice) bool { return c.Quote == nil }) || f.Role == settings.RoleReader {
		return
	}
	stored := make(chan struct{})
	u.mu.Lock()
	before, crowded := u.last[f.User], u.pending >= mostUses
	u.last[f.User], u.pending = stored, u.pending+1
	u.mu.Unlock()
	choices, effects = slices.Clone(choices), slices.Clone(effects)
	go func() {
		if before != nil {
			<-before
		}
		_ = u.Record(context.WithoutCancel(ctx), f, choices, effects...)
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

// Await returns once the uses that some users' recalls have counted so far are stored,
// or with no names, everyone's.
func (u *UseRecorder) Await(users ...string) {
	var waits []chan struct{}
	u.mu.Lock()
	for user, stored := range u.last {
		if len(users) == 0 || slices.Contains(users, user) {
			waits = append(waits, stored)
		}
	}
	u.mu.Unlock()
	for _, stored := range waits {
		<-stored
	}
}

// Record counts what was put in front of a model, such as the trace of a
// context that was built as a preview, and stores the effects of that.
func (u *UseRecorder) Record(ctx context.Context, f settings.Frame, choices []Choice, effects ...Effect) error {
	if f.Role == settings.RoleReader {
		return nil
	}
	if f.Role == settings.RoleAgent && f.Now.After(f.Clock) {
		f.Now = f.Clock // or a use in the far future would silence a reminder for good
	}
	for part := range slices.Chunk(choices, graph.MaxPage) {
		err := u.store.Update(ctx, f.User, func(w graph.Writer) error {
			for _, choice := range part {
				if choice.LeftOut || choice.Quote != nil {
					continue
				}
				if err := graph.Reinforce(w, choice.ID, f.Agent, f.Now); err != nil {
					return err
				}
				if choice.Reason == AsReminder {
					if err := graph.Reminded(w, choice.ID, f.Now); err != nil {
						return err
					}
				}
			}
			return applyEffects(w, effects)
		})
		if effects = nil; err != nil && !errors.Is(err, graph.ErrNoSpace) { // reads go on when the disk is full
			return err
		}
	}
	return nil
}

// applyEffects stores what mechanisms changed.
func applyEffects(w graph.Writer, effects []Effect) error {
	for _, e := range effects {
		if e.Change == nil {
			continue
		}
		err := graph.ChangeUse(w, e.Memory, graph.MemoryAged, func(m graph.Memory, u *graph.Use) {
			if affect := u.Felt(); m.Fades() {
				e.Change(&affect)
				u.Affect = &affect
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
