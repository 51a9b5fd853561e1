package graph_test

import (
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

// relating is a draft that states a relation between two people.
func relating(from, label, to string) graph.Draft {
	d := graphtest.Draft(from+" "+label+" "+to, person(from), person(to))
	d.Claims = []graph.Claim{{From: 0, To: 1, Label: label}}
	return d
}

func TestHandlesResolveAfterARenameAndAMerge(t *testing.T) {
	g := graphtest.New(t)
	g.Add("Bob met Robert Kim", g.Now, person("Bob"), person("Robert Kim"))

	g.Update(editingEntity(g, "Robert Kim", graph.EntityEdit{Name: "Rob Kim"}))
	g.Update(merging(g, "Bob", "Rob Kim"))

	for _, ref := range []string{"person:bob", "person:robert_kim", "person:rob_kim", "Robert Kim", "Kim"} {
		want(t, ref, rootOf(g, ref), "person:rob_kim")
	}
	g.Add("Robert Kim left", g.Now, person("Robert Kim"))
	wantHandles(t, g, "person:bob", "person:rob_kim")
}

func TestMergeAndItsUndoRestoreTheGraph(t *testing.T) {
	g := graphtest.New(t)
	g.AddDraft(relating("John Richardson", "manages", "Ines"))
	g.AddDraft(relating("Jane Richardson", "hired", "John Richardson"))
	before := dumpOf(g)

	g.Update(merging(g, "John", "Jane"))
	want(t, "John", rootOf(g, "John"), "person:jane_richardson")
	g.WantError(graph.ErrConflict, merging(g, "Jane", "John"))
	g.WantError(graph.ErrConflict, unmerging(g, "Jane"))
	g.Update(unmerging(g, "John"))

	want(t, "the graph", dumpOf(g), before)
}

func TestRenameCannotTakeAnotherHandleAndTextCannotUndoIt(t *testing.T) {
	g := graphtest.New(t)
	g.Add("Ines met Sam", g.Now, person("Ines"), person("Sam"))
	g.WantError(graph.ErrConflict, editingEntity(g, "Sam", graph.EntityEdit{Name: "INES"}))
	g.WantError(graph.ErrInvalid, editingEntity(g, "Sam", graph.EntityEdit{Type: "Two Words"}))

	g.Update(editingEntity(g, "Sam", graph.EntityEdit{Name: "sammy", Aliases: &[]string{"The Boss", "the boss"}}))
	g.Add("Sammy is the boss", g.Now, person("Sammy"), person("the boss"))

	sam := entity(g, "Sam")
	want(t, "names", append(sam.Aliases, sam.Name), []string{"The Boss", "Sam", "sammy"})
	wantHandles(t, g, "person:ines", "person:sammy")
}

func TestEntityGoesWithItsLastMemory(t *testing.T) {
	g := graphtest.New(t)
	hired, left := g.AddDraft(relating("Ines", "hired", "Sam")), g.Add("Ines left", g.Now, person("Ines"))
	g.Update(func(w graph.Writer) error { return errorOf(graph.Keep(w, person("Kept"), g.Now)) })
	kept := g.Add("Kept called", g.Now, person("Kept"))
	ines := entity(g, "Ines")
	g.WantError(graph.ErrConflict, func(w graph.Writer) error { return graph.DeleteEntity(w, ines) })

	g.Delete(hired)
	wantHandles(t, g, "person:ines", "person:kept")
	want(t, "relations", dumpOf(g).Relations, nil)

	g.Delete(left)
	g.Delete(kept)
	alone := entity(g, "Kept")
	g.Update(func(w graph.Writer) error { return graph.DeleteEntity(w, alone) })
	wantHandles(t, g)
}

func TestEditReplacesRelationsButEarlierVersionsKeepTheirEntities(t *testing.T) {
	g := graphtest.New(t)
	m, next := g.AddDraft(relating("Ines", "hired", "Sam")), relating("Ines", "met", "Tom")
	m.Content = next.Content
	g.Update(editing(g, m, &next.Reading))

	if relations := dumpOf(g).Relations; len(relations) != 1 || relations[0].Label != "met" {
		t.Errorf("relations = %+v", relations)
	}
	wantHandles(t, g, "person:ines", "person:sam", "person:tom")
	g.Delete(m)
	wantHandles(t, g)
}

func TestMergedEntitiesStandOrFallTogether(t *testing.T) {
	g := graphtest.New(t)
	bob, robert := g.Add("Bob called", g.Now, person("Bob")), g.Add("Robert left", g.Now, person("Robert"))
	g.Update(merging(g, "Bob", "Robert"))

	g.Delete(robert)
	want(t, "Bob", rootOf(g, "Bob"), "person:robert")
	g.Delete(bob)
	wantHandles(t, g)
}

func TestUnmergeDropsTheSideThatNoMemoryMentions(t *testing.T) {
	store := graphtest.Open(t)
	for gone, left := range map[string]string{"Bob": "person:robert", "Robert": "person:bob"} {
		g := graphtest.On(t, store, gone)
		memories := map[string]graph.Memory{"Bob": g.Add("Bob called", g.Now, person("Bob")), "Robert": g.Add("Robert left", g.Now, person("Robert"))}
		g.Update(merging(g, "Bob", "Robert"))
		g.Delete(memories[gone])

		g.Update(unmerging(g, "Bob"))
		wantHandles(t, g, left)
	}
}

func TestSurnameGoesWithTheOnlyMemoryThatHadIt(t *testing.T) {
	g := graphtest.New(t)
	g.Add("Sarah called", in(time.January), person("Sarah"))
	full := g.Add("Sarah Chen left", in(time.June), person("Sarah Chen"))
	wantHandles(t, g, "person:sarah_chen")

	g.Delete(full)
	wantHandles(t, g, "person:sarah")
	g.WantError(graph.ErrNotFound, func(w graph.Writer) error { return errorOf(graph.FindEntity(w, "person:sarah_chen")) })
}

// A Sarah who loses her surname may meet another plain Sarah. One handle has to
// go on standing for one entity.
func TestTwoRecordsWithOneHandleStayMergedUntilOneIsRenamed(t *testing.T) {
	store := graphtest.Open(t)
	for user, root := range map[string]string{"alone": "person:sarah", "merged": "person:boss"} {
		g := graphtest.On(t, store, user)
		full := g.Add("Sarah Chen left", g.Now, person("Sarah Chen"))
		g.Add("Sarah called", g.Now, person("Sarah"))
		g.Add("Boss met Sarah Jones", g.Now, person("Boss"), person("Sarah Jones"))
		g.Add("Which Sarah?", g.Now, person("Sarah"))
		twin := entity(g, "Sarah Chen").ID
		if user == "merged" {
			g.Update(merging(g, twin, "Boss"))
		}

		g.Delete(full)
		want(t, "Sarah", rootOf(g, "person:sarah"), root)
		if user == "merged" {
			twin = g.Add("Which Sarah?", g.Now).Mentions[0].Entity
		}
		g.WantError(graph.ErrConflict, unmerging(g, twin))
		g.Update(editingEntity(g, twin, graph.EntityEdit{Aliases: &[]string{"Sal"}}))
		g.Update(editingEntity(g, twin, graph.EntityEdit{Name: "Sarah C"}))
		g.Update(unmerging(g, twin))
	}
}

func TestRelationJoinsTwoEntitiesThatExistOnce(t *testing.T) {
	g := graphtest.New(t)
	g.Add("Ines and Sam", g.Now, person("Ines"), person("Sam"))
	ines, sam := entity(g, "Ines").ID, entity(g, "Sam").ID
	relate := func(label, to string) func(graph.Writer) error {
		return func(w graph.Writer) error {
			_, _, err := graph.Relate(w, graph.Relation{From: ines, Label: label, To: to}, g.Now)
			return err
		}
	}
	g.Update(relate("mentors", sam))
	g.Update(relate(" mentors ", sam))
	g.WantError(graph.ErrInvalid, relate("mentors", ines))
	g.WantError(graph.ErrNotFound, relate("mentors", graph.NewID()))
	want(t, "relations", len(dumpOf(g).Relations), 1)
}
