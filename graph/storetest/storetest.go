// Package storetest is the contract of [graph.Store] as a test suite. Every
// store passes it unchanged. What only one store promises, such as how it meets
// a kill or a full disk, is left to that store's own tests.
package storetest

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// Run tests a kind of store. open returns a new, empty one, and reopen returns
// another on the data of one that was closed. Run closes them all.
func Run(t *testing.T, open func(*testing.T) graph.Store, reopen func(t *testing.T, closed graph.Store) graph.Store) {
	for _, test := range []struct {
		name string
		run  func(*fixture)
	}{
		{"NewUserHasAnEmptyGraph", newUserHasAnEmptyGraph},
		{"RecordsComeBackAsTheyWerePut", recordsComeBackAsTheyWerePut},
		{"UsersAreWalledOff", usersAreWalledOff},
		{"UsersAreListedInOrder", usersAreListedInOrder},
		{"EverythingOfAUserCanBeListed", everythingOfAUserCanBeListed},
		{"ErasingAUserLeavesOnlyANumber", erasingAUserLeavesOnlyANumber},
		{"ListsAreInOrderOfID", listsAreInOrderOfID},
		{"IndexesFollowTheirRecords", indexesFollowTheirRecords},
		{"MentionsCoverEveryVersion", mentionsCoverEveryVersion},
		{"TurnsAreInOrderOfPosition", turnsAreInOrderOfPosition},
		{"VectorsAreKeptByText", vectorsAreKeptByText},
		{"ItemsAreKeptByKindAndFoundByNeed", itemsAreKeptByKindAndFoundByNeed},
		{"StateKeepsAnyBytes", stateKeepsAnyBytes},
		{"FailedUpdateLeavesNothing", failedUpdateLeavesNothing},
		{"SnapshotIgnoresLaterWrites", snapshotIgnoresLaterWrites},
		{"ConcurrentUpdatesTakeTurns", concurrentUpdatesTakeTurns},
		{"EndedContextRunsNothing", endedContextRunsNothing},
		{"CloseWaitsAndThenRefuses", closeWaitsAndThenRefuses},
		{"ChangesAreNumberedPerUser", changesAreNumberedPerUser},
		{"TrimmedLogAsksForResync", trimmedLogAsksForResync},
		{"WatchersHearOfLoggedCommits", watchersHearOfLoggedCommits},
		{"EveryDeleteMakesAPurgeDue", everyDeleteMakesAPurgeDue},
		{"PurgeLetsReadsAndWritesGoOn", purgeLetsReadsAndWritesGoOn},
		{"RandomOperationsMatchAModel", randomOperationsMatchAModel},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := &fixture{T: t, store: open(t), opener: reopen}
			t.Cleanup(func() { f.ok(f.store.Close()) })
			test.run(f)
		})
	}
}

const ana, ben = "ana", "ben"

// A fixture is one test and its store. A store may run an update on a goroutine
// of its own, so most checks here mark the test as failed and let it go on.
type fixture struct {
	*testing.T
	store  graph.Store
	opener func(*testing.T, graph.Store) graph.Store
}

func (f *fixture) ok(errs ...error) {
	f.Helper()
	if err := errors.Join(errs...); err != nil {
		f.Error(err)
	}
}

func (f *fixture) fails(what string, err, kind error) {
	f.Helper()
	if !errors.Is(err, kind) {
		f.Errorf("%s: error = %v, want %v", what, err, kind)
	}
}

func (f *fixture) update(user string, fn func(graph.Writer) error) {
	f.Helper()
	f.ok(f.store.Update(f.Context(), user, fn))
}

func (f *fixture) view(user string, fn func(graph.Reader)) {
	f.Helper()
	f.ok(f.store.View(f.Context(), user, func(r graph.Reader) error {
		fn(r)
		return nil
	}))
}

// after makes a change, and checks its outcome both inside the transaction,
// which has to read its own writes, and once it is committed.
func (f *fixture) after(change func(graph.Writer) error, check func(graph.Reader)) {
	f.Helper()
	f.update(ana, func(w graph.Writer) error {
		err := change(w)
		check(w)
		return err
	})
	f.view(ana, check)
}

func (f *fixture) reopen() {
	f.Helper()
	f.ok(f.store.Close())
	f.store = f.opener(f.T, f.store)
}

// A result is what a read returned.
type result struct {
	value any
	err   error
}

func got[T any](value T, err error) result       { return result{value, err} }
func listed[T any](l iter.Seq2[T, error]) result { return got(graph.Collect(l)) }
func list[T any](items ...T) []T                 { return items }

// equal compares as JSON, the form in which records leave a store. A list may
// be empty or nil.
func (f *fixture) equal(what string, r result, want any) {
	f.Helper()
	encode := func(value any) string {
		raw, err := json.Marshal(value)
		if f.ok(err); string(raw) == "[]" {
			return "null"
		}
		return string(raw)
	}
	if have, want := encode(r.value), encode(want); r.err != nil || have != want {
		f.Errorf("%s = %.2000s, %v\nwant %.2000s", what, have, r.err, want)
	}
}

func (f *fixture) missing(what string, r result) {
	f.Helper()
	f.fails(what, r.err, graph.ErrNotFound)
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// hour returns the time n hours into the tests' calendar.
func hour(n int) time.Time { return time.Date(2025, time.March, 1, n, 0, 0, 123456000, time.UTC) }
