package graph_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func TestFollowersHearOfEveryRecordThatChanges(t *testing.T) {
	g := graphtest.New(t)
	var since uint64
	wantLogged := func(types ...graph.ChangeType) {
		t.Helper()
		var got []graph.ChangeType
		g.View(func(r graph.Reader) error {
			changes, err := r.Changes(since, 100)
			for _, c := range changes {
				got, since = append(got, c.Type), c.Seq
			}
			return err
		})
		want(t, "the log", got, types)
	}

	old := g.AddDraft(relating("Ines", "hired", "Sam"))
	wantLogged(graph.MemoryCreated, graph.EntityCreated, graph.EntityCreated, graph.RelationCreated)
	g.AddDraft(relating("Ines", "hired", "Sam"))
	wantLogged()
	g.Link(g.Add("Sam left", g.Now, person("Sam")), graph.Supersedes, old)
	wantLogged(graph.MemoryCreated, graph.LinkCreated, graph.MemoryUpdated)
	g.Delete(old)
	wantLogged(graph.MemoryDeleted, graph.LinkDeleted, graph.RelationDeleted, graph.EntityDeleted)
}
