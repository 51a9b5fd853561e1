package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// A Scheduler knows which users have work due, so that a worker need not read the store to
// find out, and an idle one does nothing. It also hands out locks on work.
type Scheduler struct {
	store graph.Store
	log   *slog.Logger
	wake  chan struct{}
	kind  string // starts the name of each lock

	mu      sync.Mutex
	due     map[string]time.Time     // by user, the earliest
	running map[string]chan struct{} // by lock; closed when it is released
}

// NewScheduler returns a Scheduler for one kind of work.
func NewScheduler(store graph.Store, kind string, log *slog.Logger) *Scheduler {
	return &Scheduler{store: store, log: log, kind: kind, wake: make(chan struct{}, 1), due: map[string]time.Time{}, running: map[string]chan struct{}{}}
}

// longestDelay is more than any work is put off by: a day, for a cap or by a setting.
const longestDelay = 48 * time.Hour

// isDue reports whether the time has come for some work. A time too far ahead
// was set by a clock that has since gone back, and is not waited for.
func isDue(due, now time.Time) bool { return !due.After(now) || due.Sub(now) > longestDelay }

// Wake says that a user has work due at a time. It must come after the commit that stored the work.
func (s *Scheduler) Wake(user string, due time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, ok := s.due[user]; !ok || due.Before(known) {
		s.due[user] = due
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Scheduler) take(now time.Time) (users []string, more bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for user, due := range s.due {
		if isDue(due, now) {
			users = append(users, user)
			delete(s.due, user)
		}
	}
	return users, len(s.due) > 0
}

// Run calls fn for each user whose time has come, until ctx ends. While work is
// waiting it looks at the clock often, since a clock can jump.
func (s *Scheduler) Run(ctx context.Context, now func() time.Time, fn func(user string)) {
	var looking sync.WaitGroup
	defer looking.Wait()
	looking.Go(func() { s.findLeftWork(ctx) })
	for ctx.Err() == nil {
		users, more := s.take(now())
		for _, user := range users {
			fn(user)
		}
		var again <-chan time.Time
		if more {
			again = time.After(250 * time.Millisecond)
		}
		select {
		case <-ctx.Done():
		case <-s.wake:
		case <-again:
		}
	}
}

// Claim waits for the sole right to run a job, among all the store's servers.
func (s *Scheduler) Claim(ctx context.Context, id string) (release func(), err error) {
	for {
		if release, err = s.tryClaim(ctx, id); release != nil || err != nil {
			return release, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// tryClaim is claim, except that release is nil if another server has the job.
func (s *Scheduler) tryClaim(ctx context.Context, id string) (release func(), err error) {
	here, err := s.claimHere(ctx, id)
	if err != nil || s.store.Peers() == nil {
		return here, err
	}
	everywhere, err := s.store.Peers().TryLock(ctx, s.kind+id)
	if everywhere == nil {
		here()
		return nil, err
	}
	return func() {
		everywhere()
		here()
	}, nil
}

func (s *Scheduler) claimHere(ctx context.Context, id string) (release func(), err error) {
	for {
		s.mu.Lock()
		ended, taken := s.running[id]
		if !taken {
			ended = make(chan struct{})
			s.running[id] = ended
		}
		s.mu.Unlock()
		if !taken {
			return func() {
				s.mu.Lock()
				defer s.mu.Unlock()
				delete(s.running, id)
				close(ended)
			}, nil
		}
		select {
		case <-ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *Scheduler) isRunning(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.running[id] != nil
}

// takeOverEvery is how often a server looks for work that a peer has left.
const takeOverEvery = 2 * time.Second

// findLeftWork wakes the users whose work was left by a crash, or by another server.
func (s *Scheduler) findLeftWork(ctx context.Context) {
	for {
		users, err := s.store.Busy(ctx)
		for _, user := range users {
			s.Wake(user, time.Time{})
		}
		if Warn(ctx, s.log, "look for work", err); err == nil && s.store.Peers() == nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(takeOverEvery):
		}
	}
}
