package storetest

import (
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// A model is the graph as the manual describes it, in plain lists, with none of
// package graph's rules. Its clock only moves forward, and its names are never
// ambiguous. A method that returns an error gives the kind that is due.
type model struct {
	memories []*modelMemory
	links    []*modelLink
	entities map[string]*modelEntity // by the name that texts use
	turns    []modelTurn
}

type modelMemory struct {
	id      string
	version int
	from    time.Time
	named   []string // in any version
	modelState
}

// A modelState is what a new version is made for.
type modelState struct {
	text   string
	pinned bool
	state  graph.Lifecycle
	until  time.Time
}

type modelLink struct {
	kind     graph.LinkType
	from, to *modelMemory
	resolved bool
}

type modelEntity struct {
	name string
	into *modelEntity
}

type modelTurn struct {
	id, conversation string
	position         int
}

func (m *modelMemory) change(fn func(*modelState)) {
	before := m.modelState
	if fn(&m.modelState); m.modelState != before {
		m.version++
	}
}

// tell returns the memory that holds a text, which has no id yet if it is new.
func (g *model) tell(text string, pinned bool, now time.Time) *modelMemory {
	for _, m := range g.memories {
		if m.text == text && m.state == graph.Active {
			m.change(func(s *modelState) { s.pinned = s.pinned || pinned })
			return m
		}
	}
	m := &modelMemory{version: 1, from: now, modelState: modelState{text: text, pinned: pinned, state: graph.Active}}
	g.memories = append(g.memories, m)
	g.mention(m)
	return m
}

func (g *model) mention(m *modelMemory) {
	for _, name := range namesIn(m.text) {
		m.named = append(m.named, name)
		if g.entities[name] == nil {
			g.entities[name] = &modelEntity{name: name}
		}
	}
}

func (g *model) successors(m *modelMemory) (newer []*modelMemory) {
	for _, l := range g.links {
		if l.kind == graph.Supersedes && l.to == m {
			newer = append(newer, l.from)
		}
	}
	return newer
}

func (g *model) replaced(old, by *modelMemory) bool {
	return slices.ContainsFunc(g.successors(old), func(m *modelMemory) bool { return m == by || g.replaced(m, by) })
}

// archiveOrRestore archives a memory, or brings back one that is archived.
func (g *model) archiveOrRestore(m *modelMemory) {
	m.change(func(s *modelState) {
		switch {
		case s.state != graph.Archived:
			s.state = graph.Archived
		case len(g.successors(m)) > 0:
			s.state = graph.Superseded
		default:
			s.state, s.until = graph.Active, time.Time{}
		}
	})
}

// retire ends a memory when its first successor began, or restores it if it
// has none.
func (g *model) retire(m *modelMemory) {
	m.change(func(s *modelState) {
		state, until := graph.Active, time.Time{}
		if newer := g.successors(m); len(newer) > 0 {
			first := slices.MinFunc(newer, func(a, b *modelMemory) int { return a.from.Compare(b.from) })
			state, until = graph.Superseded, slices.MaxFunc(list(first.from, m.from), time.Time.Compare)
		}
		if s.until = until; s.state != graph.Archived {
			s.state = state
		}
	})
}

func (g *model) linked(from *modelMemory, kind graph.LinkType, to *modelMemory) bool {
	return slices.ContainsFunc(g.links, func(l *modelLink) bool {
		return l.kind == kind && (l.from == from && l.to == to || kind == graph.Contradicts && l.from == to && l.to == from)
	})
}

func (g *model) link(from *modelMemory, kind graph.LinkType, to *modelMemory) error {
	switch {
	case from == to:
		return graph.ErrInvalid
	case g.linked(from, kind, to):
		return nil
	case kind == graph.Supersedes && g.replaced(from, to):
		return graph.ErrConflict
	}
	g.links = append(g.links, &modelLink{kind: kind, from: from, to: to})
	if kind == graph.Supersedes {
		from.change(func(s *modelState) { s.pinned = s.pinned || to.pinned })
		g.retire(to)
	}
	return nil
}

func (g *model) unlink(gone *modelLink) {
	g.links = slices.DeleteFunc(g.links, func(l *modelLink) bool { return l == gone })
	if gone.kind == graph.Supersedes {
		g.retire(gone.to)
	}
}

func (g *model) resolve(l *modelLink, keep, drop *modelMemory) error {
	if l.kind != graph.Contradicts {
		return graph.ErrInvalid
	}
	if keep != nil {
		if err := g.link(keep, graph.Supersedes, drop); err != nil {
			return err
		}
	}
	l.resolved = true
	return nil
}

func (g *model) delete(gone *modelMemory) {
	for _, old := range g.memories {
		for _, newer := range g.successors(gone) {
			if g.linked(gone, graph.Supersedes, old) && !g.linked(newer, graph.Supersedes, old) {
				g.links = append(g.links, &modelLink{kind: graph.Supersedes, from: newer, to: old})
			}
		}
	}
	g.links = slices.DeleteFunc(g.links, func(l *modelLink) bool { return l.from == gone || l.to == gone })
	g.memories = slices.DeleteFunc(g.memories, func(m *modelMemory) bool { return m == gone })
	g.dropOrphans()
}

func (e *modelEntity) root() *modelEntity {
	for e.into != nil {
		e = e.into
	}
	return e
}

func (g *model) merge(e, into *modelEntity) error {
	if e.root() == into.root() {
		return graph.ErrConflict
	}
	e.root().into = into.root()
	return nil
}

func (g *model) unmerge(e *modelEntity) error {
	if e.into == nil {
		return graph.ErrConflict
	}
	e.into = nil
	g.dropOrphans()
	return nil
}

func (g *model) dropOrphans() {
	needed := map[*modelEntity]bool{}
	for _, m := range g.memories {
		for _, name := range m.named {
			needed[g.entities[name].root()] = true
		}
	}
	for name, e := range g.entities {
		if !needed[e.root()] {
			delete(g.entities, name)
		}
	}
}
