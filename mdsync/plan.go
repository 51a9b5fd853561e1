package mdsync

import (
	"maps"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// A topic is an entity or a project that has a page.
type topic struct {
	*page
	title, kind string
	memories    []*entry
	links       map[string]map[*topic]bool // by label
}

func (t *topic) link(label string, to *topic) {
	if t == nil || to == nil || t == to {
		return
	}
	if t.links[label] == nil {
		t.links[label] = map[*topic]bool{}
	}
	t.links[label][to] = true
}

// plan decides what each page is to show, and its name.
func (p *pass) plan() {
	newTopic := func(key, title, kind string, plain bool) *topic {
		t := &topic{page: p.page(key), title: title, kind: kind, links: map[string]map[*topic]bool{}}
		t.name = p.names.choose(key, title, kind, plain)
		return t
	}
	contents := newTopic(p.key.page("contents"), "All pages", "wiki", true)
	projects := map[string]*topic{"": newTopic(p.key.page("project", ""), "Global memories", "wiki", true)}
	entities := map[string]*topic{}
	for _, e := range p.shownEntities() {
		entities[e.ID] = newTopic(p.key.page("entity", e.ID), e.Name, e.Type, true)
	}
	for _, e := range p.shown {
		if projects[e.Project] == nil {
			projects[e.Project] = newTopic(p.key.page("project", e.Project), e.Project, "project", false)
		}
		on := []*topic{projects[e.Project]}
		for _, mention := range e.Mentions {
			if t := entities[p.roots[mention.Entity].ID]; t != nil {
				on = once(on, t)
			}
		}
		for _, t := range on {
			t.memories = append(t.memories, e)
			for _, other := range on {
				if t != projects[""] && other != projects[""] {
					t.link("related", other)
				}
			}
		}
	}
	for _, r := range p.relations {
		if !r.Past && (r.Memory == "" || p.shows(p.memories[r.Memory])) {
			entities[p.roots[r.From].ID].link(r.Label, entities[p.roots[r.To].ID])
		}
	}
	all := slices.Concat(slices.Collect(maps.Values(projects)), slices.Collect(maps.Values(entities)))
	for _, t := range all {
		contents.link(t.kind, t)
	}
	for _, t := range append(all, contents) {
		t.parts = []part{{p.key.part("title"), "# " + inline(t.title), t.memories}}
		for _, label := range slices.Sorted(maps.Keys(t.links)) {
			var links []string
			for to := range t.links[label] {
				links = append(links, link(to.name))
			}
			slices.Sort(links)
			head := "**" + inline(strings.ReplaceAll(label, "_", " ")) + ":** " + strings.Join(links, ", ")
			t.parts = append(t.parts, part{key: p.key.part("links", label), head: head})
		}
	}
	p.planIndex(projects, contents)
}

// shownEntities are those that a memory on show names, and those that were created
// on their own and that no memory mentions.
func (p *pass) shownEntities() []graph.Entity {
	shown := map[string]bool{}
	for _, e := range p.memories {
		for _, mention := range e.Mentions {
			id := p.roots[mention.Entity].ID
			shown[id] = shown[id] || p.shows(e) && !mention.Implied
		}
	}
	return slices.DeleteFunc(slices.Clone(p.entities), func(e graph.Entity) bool {
		show, mentioned := shown[e.ID]
		return !show && (mentioned || !e.Kept)
	})
}
