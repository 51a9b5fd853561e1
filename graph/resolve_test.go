package graph_test

import (
	"fmt"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func TestNamesResolveToOneEntityOnlyWhenUnambiguous(t *testing.T) {
	found := func(typ string, names ...string) (list []graph.Name) {
		for _, name := range names {
			list = append(list, graph.Name{Name: name, Type: typ})
		}
		return list
	}
	given := func(name, typ string) graph.Name { return graph.Name{Name: name, Type: typ, Given: true} }
	store := graphtest.Open(t)
	for i, c := range []struct {
		names []graph.Name // each in a memory of its own
		want  string
	}{
		{found("person", "Sarah", "sarah chen", "Sarah Chen's"), "[person Sarah Chen]"},
		{found("person", "Sarah Chen’s", "Sarah", "Chen", "SARAH CHEN"), "[person Sarah Chen]"},
		{found("person", "Sarah", "Sarah Chen's"), "[person Sarah Chen]"},
		{found("person", "Sarah Chen", "Sarah Jones", "Sarah"), "[person Sarah Chen person Sarah Jones person Sarah]"},
		{found("person", "John Richardson", "Jane Richardson", "John"), "[person John Richardson person Jane Richardson]"},
		{found("person", "José", "Jose"), "[person José]"},
		{found("person", "Łukasz", "Łukasz Nowak"), "[person Łukasz Nowak]"},
		{found("person", "Soren", "Søren Dahl"), "[person Søren Dahl]"},
		{found("person", "Андрей", "Андрей Петров"), "[person Андрей Петров]"},
		{found("person", "Dr. Okafor", "Okafor"), "[person Dr. Okafor]"},
		{found("place", "Room 101", "Room 102", "Room"), "[place Room 101 place Room 102 place Room]"},
		{found("thing", "Q3 report", "Q4 report"), "[thing Q3 report thing Q4 report]"},
		{found("thing", "C", "C++", "C#", "c++"), "[thing C thing C++ thing C#]"},
		{found("org", "Acme", "Acme Inc.", "McDonald's"), "[org Acme Inc. org McDonald's]"},
		{append(found("app", "React"), found("place", "React")...), "[app React]"},
		{append(found("person", "Paris"), given("Paris", "place")), "[person Paris place Paris]"},
		{[]graph.Name{given("Atlas", ""), given("Atlas", "project"), given("thing:atlas", "")}, "[project Atlas]"},
		{[]graph.Name{given("person:sarah_chen", ""), person("Sarah Chen")}, "[person Sarah Chen]"},
		{found("thing", "?!"), "[]"},
	} {
		g := graphtest.On(t, store, fmt.Sprint("case ", i))
		for j, name := range c.names {
			g.Add(fmt.Sprint("Memory ", j), g.Now, name)
		}
		var got []string
		for _, e := range dumpOf(g).Entities {
			got = append(got, e.Type, e.Name)
		}
		want(t, fmt.Sprint(c.names), fmt.Sprint(got), c.want)
	}
}

func TestAmbiguousNameIsAConflict(t *testing.T) {
	g := graphtest.New(t)
	g.Add("They met", g.Now, person("John Richardson"), person("Jane Richardson"))
	want(t, "Jane", rootOf(g, "jane"), "person:jane_richardson")
	g.WantError(graph.ErrConflict, func(w graph.Writer) error { return errorOf(graph.FindEntity(w, "Richardson")) })
	g.WantError(graph.ErrNotFound, func(w graph.Writer) error { return errorOf(graph.FindEntity(w, "Joan")) })
}

func TestEntityNamedTwiceIsMentionedOnceAndStaysGiven(t *testing.T) {
	g := graphtest.New(t)
	m := g.Add("Sarah called", g.Now, person("Sarah"), graph.Name{Name: "Sarah Chen", Type: "person", Given: true}, person("Sarah"))
	want(t, "mentions", m.Mentions, []graph.Mention{{Entity: entity(g, "Sarah").ID, Name: "Sarah Chen", Given: true}})
}

func TestFoundNamesStopAtTheLimit(t *testing.T) {
	g := graphtest.New(t)
	var names []graph.Name
	for i := range graph.MaxListLength + 5 {
		names = append(names, graph.Name{Name: fmt.Sprint("Room ", i), Type: "place"})
	}
	want(t, "mentions", len(g.Add("Every room", g.Now, names...).Mentions), graph.MaxListLength)
}

func TestHandleIsStable(t *testing.T) {
	for _, name := range []string{"Sarah O'Hara's", "C++", "C#", "STRAẞE", "ΟΔΥΣΣΕΥΣ", "İstanbul", "ガギグ", "서울", "नमस्ते", "ﬁne ½"} {
		key := graph.NameKey(name)
		want(t, "the key of "+name+"'s key", graph.NameKey(key), key)
	}
}
