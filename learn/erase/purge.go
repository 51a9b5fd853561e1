package erase

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

const (
	// A purge waits a little, so that a run of deletes shares one, and longer in
	// a large store, so that purges take no more than a tenth of the time.
	shortestWait = 2 * time.Second
	longestWait  = 25 * time.Second
)

// A Purger removes deleted text from a store's files. The store remembers that
// a purge is due, so one that a crash cut short is run again.
type Purger struct {
	store graph.Store

	mu      sync.Mutex
	failure error
}

// NewPurger returns a Purger of a store.
func NewPurger(store graph.Store) *Purger { return &Purger{store: store} }

// Run purges soon after each delete, until ctx ends.
func (p *Purger) Run(ctx context.Context, log *slog.Logger) {
	written := make(chan struct{}, 1)
	defer p.store.Watch(func(string) {
		select {
		case written <- struct{}{}:
		default:
		}
	})()
	for {
		began := time.Now()
		if err := p.PurgeIfDue(ctx); err != nil && ctx.Err() == nil {
			log.Warn("a purge failed, and will be tried again", "error", err)
		}
		wait := min(max(10*time.Since(began), shortestWait), longestWait)
		select {
		case <-ctx.Done():
		case <-written:
		case <-time.After(longestWait): // for a retry, or a delete that logs no change
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// PurgeIfDue purges if anything was deleted since the last purge.
func (p *Purger) PurgeIfDue(ctx context.Context) error {
	if usage, err := p.store.Usage(ctx); err != nil || !usage.PurgeDue {
		return err
	}
	return p.Purge(ctx)
}

// Purge purges now.
func (p *Purger) Purge(ctx context.Context) error {
	err := p.store.Purge(ctx)
	if ctx.Err() == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.failure = err
	}
	return err
}

// Failure is why the last purge failed, or nil.
func (p *Purger) Failure() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.failure
}
