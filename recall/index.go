package recall

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// An Index answers queries on every user's graph. It is safe for concurrent use.
type Index struct {
	store    graph.Store
	embedder *embedder.Embedder

	// Set these before the first query.
	Chance   func() float64     // draws from 0 to 1, for involuntary recall
	Cap      int64              // bounds the bytes of the catalogs
	Reranker *embedder.Embedder // for a deep recall; it may be nil
	Deadline time.Duration      // how long that may take

	priority priority
	uses     uses

	mu                      sync.Mutex
	reads, bytes, evictions int64
	shelves                 map[string]*shelf
	stale                   map[string]bool // users who may have texts without vectors
	wanting                 map[string]bool // those that were last taken from stale
	crowded                 atomic.Bool     // the store has more than a few users
	wake                    chan struct{}
}

// NewIndex returns an index of a store. It loads a user when first asked about.
func NewIndex(store graph.Store, e *embedder.Embedder) *Index {
	return &Index{store: store, embedder: e, Chance: rand.Float64, Cap: DefaultCap, Deadline: DefaultDeadline, shelves: map[string]*shelf{}, stale: map[string]bool{}, wake: make(chan struct{}, 1)}
}

// read runs fn on a catalog that has every write made before the call, and on a
// snapshot that is at least as new.
func (x *Index) read(ctx context.Context, user string, fn func(*catalog, graph.Reader) error) error {
	head, done, err := x.readIfCurrent(ctx, user, fn)
	if done || err != nil {
		return err
	}
	s := &shelf{} // asking about a user who has nothing leaves nothing behind
	if head > 0 {
		s = x.shelf(user)
	}
	for {
		s.mu.RLock()
		if c := s.catalog; x.whole(c) && c.seq >= head {
			defer s.mu.RUnlock()
			return x.store.View(ctx, user, func(r graph.Reader) error { return fn(c, informed{r, c}) })
		}
		s.mu.RUnlock()
		if err := x.catchUp(ctx, user, s); err != nil {
			return err
		}
	}
}

// readIfCurrent is read in one transaction, for a catalog that has missed nothing. For
// any other it returns the store's newest change.
func (x *Index) readIfCurrent(ctx context.Context, user string, fn func(*catalog, graph.Reader) error) (head uint64, done bool, err error) {
	var c *catalog
	if s := x.shelfIfAny(user); s != nil {
		s.mu.RLock()
		defer s.mu.RUnlock()
		c = s.catalog
	}
	err = x.store.View(ctx, user, func(r graph.Reader) (err error) {
		head, err = r.Seq()
		if done = err == nil && head > 0 && x.whole(c) && c.seq == head; done {
			return fn(c, informed{r, c})
		}
		return err
	})
	return head, done, err
}

// whole reports whether a catalog is there, with its vectors if there is a model.
func (x *Index) whole(c *catalog) bool {
	return c != nil && (c.model != nil || x.embedder.Current() == nil)
}

func (x *Index) catchUp(ctx context.Context, user string, s *shelf) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	// A caller who hangs up must not cost the next one the whole catalog.
	return x.store.View(context.WithoutCancel(ctx), user, func(r graph.Reader) error {
		c, model := s.catalog, x.embedder.Current()
		s.catalog = nil // one that failed halfway is built again
		err, fresh := graph.ErrResync, false
		if c != nil && !c.memoryTexts.wasteful() && !c.turnTexts.wasteful() && !c.proposalTexts.wasteful() {
			err = c.follow(r)
		}
		if errors.Is(err, graph.ErrResync) {
			c, err = loadCatalog(r)
			fresh = true
		}
		if err == nil && c.model == nil && model != nil {
			err = c.loadVectors(r, model)
		}
		if err == nil {
			s.catalog = c
			c.stems.Forget()
			c.sentences = restate.Tokenizer{}
			x.account(user, s, c.size())
		}
		if err == nil && fresh && c.unembedded(true, true) > 0 { // as a server that died left them
			x.markStale(user)
		}
		return err
	})
}

// Rebuild reads a user's index afresh from the store.
func (x *Index) Rebuild(ctx context.Context, user string) error {
	s := x.shelf(user)
	s.mu.Lock()
	s.catalog = nil
	s.mu.Unlock()
	x.markStale(user)
	return x.catchUp(ctx, user, s)
}
