package learn

import (
	"cmp"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// classify fills in the category, layer and trace that the caller did not give.
func classify(d *graph.Draft, stated language.Statement) {
	if d.Category == "" && (!d.DueAt.IsZero() || d.Repeat != "") {
		d.Category = graph.CategoryReminder
	}
	d.Category = cmp.Or(d.Category, graph.Category(stated.Category))
	layer := graph.Layer(stated.Topic)
	if layer == graph.LayerFacts && slices.ContainsFunc(d.Names, func(n graph.Name) bool { return n.Type == "project" }) {
		layer = graph.LayerProjects
	}
	// Identity is in every context, so only a global fact gets in.
	if layer == graph.LayerIdentity && (d.Category != graph.CategoryFact || d.Project != "") {
		layer = graph.LayerFacts
	}
	d.Layer = cmp.Or(d.Layer, layer)
	d.Trace = cmp.Or(d.Trace, traceOf(*d, stated))
}

func traceOf(d graph.Draft, stated language.Statement) graph.Trace {
	switch {
	case d.Category == graph.CategoryReminder || d.Layer == graph.LayerGoals || d.About.From.After(d.SaidAt):
		return graph.Prospective
	case d.Category == graph.CategorySkill || d.Category == graph.CategoryError:
		return graph.Procedural
	case !d.About.IsZero() && d.Layer != graph.LayerIdentity || d.Layer == graph.LayerConversations:
		return graph.Episodic
	case len(d.Claims) > 0 && d.Layer == graph.LayerPeople || stated.Relational:
		return graph.Relational
	}
	return graph.Semantic
}
