package badgerstore

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/hyphel-memory/hyphel/graph"
)

const (
	// maxBatch bounds how many callers share one sync, and so how long the first
	// of them waits.
	maxBatch = 128
	// A value of this size or more goes to Badger's value log.
	valueThreshold = 2 << 10
	// maxValue is under the size at which Badger refuses a value, with an error
	// that would quote it.
	maxValue = 30 << 20
	// collectEvery is the least time between looks for space to win back from
	// overwritten large values.
	collectEvery = 10 * time.Minute
)

type request struct {
	ctx  context.Context
	user string
	fn   func(graph.Writer) error
	done chan error

	writes []write
	logged bool
	err    error
}

// write is the store's one writer. Whatever queued up during a sync is
// committed together, with the next.
func (s *Store) write() {
	defer close(s.written)
	collected := time.Now()
	for first := range s.requests {
		batch := []*request{first}
		for len(batch) < maxBatch && len(s.requests) > 0 {
			batch = append(batch, <-s.requests)
		}
		s.writing.Lock()
		s.current.wake()
		s.runBatch(batch)
		if time.Since(collected) > collectEvery {
			collected = time.Now()
			_ = s.current.db.RunValueLogGC(0.5) // finding nothing to collect is an error
		}
		s.writing.Unlock()
	}
}

func (s *Store) runBatch(batch []*request) {
	db := s.current.db
	t := &txn{base: db.NewTransaction(false), overlay: newOverlay()}
	defer t.base.Discard()

	var (
		group  []*request // ran, and not yet committed
		size   load
		failed error // later callers read what failed to commit, so they fail too
	)
	flush := func() {
		if failed == nil {
			failed = s.commit(group)
		}
		for _, r := range group {
			if failed != nil {
				r.err = failed
			} else if r.logged {
				s.notify(r.user)
			}
			r.done <- r.err
		}
		group, size = nil, load{}
	}
	for _, r := range batch {
		before := t.overlay.Clone()
		if r.err = s.run(t, r); r.err != nil {
			t.overlay = before
		}
		if !size.plus(r.writes).fits(db) {
			flush()
		}
		group, size = append(group, r), size.plus(r.writes)
	}
	flush()
}

// run runs one caller's function, and keeps its writes if they can be committed.
func (s *Store) run(t *txn, r *request) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic in an update: %v\n%s", p, debug.Stack())
		}
	}()
	if err := r.ctx.Err(); err != nil {
		return err
	}
	t.writes = nil
	rec := newRecords(t, r.user)
	if err := r.fn(rec); err != nil || len(t.writes) == 0 && !rec.erased {
		return err
	}
	if err := rec.finish(); err != nil {
		return err
	}
	if !(load{}).plus(t.writes).fits(s.current.db) {
		return graph.Errorf(graph.ErrTooLarge, "the change touches too many records for one transaction; make it in parts")
	}
	if err := s.space.admit(rec.erased); err != nil {
		return err
	}
	r.writes, r.logged = t.writes, rec.logged
	return nil
}

func (s *Store) commit(group []*request) error {
	var writes []write
	for _, r := range group {
		writes = append(writes, r.writes...)
	}
	if len(writes) == 0 {
		return nil
	}
	if err := s.current.db.Update(func(tx *badger.Txn) error { return applyAll(tx, writes) }); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	if s.copying {
		s.missed = append(s.missed, writes...)
	}
	return nil
}

func applyAll(to interface {
	Set(key, value []byte) error
	Delete(key []byte) error
}, writes []write) error {
	for _, w := range writes {
		var err error
		if w.value == nil {
			err = to.Delete([]byte(w.key))
		} else {
			err = to.Set([]byte(w.key), w.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A load is what writes count for against Badger's limits on one transaction.
type load struct{ count, bytes int64 }

func (l load) plus(writes []write) load {
	for _, w := range writes {
		l.count++
		l.bytes += int64(len(w.key)) + 32 // a little over Badger's overhead for an entry
		if len(w.value) < valueThreshold {
			l.bytes += int64(len(w.value))
		}
	}
	return l
}

func (l load) fits(db *badger.DB) bool {
	return l.count+2 < db.MaxBatchCount() && l.bytes+64 < db.MaxBatchSize()
}
