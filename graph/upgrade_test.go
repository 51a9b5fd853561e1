package graph_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func TestUpgradeConcealsTheOpenConflictsOfFormat1(t *testing.T) {
	store := graphtest.Open(t)
	g := graphtest.On(t, store, "ana")
	d := graphtest.Draft("The shed is damp")
	d.Sensitive = true
	earlier, later := g.AddDraft(d), g.Add("The shed is dry", g.Now)
	g.Update(func(w graph.Writer) error {
		return w.PutLink(graph.Link{ID: graph.NewID(), Type: graph.Contradicts, From: later.ID, To: earlier.ID, CreatedAt: g.Now})
	})
	want(t, "error", graph.Upgrade(t.Context(), store, g.Now), nil)
	want(t, "sensitive", g.Get(later).Sensitive, true)
}
