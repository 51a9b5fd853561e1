package mdsync

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
)

// A memory of more lines than this is the first to leave a full MEMORY.md.
const longMemory = 10

// planIndex gives MEMORY.md as many of the strongest memories as fit.
func (p *pass) planIndex(projects map[string]*topic, contents *topic) {
	pg := p.page(p.key.page("index"))
	ranked := p.ranked()
	partsFor := func(n int) []part {
		byProject := map[string][]*entry{"": nil}
		for _, e := range slices.SortedFunc(slices.Values(ranked[:n]), func(a, b *entry) int { return strings.Compare(a.ID, b.ID) }) {
			project := e.Project
			if p.frame.Project != graph.AllProjects {
				project = "" // one project needs no heading
			}
			byProject[project] = append(byProject[project], e)
		}
		parts := []part{{p.key.part("title"), "# Memory", byProject[""]}}
		for _, name := range slices.Sorted(maps.Keys(byProject))[1:] {
			parts = append(parts, part{p.key.part("project", name), "## " + link(projects[name].name), byProject[name]})
		}
		return append(parts, part{key: p.key.part("more"), head: "Add, edit or remove list items to change what is remembered. The wiki folder has more: " + link(contents.name)})
	}
	tooMany := sort.Search(min(len(ranked), p.request.MaxLines)+1, func(n int) bool {
		return len(p.key.render(pg.doc, partsFor(n)))+stampLines > p.request.MaxLines
	})
	if tooMany == 0 {
		p.notice(indexFile, 0, fmt.Sprintf("it is over %d lines with only what was written in it; shorten that, or allow more lines", p.request.MaxLines))
	}
	fit := max(0, tooMany-1)
	pg.name, pg.parts = indexFile, partsFor(fit)
	isListed := map[*entry]bool{}
	for _, e := range pg.listed() {
		isListed[e] = true
	}
	p.report.LeftOut = len(slices.DeleteFunc(ranked, func(e *entry) bool { return isListed[e] }))
}

// ranked puts pins first, then identity, then the rest by importance and strength.
// Strength is taken as of the last time that any was told or used, since by the clock
// the order would change with nothing else changing.
func (p *pass) ranked() []*entry {
	var latest time.Time
	for _, e := range p.shown {
		if touched := e.Touched(); touched.After(latest) && !touched.After(p.frame.Now) {
			latest = touched
		}
	}
	claims := make(map[*entry]float64, len(p.shown))
	for _, e := range p.shown {
		claims[e] = index.Retention(e.Memory, p.frame, latest) // at most 1.1
		switch {
		case strings.Count(e.Content, "\n") >= longMemory:
			claims[e] -= 2
		case e.Pinned:
			claims[e] += 4
		case e.Layer == graph.LayerIdentity:
			claims[e] += 2
		}
	}
	return slices.SortedFunc(slices.Values(p.shown), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(claims[b], claims[a]), strings.Compare(b.ID, a.ID))
	})
}
