package badgerstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/dgraph-io/badger/v4"
)

// Purge implements [graph.Store]. It copies a snapshot into a new generation
// while reads and writes go on, holds writes up only to replay those that it
// missed, and then removes the old generation.
//
// A kill before CURRENT is replaced leaves the old generation, with the purge
// still due. A kill after it leaves the new one, and [Open] removes the old.
func (s *Store) Purge(ctx context.Context) error {
	if err := s.begin(ctx); err != nil {
		return err
	}
	defer s.running.Done()
	s.purging.Lock()
	defer s.purging.Unlock()

	// Only a purge changes the current generation.
	old := s.current
	if err := errors.Join(removeOthers(s.dir, old.number), s.space.roomForCopy()); err != nil {
		return err
	}
	next, err := openGeneration(s.dir, old.number+1)
	if err != nil {
		return errors.Join(err, removeOthers(s.dir, old.number))
	}
	s.reached("opened")
	if err := s.moveTo(ctx, next); err != nil {
		return errors.Join(fmt.Errorf("purge: %w", err), next.db.Close(), removeOthers(s.dir, old.number))
	}
	s.reached("swapped")

	old.readers.Wait()
	_ = old.close() // its files are about to go
	s.reached("closed")
	if err := removeOthers(s.dir, next.number); err != nil {
		return fmt.Errorf("purge: %w", err)
	}
	s.space.forget()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leftover = false
	return nil
}

// moveTo fills next, and makes it the current generation.
func (s *Store) moveTo(ctx context.Context, next *generation) error {
	s.writing.Lock()
	snapshot := s.current.db.NewTransaction(false)
	s.copying = true
	s.writing.Unlock()

	err := copyLive(ctx, snapshot, next.db)
	if err == nil {
		err = s.current.verify()
	}
	snapshot.Discard()
	s.reached("copied")

	// Replay most of the writes made during the copy before blocking new ones.
	for round := 0; round < catchUpRounds && err == nil; round++ {
		s.writing.Lock()
		missed := s.missed
		s.missed = nil
		s.writing.Unlock()
		err = replay(missed, next.db)
	}

	s.writing.Lock()
	defer s.writing.Unlock()
	missed := s.missed
	s.copying, s.missed = false, nil
	if err == nil {
		err = replay(missed, next.db)
	}
	if err != nil {
		return err
	}
	s.reached("replayed")
	if err := point(s.dir, next.number); err != nil {
		// The rename may have happened even so, and next is about to be removed.
		return errors.Join(err, point(s.dir, s.current.number))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current, s.leftover = next, true
	return nil
}

const catchUpRounds = 3

// replay writes to a new generation. A delete brings its own mark that a purge is due.
func replay(writes []write, to *badger.DB) error {
	batch := to.NewWriteBatch()
	defer batch.Cancel()
	if err := applyAll(batch, writes); err != nil {
		return err
	}
	return batch.Flush()
}
