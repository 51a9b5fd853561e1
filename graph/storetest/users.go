package storetest

import (
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
)

func everythingOfAUserCanBeListed(f *fixture) {
	s := newSample()
	job := graph.Item{Kind: graph.JobKind, ID: graph.NewID(), Value: []byte("1")}
	other := graph.Item{Kind: "note", ID: graph.NewID(), Value: []byte("2")}
	f.update(ben, func(w graph.Writer) error { return errors.Join(w.PutItem(other), w.PutState("theirs", nil)) })
	f.after(func(w graph.Writer) error {
		return errors.Join(w.PutItem(other), w.PutItem(job), w.PutState("key", []byte("value")), w.PutVector(s.memory.ID, s.vector))
	}, func(r graph.Reader) {
		f.equal("AllItems", listed(r.AllItems()), list(job, other))
		f.equal("StateKeys", got(r.StateKeys()), list("key"))
		f.equal("AllVectors", listed(r.AllVectors()), list(graph.Embedding{ID: s.memory.ID, Vector: s.vector}))
	})
	f.equal("Busy", got(f.store.Busy(f.Context())), list(ana))
	f.update(ben, func(w graph.Writer) error {
		return w.PutItem(graph.Item{Kind: graph.UncomparedKind, ID: job.ID, Value: job.Value})
	})
	f.update(ana, func(w graph.Writer) error { return w.DeleteItem(job.Kind, job.ID) })
	f.equal("Busy", got(f.store.Busy(f.Context())), list(ben))
}

func erasingAUserLeavesOnlyANumber(f *fixture) {
	s := newSample()
	for _, user := range list(ana, ben) {
		f.update(user, func(w graph.Writer) (err error) {
			for range 2500 {
				err = errors.Join(err, w.Log(graph.MemoryRecalled, s.memory.ID))
			}
			return errors.Join(err, s.put(w))
		})
	}
	f.ok(f.store.Erase(f.Context(), ana))
	f.wantPurgeDue(true, "after Erase")
	f.reopen()
	f.equal("Users", got(f.store.Users(f.Context())), list(ben))
	f.view(ana, f.absent(s))
	f.view(ben, f.present(s))
	// A follower of the old user must not take the next of that name for the same.
	f.after(func(w graph.Writer) error { return w.Log(graph.MemoryCreated, s.memory.ID) }, func(r graph.Reader) {
		seq, err := r.Seq()
		f.equal("whether Seq went on", got(seq > 2501, err), true)
		f.fails("Changes from before", got(r.Changes(2500, 10)).err, graph.ErrResync)
	})
}
