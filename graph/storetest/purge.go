package storetest

import (
	"sync"
	"sync/atomic"

	"github.com/hyphel-memory/hyphel/graph"
)

func (f *fixture) wantPurgeDue(want bool, when string) {
	f.Helper()
	if usage, err := f.store.Usage(f.Context()); err != nil || usage.PurgeDue != want || usage.Bytes <= 0 {
		f.Errorf("%s: Usage = %+v, %v; want PurgeDue to be %t", when, usage, err, want)
	}
}

func everyDeleteMakesAPurgeDue(f *fixture) {
	s := newSample()
	f.update(ana, s.put)
	f.wantPurgeDue(false, "before any delete")
	for _, remove := range s.deletes() {
		f.update(ana, remove)
		f.wantPurgeDue(true, "after a delete")
		f.ok(f.store.Purge(f.Context()))
		f.wantPurgeDue(false, "after a purge")
	}
	f.update(ana, graph.Writer.Scrub)
	f.wantPurgeDue(true, "after Scrub")
	f.reopen()
	f.wantPurgeDue(true, "after a restart")
}

func purgeLetsReadsAndWritesGoOn(f *fixture) {
	s := newSample()
	f.update(ana, s.put)
	var (
		traffic, purges sync.WaitGroup
		purged          atomic.Bool
		acknowledged    atomic.Int64
	)
	traffic.Go(func() {
		for !purged.Load() {
			f.view(ana, f.present(s))
		}
	})
	for range 2 {
		traffic.Go(func() {
			for !purged.Load() {
				passing := newMemory("Soon deleted")
				f.update(ben, func(w graph.Writer) error { return w.PutMemory(passing) })
				f.update(ben, count)
				acknowledged.Add(1)
				f.update(ben, func(w graph.Writer) error { return w.DeleteMemory(passing.ID) })
			}
		})
		purges.Go(func() { f.ok(f.store.Purge(f.Context()), f.store.Purge(f.Context())) })
	}
	purges.Wait()
	purged.Store(true)
	traffic.Wait()

	f.reopen()
	f.view(ana, f.present(s))
	f.equal("the count", got(f.counted(ben), nil), acknowledged.Load())
	f.view(ben, func(r graph.Reader) { f.equal("deleted memories", listed(r.Memories()), nil) })
}
