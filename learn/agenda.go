package learn

import (
	"context"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// An agenda says which users have work due, so that a worker need not read the
// store to find out, and an idle one does nothing.
type agenda struct {
	wake  chan struct{}
	peers graph.Peers // nil if this is the store's only server
	kind  string      // starts the name of each lock

	mu      sync.Mutex
	due     map[string]time.Time     // by user, the earliest
	running map[string]chan struct{} // by job; closed when it ends
	taken   map[string]bool          // the users that the worker has in hand
	long    map[string]bool          // those whose queue was long
}

func newAgenda(peers graph.Peers, kind string) *agenda {
	return &agenda{peers: peers, kind: kind, wake: make(chan struct{}, 1), due: map[string]time.Time{}, long: map[string]bool{}, running: map[string]chan struct{}{}}
}

// longestDelay is more than any work is put off by: a day, for a cap or by a setting.
const longestDelay = 48 * time.Hour

// isDue reports whether the time has come for some work. A time too far ahead
// was set by a clock that has since gone back, and is not waited for.
func isDue(due, now time.Time) bool { return !due.After(now) || due.Sub(now) > longestDelay }

// note must come after the commit that stored the work.
func (a *agenda) note(user string, due time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if known, ok := a.due[user]; !ok || due.Before(known) {
		a.due[user] = due
	}
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

// took notes whether the worker has just found a user's queue to be long.
func (a *agenda) took(user string, long bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.long[user] = true; !long {
		delete(a.long, user)
	}
}

// mayBeShort is false if a user's queue is known to be empty, or long.
func (a *agenda) mayBeShort(user string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, due := a.due[user]
	return !a.long[user] && (due || a.taken[user] || a.peers != nil)
}

func (a *agenda) take(now time.Time) (users []string, more bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.taken = map[string]bool{}
	for user, due := range a.due {
		if isDue(due, now) {
			users, a.taken[user] = append(users, user), true
			delete(a.due, user)
		}
	}
	return users, len(a.due) > 0
}

// work calls fn for each user whose time has come, until ctx ends. While work is
// waiting it looks at the clock often, since a clock can jump.
func (a *agenda) work(ctx context.Context, now func() time.Time, fn func(user string)) {
	for ctx.Err() == nil {
		users, more := a.take(now())
		for _, user := range users {
			fn(user)
			a.mu.Lock()
			delete(a.taken, user)
			a.mu.Unlock()
		}
		var again <-chan time.Time
		if more {
			again = time.After(250 * time.Millisecond)
		}
		select {
		case <-ctx.Done():
		case <-a.wake:
		case <-again:
		}
	}
}

// claim waits for the sole right to run a job, among all the store's servers.
func (a *agenda) claim(ctx context.Context, id string) (release func(), err error) {
	for {
		if release, err = a.tryClaim(ctx, id); release != nil || err != nil {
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
func (a *agenda) tryClaim(ctx context.Context, id string) (release func(), err error) {
	here, err := a.claimHere(ctx, id)
	if err != nil || a.peers == nil {
		return here, err
	}
	everywhere, err := a.peers.TryLock(ctx, a.kind+id)
	if everywhere == nil {
		here()
		return nil, err
	}
	return func() {
		everywhere()
		here()
	}, nil
}

func (a *agenda) claimHere(ctx context.Context, id string) (release func(), err error) {
	for {
		a.mu.Lock()
		ended, taken := a.running[id]
		if !taken {
			ended = make(chan struct{})
			a.running[id] = ended
		}
		a.mu.Unlock()
		if !taken {
			return func() {
				a.mu.Lock()
				defer a.mu.Unlock()
				delete(a.running, id)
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

func (a *agenda) isRunning(id string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.running[id] != nil
}
