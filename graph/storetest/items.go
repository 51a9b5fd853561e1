package storetest

import (
	"encoding/json"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
)

func itemsAreKeptByKindAndFoundByNeed(f *fixture) {
	memory, turn := graph.NewID(), graph.NewID()
	first := graph.Item{Kind: "job", ID: graph.NewID(), Needs: list(memory, turn), Value: json.RawMessage(`{"a":"é"}`)}
	second := graph.Item{Kind: "job", ID: graph.NewID(), Value: json.RawMessage(`2`)}
	other := graph.Item{Kind: "jobs", ID: first.ID, Value: json.RawMessage(`3`)}
	f.after(func(w graph.Writer) error { return errors.Join(w.PutItem(second), w.PutItem(other), w.PutItem(first)) }, func(r graph.Reader) {
		f.equal("Item", got(r.Item("job", first.ID)), first)
		f.equal("Items", listed(r.Items("job")), list(first, second))
		f.equal("ItemsNeeding", got(r.ItemsNeeding(turn)), list(first))
	})
	first.Needs = list(memory)
	f.after(func(w graph.Writer) error { return w.PutItem(first) }, func(r graph.Reader) {
		f.equal("ItemsNeeding what it no longer needs", got(r.ItemsNeeding(turn)), nil)
	})
	f.after(func(w graph.Writer) error { return w.DeleteItem("job", first.ID) }, func(r graph.Reader) {
		f.missing("Item", got(r.Item("job", first.ID)))
		f.equal("ItemsNeeding", got(r.ItemsNeeding(memory)), nil)
		f.equal("Items of another kind", listed(r.Items("jobs")), list(other))
	})
	if usage, err := f.store.Usage(f.Context()); err != nil || usage.PurgeDue {
		f.Errorf("after DeleteItem, Usage = %+v, %v; want no purge due", usage, err)
	}
}
