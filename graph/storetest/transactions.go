package storetest

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
)

var errGiveUp = errors.New("the caller gave up")

func failedUpdateLeavesNothing(f *fixture) {
	s := newSample()
	fail := func(fn func(graph.Writer) error) {
		f.fails("Update", f.store.Update(f.Context(), ana, func(w graph.Writer) error {
			f.ok(fn(w), w.Log(graph.MemoryUpdated, s.memory.ID))
			return errGiveUp
		}), errGiveUp)
	}
	fail(s.put)
	f.view(ana, f.absent(s))
	f.equal("Users", got(f.store.Users(f.Context())), nil)

	f.update(ana, s.put)
	fail(s.delete)
	f.view(ana, f.present(s))
	f.view(ana, func(r graph.Reader) { f.equal("Seq", got(r.Seq()), 0) })
	f.fails("View", f.store.View(f.Context(), ana, func(graph.Reader) error { return errGiveUp }), errGiveUp)
}

func snapshotIgnoresLaterWrites(f *fixture) {
	s := newSample()
	f.update(ana, s.put)
	f.view(ana, func(r graph.Reader) {
		f.equal("Seq", got(r.Seq()), 0)
		var writer sync.WaitGroup
		writer.Go(func() {
			f.update(ana, func(w graph.Writer) error {
				return errors.Join(s.delete(w), w.PutMemory(newMemory("Later")), w.Log(graph.MemoryDeleted, s.memory.ID))
			})
		})
		writer.Wait()
		f.present(s)(r)
		f.equal("Seq", got(r.Seq()), 0)
	})
}

// count adds one to a number that is kept twice: as the length of a saved
// value, and as the number of the newest change.
func count(w graph.Writer) error {
	tally, _, err := graph.Lookup(w.State("tally"))
	return errors.Join(err, w.PutState("tally", append(tally, '|')), w.Log(graph.MemoryUpdated, graph.NewID()))
}

// counted returns a user's count, and fails if its two copies differ.
func (f *fixture) counted(user string) (n int) {
	f.Helper()
	f.view(user, func(r graph.Reader) {
		tally, _, err := graph.Lookup(r.State("tally"))
		n = len(tally)
		f.ok(err)
		f.equal("Seq", got(r.Seq()), n)
	})
	return n
}

func concurrentUpdatesTakeTurns(f *fixture) {
	const writers, rounds = 8, 20
	var all sync.WaitGroup
	for _, user := range list(ana, ben) {
		for range writers {
			all.Go(func() {
				for range rounds {
					before := f.counted(user)
					f.update(user, count)
					if f.counted(user) <= before {
						f.Error("a read after a write did not see it")
					}
					// A failure must neither show, nor undo those committed beside it.
					f.fails("Update", f.store.Update(f.Context(), user, func(w graph.Writer) error {
						return errors.Join(count(w), errGiveUp)
					}), errGiveUp)
				}
			})
		}
	}
	all.Wait()
	f.equal("the counts", got(list(f.counted(ana), f.counted(ben)), nil), list(writers*rounds, writers*rounds))
}

// refused checks that every call which takes a context fails.
func (f *fixture) refused(ctx context.Context, kind error) {
	f.Helper()
	f.fails("View", f.store.View(ctx, ana, func(graph.Reader) error { return nil }), kind)
	f.fails("Update", f.store.Update(ctx, ana, count), kind)
	f.fails("Users", got(f.store.Users(ctx)).err, kind)
	f.fails("Usage", got(f.store.Usage(ctx)).err, kind)
	f.fails("Purge", f.store.Purge(ctx), kind)
}

func endedContextRunsNothing(f *fixture) {
	f.refused(ended(), context.Canceled)
	f.equal("the count", got(f.counted(ana), nil), 0)
}

func closeWaitsAndThenRefuses(f *fixture) {
	entered, release := make(chan struct{}), make(chan struct{})
	enter := sync.OnceFunc(func() { close(entered) })
	var all sync.WaitGroup
	all.Go(func() {
		defer enter()
		f.update(ana, func(w graph.Writer) error {
			enter()
			<-release
			return count(w)
		})
	})
	<-entered
	all.Go(func() {
		f.ok(f.store.Close())
		select {
		case <-release:
		default:
			f.Error("Close returned while an update was running")
		}
	})
	for got(f.store.Users(f.Context())).err == nil {
		runtime.Gosched() // until Close has begun
	}
	close(release)
	all.Wait()

	f.refused(f.Context(), graph.ErrClosed)
	f.reopen()
	f.equal("the count", got(f.counted(ana), nil), 1)
}
