// Package badgerstore keeps Hyphel's graph in a directory, on Badger. One
// process owns the directory at a time.
//
// Badger leaves deleted text in its files, even after compaction. So the data
// lives in numbered generations, and a purge copies the live records into the
// next one and removes the last.
package badgerstore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/gofrs/flock"

	"github.com/hyphel-memory/hyphel/graph"
)

// A Store is a [graph.Store] in a directory.
type Store struct {
	dir      string
	lock     *flock.Flock
	space    *space
	requests chan *request
	written  chan struct{} // closed when the writer has ended
	scanned  chan struct{} // tells tend of a long read
	tended   chan struct{} // closed when that has ended
	running  sync.WaitGroup

	purging sync.Mutex // held through a purge
	writing sync.Mutex // held through a batch, and while generations are swapped
	copying bool       // guarded by writing: a purge wants to hear of commits
	missed  []write    // guarded by writing: what was committed since its snapshot

	mu       sync.RWMutex
	current  *generation
	leftover bool // an older generation is still on disk
	closed   bool
	watchers map[*func(string)]struct{}

	// reached is called at each step of a purge, so that tests can stop there.
	reached func(step string)
}

// Open opens the store in dir, and creates it if there is none. It refuses a
// store that a newer Hyphel wrote, and one that another process has open.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the store: %w", err)
	}
	s := &Store{
		dir:      dir,
		lock:     flock.New(filepath.Join(dir, "LOCK")),
		space:    &space{dir: dir, free: freeBytes},
		requests: make(chan *request, maxBatch),
		written:  make(chan struct{}),
		scanned:  make(chan struct{}, 1),
		tended:   make(chan struct{}),
		watchers: map[*func(string)]struct{}{},
		reached:  func(string) {},
	}
	locked, err := s.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the store: %w", err)
	}
	if !locked {
		return nil, graph.Errorf(graph.ErrConflict, "another process has the store in %s open; stop it first", dir)
	}
	if err = s.space.check(eraseReserve); err == nil {
		s.current, err = openCurrent(dir)
	}
	if err != nil {
		_ = s.lock.Close()
		return nil, err
	}
	go s.write()
	go s.tend()
	return s, nil
}

// begin admits one call, which must end with s.running.Done.
func (s *Store) begin(ctx context.Context) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.closed {
		return graph.ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	s.running.Add(1)
	return nil
}

// pinned runs fn on the current generation, which stays open until it returns.
func (s *Store) pinned(ctx context.Context, fn func(*generation) error) error {
	if err := s.begin(ctx); err != nil {
		return err
	}
	defer s.running.Done()
	s.mu.RLock()
	g := s.current
	g.readers.Add(1)
	s.mu.RUnlock()
	defer g.readers.Done()
	return fn(g)
}

func (s *Store) snapshot(ctx context.Context, fn func(*txn) error) error {
	defer s.noteScan(time.Now())
	return s.pinned(ctx, func(g *generation) error {
		return g.db.View(func(base *badger.Txn) error { return fn(&txn{base: base}) })
	})
}

// View implements [graph.Store].
func (s *Store) View(ctx context.Context, user string, fn func(graph.Reader) error) error {
	return s.snapshot(ctx, func(t *txn) error { return fn(newRecords(t, user)) })
}

// Update implements [graph.Store].
func (s *Store) Update(ctx context.Context, user string, fn func(graph.Writer) error) error {
	if err := s.begin(ctx); err != nil {
		return err
	}
	defer s.running.Done()
	r := &request{ctx: ctx, user: user, fn: fn, done: make(chan error, 1)}
	s.requests <- r
	// Not given up when ctx ends: the caller must learn whether it was committed.
	return <-r.done
}

// Users implements [graph.Store].
func (s *Store) Users(ctx context.Context) ([]string, error) {
	var users []string
	err := s.snapshot(ctx, func(t *txn) error {
		return t.scan(usersPrefix, usersPrefix, func(_ string, name []byte) bool {
			users = append(users, string(name))
			return true
		})
	})
	slices.Sort(users)
	return users, err
}

// Watch implements [graph.Store].
func (s *Store) Watch(fn func(user string)) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchers[&fn] = struct{}{}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.watchers, &fn)
	}
}

func (s *Store) notify(user string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for fn := range s.watchers {
		(*fn)(user)
	}
}

// Usage implements [graph.Store].
func (s *Store) Usage(ctx context.Context) (graph.Usage, error) {
	usage := graph.Usage{Bytes: s.space.used()}
	err := s.snapshot(ctx, func(t *txn) (err error) {
		_, usage.PurgeDue, err = t.get(purgeDueKey)
		return err
	})
	s.mu.RLock()
	defer s.mu.RUnlock()
	usage.PurgeDue = usage.PurgeDue || s.leftover
	return usage, err
}

// Close implements [graph.Store].
func (s *Store) Close() error {
	s.mu.Lock()
	closed := s.closed
	s.closed = true
	s.mu.Unlock()
	if closed {
		return nil
	}
	s.running.Wait()
	close(s.requests)
	<-s.tended
	// Badger writes a table as it closes, which on a full disk would end the process.
	if err := s.space.check(eraseReserve); err != nil {
		return errors.Join(fmt.Errorf("the store was left open, with every write safe in its log: %w", err), s.lock.Close())
	}
	return errors.Join(s.current.close(), s.lock.Close())
}
