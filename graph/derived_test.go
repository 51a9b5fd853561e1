package graph_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func derive(g *graphtest.Graph, content string, evidence ...string) graph.Memory {
	d := graphtest.Draft(content)
	d.Evidence = evidence
	return g.AddDraft(d)
}

func quoting(g *graphtest.Graph, t graph.Turn, memories ...string) func(graph.Writer) error {
	return func(w graph.Writer) error { return graph.Quote(w, t.ID, memories, g.Now) }
}

func TestADeleteReachesWhatWasDerivedAndNeverItsEvidence(t *testing.T) {
	g := graphtest.New(t)
	a, b := g.Add("A", g.Now), g.Add("B", g.Now)
	note := derive(g, "A note", a.ID, b.ID)
	derive(g, "An insight, which is reached twice", a.ID, note.ID)
	other := derive(g, "Another note", b.ID)

	g.Delete(a)
	g.WantActive(g.Now, b, other)
	g.Delete(other)
	g.WantActive(g.Now, b)
}

func TestMemoriesDerivedFromEachOtherGoTogether(t *testing.T) {
	g := graphtest.New(t)
	a := g.Add("A", g.Now)
	b := derive(g, "B", a.ID)
	g.Edit(a, func(m *graph.Memory) { m.Evidence = []string{b.ID} })
	g.Delete(b)
	g.WantActive(g.Now)
}

func TestAForgottenTurnTakesItsNoteAndAPrunedOneDoesNot(t *testing.T) {
	g := graphtest.New(t)
	pruned, forgotten := turn("a", g.Now), turn("b", g.Now)
	g.Update(appending(g, pruned, forgotten))
	kept := derive(g, "On a", pruned.ID)
	derive(g, "On b", forgotten.ID)

	g.Update(deletingTurn(pruned))
	g.Update(func(w graph.Writer) error { return graph.ForgetTurn(w, forgotten.ID, g.Now) })
	g.WantActive(g.Now, kept)
}

func TestATurnThatQuotesAMemoryGoesWithIt(t *testing.T) {
	g := graphtest.New(t)
	m := g.Add("A secret", g.Now)
	early, late, plain := turn("A secret", g.Now), turn("A secret, again", g.Now), turn("Hello", g.Now)
	g.Update(appending(g, early, late, plain))
	g.Update(quoting(g, early, m.ID))
	derive(g, "A note on the copy", early.ID)

	g.Delete(m)
	g.Update(quoting(g, late, m.ID)) // the delete came first
	g.WantActive(g.Now)
	if turns := dumpOf(g).Turns; len(turns) != 1 || turns[0].ID != plain.ID {
		t.Errorf("turns = %+v, want only the one that quotes nothing", turns)
	}
}

func TestAnItemLastsNoLongerThanWhatItNeeds(t *testing.T) {
	const marks graph.ItemKind[string] = "mark"
	g := graphtest.New(t)
	m, a, b := g.Add("A", g.Now), turn("a", g.Now), turn("b", g.Now)
	g.Update(appending(g, a, b))
	for _, need := range [][2]string{{"memory", m.ID}, {"a", a.ID}, {"b", b.ID}, {"any turn", graph.TurnsOf("chat")}} {
		g.Update(func(w graph.Writer) error { return marks.Put(w, graph.NewID(), need[0], need[1]) })
	}
	left := func() (list []string) {
		g.View(func(r graph.Reader) (err error) {
			list, err = graph.Collect(marks.All(r))
			return err
		})
		return list
	}

	g.Delete(m)
	want(t, "items", left(), []string{"a", "b", "any turn"})
	g.Update(deletingTurn(a))
	want(t, "items", left(), []string{"b"})
}
