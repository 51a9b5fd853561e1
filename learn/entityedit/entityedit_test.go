package entityedit_test

import (
	"errors"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/entityedit"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestOnlyTheOwnerMergesEntitiesAndAMergeCanBeUndone(t *testing.T) {
	p := learntest.New(t)
	editor := entityedit.New(p.Store, p.Writer.Index)
	for _, name := range []string{"Bob", "Robert"} {
		_, err := editor.Add(t.Context(), p.Owner, learn.Name{Name: name, Type: "person"})
		p.Must(err)
	}
	if _, err := editor.Merge(t.Context(), p.Agent(), "Bob", "Robert"); !errors.Is(err, graph.ErrForbidden) {
		t.Errorf("an agent's merge gave %v", err)
	}
	merged, err := editor.Merge(t.Context(), p.Owner, "Bob", "Robert")
	p.Must(err)
	own, err := editor.Unmerge(t.Context(), p.Owner, "Bob")
	if err != nil || merged.Name != "Robert" || own.Name != "Bob" || own.MergedInto != "" {
		t.Errorf("merged into %+v, and then %+v (%v)", merged, own, err)
	}
}
