// Package index keeps each user's records in memory, without their texts: postings, vectors, and the
// fields that filters need. It follows the store's change log, so a read sees every write before
// it, and it can always be built again from the store.
//
// Other packages read a [Catalog] inside [Index.Read], and never change it. Ranking is left to
// package recall. The only thing that this package writes to the store is vectors.
package index

import (
	"context"
	"errors"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// An Index keeps each user's [Catalog] in memory, and up to date. It is safe for concurrent use.
type Index struct {
	store    graph.Store
	embedder *embedder.Embedder
	// Vectors embeds the catalogs' texts.
	Vectors *Vectors
	// Cap bounds the bytes of the catalogs. Set it before the first read.
	Cap int64

	mu                      sync.Mutex
	reads, bytes, evictions int64
	entries                 map[string]*cacheEntry
}

// New returns an index of a store. It loads a user when first asked about.
func New(store graph.Store, e *embedder.Embedder) *Index {
	x := &Index{store: store, embedder: e, Cap: DefaultCap, entries: map[string]*cacheEntry{}}
	x.Vectors = &Vectors{index: x, store: store, embedder: e, stale: map[string]bool{}, wake: make(chan struct{}, 1)}
	return x
}

// Read runs fn on a catalog that has every write made before the call, and on a
// snapshot that is at least as new.
func (x *Index) Read(ctx context.Context, user string, fn func(*Catalog, graph.Reader) error) error {
	head, done, err := x.readIfCurrent(ctx, user, fn)
	if done || err != nil {
		return err
	}
	s := &cacheEntry{} // asking about a user who has nothing leaves nothing behind
	if head > 0 {
		s = x.entry(user)
	}
	for {
		s.mu.RLock()
		if c := s.catalog; x.complete(c) && c.Seq >= head {
			defer s.mu.RUnlock()
			return x.store.View(ctx, user, func(r graph.Reader) error { return fn(c, cachedReader{r, c}) })
		}
		s.mu.RUnlock()
		if err := x.catchUp(ctx, user, s); err != nil {
			return err
		}
	}
}

// readIfCurrent is read in one transaction, for a catalog that has missed nothing. For
// any other it returns the store's newest change.
func (x *Index) readIfCurrent(ctx context.Context, user string, fn func(*Catalog, graph.Reader) error) (head uint64, done bool, err error) {
	var c *Catalog
	if s := x.entryIfAny(user); s != nil {
		s.mu.RLock()
		defer s.mu.RUnlock()
		c = s.catalog
	}
	err = x.store.View(ctx, user, func(r graph.Reader) (err error) {
		head, err = r.Seq()
		if done = err == nil && head > 0 && x.complete(c) && c.Seq == head; done {
			return fn(c, cachedReader{r, c})
		}
		return err
	})
	return head, done, err
}

// complete reports whether a catalog is there, with its vectors if there is a model.
func (x *Index) complete(c *Catalog) bool {
	return c != nil && (c.Model != nil || x.embedder.Current() == nil)
}

func (x *Index) catchUp(ctx context.Context, user string, s *cacheEntry) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	// A caller who hangs up must not cost the next one the whole catalog.
	return x.store.View(context.WithoutCancel(ctx), user, func(r graph.Reader) error {
		c, model := s.catalog, x.embedder.Current()
		s.catalog = nil // one that failed halfway is built again
		err, fresh := graph.ErrResync, false
		if c != nil && !c.MemoryTexts.NeedsRebuild() && !c.TurnTexts.NeedsRebuild() && !c.ProposalTexts.NeedsRebuild() {
			err = c.follow(r)
		}
		if errors.Is(err, graph.ErrResync) {
			c, err = loadCatalog(r)
			fresh = true
		}
		if err == nil && c.Model == nil && model != nil {
			err = c.loadVectors(r, model)
		}
		if err == nil {
			s.catalog = c
			c.stems.Forget()
			c.tokenizer = restate.Tokenizer{}
			x.resize(user, s, c.size())
		}
		if err == nil && fresh && c.unembedded(true, true) > 0 { // as a server that died left them
			x.Vectors.markStale(user)
		}
		return err
	})
}

// Rebuild reads a user's index afresh from the store.
func (x *Index) Rebuild(ctx context.Context, user string) error {
	s := x.entry(user)
	s.mu.Lock()
	s.catalog = nil
	s.mu.Unlock()
	x.Vectors.markStale(user)
	return x.catchUp(ctx, user, s)
}

// Totals counts a user's memories, in every state, and turns.
func (x *Index) Totals(ctx context.Context, user string) (memories, turns int, err error) {
	err = x.Read(ctx, user, func(c *Catalog, _ graph.Reader) error {
		memories, turns = len(c.Memories), len(c.Turns)
		return nil
	})
	return memories, turns, err
}

// Head is the number of a user's newest change.
func (x *Index) Head(ctx context.Context, user string) (head uint64, err error) {
	err = x.store.View(ctx, user, func(r graph.Reader) error {
		head, err = r.Seq()
		return err
	})
	return head, err
}
