package graph_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

// exported returns a graph with a record of every kind, most with a history.
func exported(t *testing.T) dump {
	g := graphtest.New(t)
	g.AddDraft(relating("Ines", "hired", "Bob"))
	g.Add("Robert left", g.Now, person("Robert"))
	g.Update(merging(g, "Bob", "Robert"))
	porto, oslo, lima := moves(g)
	g.Link(oslo, graph.Supersedes, porto)
	g.Link(lima, graph.Supersedes, oslo)
	g.Move(oslo, graph.Archived)
	last := turn("gone", in(time.July))
	g.Update(appending(g, turn("a", in(time.May)), turn("b", in(time.June)), last))
	g.Update(deletingTurn(last))
	return dumpOf(g)
}

// restore puts back a dump, and returns how many records that added.
func restore(g *graphtest.Graph, d dump) (count int) {
	g.Update(func(w graph.Writer) (failed error) {
		note := func(added bool, err error) {
			if failed = errors.Join(failed, err); added {
				count++
			}
		}
		for _, e := range d.Entities {
			_, added, err := graph.RestoreEntity(w, e, func(string) bool { return true })
			note(added, err)
		}
		for _, m := range d.Memories {
			note(graph.RestoreMemory(w, m, d.Versions[m.ID]))
		}
		for _, l := range d.Links {
			note(graph.RestoreLink(w, l, g.Now))
		}
		for _, rel := range d.Relations {
			note(graph.RestoreRelation(w, rel))
		}
		for _, t := range d.Turns {
			note(graph.RestoreTurn(w, d.Conversations[0], t))
		}
		return failed
	})
	return count
}

func TestRestoreIsExactAndTwiceAddsNothing(t *testing.T) {
	d, g := exported(t), graphtest.New(t)
	want(t, "added", restore(g, d), 13)
	want(t, "added again", restore(g, d), 0)
	want(t, "the graph", dumpOf(g), d)
}

func TestRestoreGivesWayToWhatIsThere(t *testing.T) {
	d, g := exported(t), graphtest.New(t)
	mine := g.Add("Robert left", g.Now, person("Robert"))
	g.Update(appending(g, turn("mine", g.Now)))
	g.Update(func(w graph.Writer) error {
		id, added, err := graph.RestoreEntity(w, d.Entities[2], func(string) bool { return false })
		want(t, "the entity with the same handle", id, mine.Mentions[0].Entity)
		want(t, "added", added, false)
		return err
	})

	theirs := d.Memories[1]
	theirs.Mentions = mine.Mentions
	restore(g, dump{Memories: []graph.Memory{theirs}, Conversations: d.Conversations, Turns: d.Turns})

	want(t, "my memory", g.Get(mine), mine)
	want(t, "the slugs are the same", g.Get(theirs).Slug == mine.Slug, false)
	var order string
	for _, t := range dumpOf(g).Turns {
		order += t.Content + " "
	}
	want(t, "turns", order, "mine a b ")
}

func TestRestoredLinkRetiresAMemoryThatIsStillActiveHere(t *testing.T) {
	d, g := exported(t), graphtest.New(t)
	porto := d.Versions[d.Links[0].To][0]
	restore(g, dump{Memories: []graph.Memory{porto}})
	restore(g, d)
	want(t, "its end", g.Get(porto).ValidTo, in(time.June))
}

func TestRestoreRefusesRecordsThatWouldBreakTheGraph(t *testing.T) {
	d, g := exported(t), graphtest.New(t)
	porto := d.Memories[2]
	versions := d.Versions[porto.ID]
	spoilt := func(spoil func(*graph.Memory)) []graph.Memory {
		changed := slices.Clone(versions)
		spoil(&changed[0])
		return changed
	}
	for _, versions := range [][]graph.Memory{
		nil,
		append(slices.Clone(versions), versions...),
		spoilt(func(v *graph.Memory) { v.ID = graph.NewID() }),
		spoilt(func(v *graph.Memory) { v.Version = 7 }),
		spoilt(func(v *graph.Memory) { v.Content = "" }),
		spoilt(func(v *graph.Memory) { v.Mentions = d.Memories[0].Mentions }),
	} {
		g.WantError(graph.ErrInvalid, func(w graph.Writer) error { return errorOf(graph.RestoreMemory(w, porto, versions)) })
	}
	g.WantError(graph.ErrNotFound, func(w graph.Writer) error { return errorOf(graph.RestoreLink(w, d.Links[0], g.Now)) })
	g.WantError(graph.ErrInvalid, func(w graph.Writer) error {
		return errorOf(graph.RestoreTurn(w, graph.Conversation{ID: "another"}, d.Turns[0]))
	})

	restore(g, d)
	stray := d.Relations[0]
	stray.ID, stray.Memory = graph.NewID(), graph.NewID()
	g.WantError(graph.ErrNotFound, func(w graph.Writer) error { return errorOf(graph.RestoreRelation(w, stray)) })
}

func TestDerivedIDIsStableAndKeepsItsOrder(t *testing.T) {
	a, b := "01jgfjjz00aaaaaaaaaaaaaaa1", "01jgfjjz00aaaaaaaaaaaaaaa2"
	copyA, copyB := graph.DeriveID(a, "ana"), graph.DeriveID(b, "ana")
	if !graph.ValidID(copyA) || copyA == a || copyA == graph.DeriveID(a, "ben") || copyA != graph.DeriveID(a, "ana") || copyA >= copyB {
		t.Errorf("%s and %s became %s and %s", a, b, copyA, copyB)
	}
}
