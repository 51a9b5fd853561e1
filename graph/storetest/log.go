package storetest

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
)

func changesAreNumberedPerUser(f *fixture) {
	id := graph.NewID()
	changes := list(
		graph.Change{Seq: 1, Type: graph.MemoryCreated, ID: id},
		graph.Change{Seq: 2, Type: graph.MemoryDeleted, ID: id},
		graph.Change{Seq: 3, Type: graph.ConversationDeleted, ID: "a name with spaces"},
	)
	check := func(r graph.Reader) {
		f.equal("Seq", got(r.Seq()), 3)
		f.equal("all changes", got(r.Changes(0, 10)), changes)
		f.equal("one change", got(r.Changes(1, 1)), changes[1:2])
		f.equal("changes after the last", got(r.Changes(3, 10)), nil)
		f.fails("changes from the future", got(r.Changes(4, 10)).err, graph.ErrResync)
		f.fails("changes from the far future", got(r.Changes(math.MaxUint64, 10)).err, graph.ErrResync)
	}
	f.view(ana, func(r graph.Reader) { f.equal("changes before any", got(r.Changes(0, 10)), nil) })
	f.update(ana, func(w graph.Writer) error { return w.Log(changes[0].Type, id) })
	f.update(ben, count)
	f.after(func(w graph.Writer) error {
		return errors.Join(w.Log(changes[1].Type, id), w.Log(changes[2].Type, changes[2].ID))
	}, check)
	f.ok(f.store.Purge(f.Context()))
	f.reopen()
	f.view(ana, check)
	f.update(ben, count)
	f.equal("the other user's count", got(f.counted(ben), nil), 2)
}

// A store may trim lazily, but has to have done so by twice the log's length.
func trimmedLogAsksForResync(f *fixture) {
	const step, total = graph.LogLength / 4, 2 * graph.LogLength
	id := graph.NewID()
	for range total / step {
		f.update(ana, func(w graph.Writer) (err error) {
			for i := 0; i < step && err == nil; i++ {
				err = w.Log(graph.MemoryRecalled, id)
			}
			return err
		})
	}
	f.view(ana, func(r graph.Reader) {
		const oldest = total - graph.LogLength + 1
		f.equal("the oldest change that is promised", got(r.Changes(oldest-1, 1)), list(graph.Change{Seq: oldest, Type: graph.MemoryRecalled, ID: id}))
		f.fails("changes from the start", got(r.Changes(0, 1)).err, graph.ErrResync)
	})
}

func watchersHearOfLoggedCommits(f *fixture) {
	var mu sync.Mutex
	heard := map[string][]string{}
	watch := func(name string) func() {
		return f.store.Watch(func(user string) {
			mu.Lock()
			defer mu.Unlock()
			heard[name] = append(heard[name], user)
		})
	}
	want := func(name string, users ...string) {
		f.Helper()
		mu.Lock()
		defer mu.Unlock()
		if !slices.Equal(heard[name], users) {
			f.Errorf("the %s watcher heard of %q, want %q", name, heard[name], users)
		}
	}
	stop := watch("first")
	defer watch("second")()

	f.update(ana, count)
	want("first", ana)
	f.update(ana, func(w graph.Writer) error { return w.PutState("not logged", nil) })
	f.fails("Update", f.store.Update(f.Context(), ana, func(w graph.Writer) error { return errors.Join(count(w), errGiveUp) }), errGiveUp)
	stop()
	f.update(ben, count)
	want("first", ana)
	want("second", ana, ben)
}
