package storetest

import (
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/hyphel-memory/hyphel/graph"
)

// The texts are few, so that they repeat. Their capitalised words are names.
func someText(t *rapid.T) string {
	return rapid.SampledFrom(list("Ada met Bo", "Bo left", "Cy likes tea", "Cy hired Di", "it rained", "Ada and Di ran", "tea is good")).Draw(t, "text")
}

func namesIn(text string) []string {
	return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == strings.ToLower(word) })
}

func readingOf(text string) (r graph.Reading) {
	for _, name := range namesIn(text) {
		r.Names = append(r.Names, graph.Name{Name: name, Type: "person"})
	}
	if len(r.Names) == 2 {
		r.Claims = list(graph.Claim{From: 0, To: 1, Label: "knows"})
	}
	return r
}

func (m *machine) add(t *rapid.T) {
	text, pinned := someText(t), rapid.Bool().Draw(t, "pinned")
	draft := graph.Draft{Reading: readingOf(text), Memory: graph.Memory{
		Content: text, Pinned: pinned, Source: graph.Source{Kind: graph.FromUser},
		Layer: graph.LayerFacts, Category: graph.CategoryFact, Trace: graph.Semantic,
	}}
	want := m.tell(text, pinned, hour(m.hours))
	var stored graph.Memory
	var created bool
	m.do(t, nil, func(w graph.Writer, now time.Time) (err error) {
		stored, created, err = graph.Add(w, draft, now)
		return err
	})
	if created != (want.id == "") || !created && stored.ID != want.id {
		t.Fatalf("Add gave %s, created = %t; the model has %q", stored.ID, created, want.id)
	}
	want.id = stored.ID
}

// revise edits a memory with what fn makes of it.
func (m *machine) revise(t *rapid.T, id string, reading *graph.Reading, fn func(graph.Reader, graph.Memory) (graph.Memory, error)) {
	m.do(t, nil, func(w graph.Writer, now time.Time) error {
		next, err := w.Memory(id)
		if err == nil {
			next, err = fn(w, next)
		}
		if err == nil {
			_, err = graph.Edit(w, next, reading, now)
		}
		return err
	})
}

func (m *machine) edit(t *rapid.T) {
	memory, text := pick(t, "memory", m.memories), someText(t)
	memory.change(func(s *modelState) { s.text = text })
	m.mention(memory)
	m.revise(t, memory.id, new(readingOf(text)), func(_ graph.Reader, next graph.Memory) (graph.Memory, error) {
		next.Content = text
		return next, nil
	})
}

func (m *machine) pin(t *rapid.T) {
	memory := pick(t, "memory", m.memories)
	memory.change(func(s *modelState) { s.pinned = !s.pinned })
	m.revise(t, memory.id, nil, func(_ graph.Reader, next graph.Memory) (graph.Memory, error) {
		next.Pinned = !next.Pinned
		return next, nil
	})
}

func (m *machine) move(t *rapid.T) {
	memory, to := pick(t, "memory", m.memories), graph.Archived
	if memory.state == graph.Archived {
		to = graph.Active
	}
	m.archiveOrRestore(memory)
	m.revise(t, memory.id, nil, func(r graph.Reader, next graph.Memory) (graph.Memory, error) {
		return graph.Transition(r, next, to, hour(m.hours))
	})
}

func (m *machine) remove(t *rapid.T) {
	memory := pick(t, "memory", m.memories)
	m.delete(memory)
	m.do(t, nil, func(w graph.Writer, now time.Time) error { return graph.Delete(w, memory.id, now) })
}

func (m *machine) connect(t *rapid.T) {
	if len(m.memories) < 2 {
		t.Skip("there is nothing to link")
	}
	from, to := pick(t, "start", m.memories), pick(t, "end", m.memories)
	kind := rapid.SampledFrom(list(graph.Supersedes, graph.Supersedes, graph.Contradicts, graph.Supports, graph.Elaborates)).Draw(t, "type")
	m.do(t, m.link(from, kind, to), func(w graph.Writer, now time.Time) error {
		_, _, err := graph.Connect(w, from.id, kind, to.id, now)
		return err
	})
}

// storedID returns the id that the store gave a link, or "" if it has none.
func (l *modelLink) storedID(r graph.Reader) string {
	links, _ := r.LinksOf(l.from.id) // using "" fails the test
	for _, stored := range links {
		if stored.Type == l.kind && stored.To == l.to.id {
			return stored.ID
		}
	}
	return ""
}

func (m *machine) disconnect(t *rapid.T) {
	l := pick(t, "link", m.links)
	m.unlink(l)
	m.do(t, nil, func(w graph.Writer, now time.Time) error { return graph.Disconnect(w, l.storedID(w), now) })
}

func (m *machine) settle(t *rapid.T) {
	l := pick(t, "link", m.links)
	sides := pick(t, "outcome", [][2]*modelMemory{{l.from, l.to}, {l.to, l.from}, {nil, nil}})
	keep := ""
	if sides[0] != nil {
		keep = sides[0].id
	}
	m.do(t, m.resolve(l, sides[0], sides[1]), func(w graph.Writer, now time.Time) error {
		return got(graph.ResolveConflict(w, l.storedID(w), keep, now)).err
	})
}
