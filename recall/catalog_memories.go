package recall

import (
	"slices"
	"strings"
	"unique"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

type memoryEntry struct {
	id      string
	states  []state // one for each version, oldest first
	words   uint64  // the digest of the last version's words
	created instant
	usage
	first [1]state // where states starts out, since most have no more
}

// A state is what queries need of one version of a memory.
type state struct {
	*kind
	doc        doc
	importance float32
	confidence float32
	witness    unique.Handle[graph.Source] // as much of the source as tells two apart
	tags       []string
	entities   []*entityEntry

	since, said, lapses, due instant
	about, valid             interval
}

func (e *memoryEntry) current() *state { return &e.states[len(e.states)-1] }

// versionAt is the version that was on record at a time, or 0.
func (e *memoryEntry) versionAt(t instant) int {
	version := len(e.states)
	for version > 0 && e.states[version-1].since > t {
		version--
	}
	return version
}

// lifecycleAt mirrors [graph.Memory.LifecycleAt].
func (s *state) lifecycleAt(now instant) graph.Lifecycle {
	if s.lifecycle == graph.Active && s.lapses <= now {
		return graph.Expired
	}
	return s.lifecycle
}

// when is the time that a memory speaks of, or else the moment it was said.
func (s *state) when() interval {
	if s.about.empty() {
		return interval{s.said, s.said + 1}
	}
	return s.about
}

// wordsOf is all that keyword search reads of a memory.
func wordsOf(m graph.Memory) string {
	words := append([]string{m.Content}, m.Tags...)
	if title := strings.TrimSuffix(m.Title, "…"); !strings.HasPrefix(m.Content, title) && !strings.HasPrefix(strings.Join(strings.Fields(m.Content), " "), title) {
		words = append(words, m.Title)
	}
	return strings.Join(words, "\n")
}

func (c *catalog) putMemory(r graph.Reader, m graph.Memory) error {
	if e := c.memories[m.ID]; e != nil && m.Version <= len(e.states) {
		e.usage = usageOf(m)
		return nil
	}
	versions, err := graph.AllVersions(r, m)
	if err == nil {
		c.putVersions(versions)
	}
	return err
}

func (c *catalog) putVersions(versions []graph.Memory) {
	m := &versions[len(versions)-1]
	e := c.memories[m.ID]
	if e == nil {
		e = &append(c.entries.take(1), memoryEntry{id: c.ids.clone(m.ID), created: at(m.CreatedAt)})[0]
		c.memories[e.id], e.states = e, e.first[:0]
	}
	e.usage = usageOf(*m)
	for _, v := range versions[min(len(e.states), len(versions)):] {
		c.addState(e, v)
	}
	c.restricted.PutMemory(&c.sentences, versions)
	if delete(c.notes, e); audience.IsNote(*m) {
		c.notes[e] = audience.ReadNote(&c.sentences, *m)
	}
}

func (c *catalog) addState(e *memoryEntry, m graph.Memory) {
	s, words, about := stateOf(m), wordsOf(m), intervalOf(m.About)
	content := shortDigest(graph.Digest(m.Content))
	digest := content
	if words != m.Content {
		digest = shortDigest(graph.Digest(words))
	}
	if len(e.states) > 0 {
		c.kinds.of[e.current().doc] = 0
	}
	if len(e.states) > 0 && digest == e.words {
		if s.doc = e.current().doc; about == e.current().about {
			about = interval{}
		}
	} else {
		s.doc, e.words = c.memoryTexts.add(c.stems.Of(words), content), digest
		c.memoryOf, c.kinds.of = append(c.memoryOf, e), append(c.kinds.of, 0)
	}
	c.memoryTexts.setTimes(s.doc, s.said, about)
	var number kindNumber
	if s.kind, number = c.kinds.intern(s.kind); s.lifecycle == graph.Active && s.lapses == forever && !s.note {
		c.kinds.of[s.doc] = number
	}
	s.entities = c.mentioned.take(len(m.Mentions))
	for _, mention := range m.Mentions {
		if entity := c.entity(mention.Entity); !slices.Contains(s.entities, entity) {
			s.entities = append(s.entities, entity)
			entity.mentionedBy(e, s.doc)
		}
	}
	if slices.ContainsFunc(e.states, func(old state) bool { return old.doc == s.doc && !slices.Equal(old.entities, s.entities) }) {
		c.kinds.of[s.doc] = 0 // an entity may list the document, and no longer be mentioned
	}
	e.states = append(e.states, s)
	delete(c.standing, e)
	if s.lifecycle == graph.Active && (s.pinned || s.layer == graph.LayerIdentity || s.category == graph.CategoryError || s.due != never) {
		c.standing[e] = struct{}{}
	}
}

func stateOf(m graph.Memory) state {
	return state{
		witness: unique.Make(graph.Source{Kind: m.Source.Kind, Agent: m.Source.Agent, Conversation: m.Source.Conversation, Confirmed: m.Source.Confirmed}),
		kind: &kind{
			pinned: m.Pinned, sensitive: m.Sensitive, layer: m.Layer, category: m.Category, trace: m.Trace, lifecycle: m.Lifecycle,
			source: m.Source.Kind, project: m.Project, privateTo: m.PrivateTo,
			note: audience.IsNote(m),
		},
		importance: float32(m.Importance), confidence: float32(m.Confidence), tags: m.Tags,
		since: at(m.UpdatedAt), said: at(m.SaidAt), lapses: until(m.LapsesAt()), due: at(m.DueAt),
		about: intervalOf(m.About), valid: interval{at(m.ValidFrom), min(until(m.LapsesAt()), retiredAt(m))},
	}
}

// retiredAt ends a superseded memory's validity even if it is pinned.
func retiredAt(m graph.Memory) instant {
	if m.Lifecycle == graph.Active {
		return forever
	}
	return until(m.ValidTo)
}

func (c *catalog) dropMemory(id string) {
	e := c.memories[id]
	if e == nil {
		return
	}
	delete(c.memories, id)
	delete(c.standing, e)
	delete(c.notes, e)
	c.restricted.Drop(id)
	var mentioned []*entityEntry
	for _, s := range e.states {
		c.memoryTexts.remove(s.doc)
		c.memoryOf[s.doc], c.kinds.of[s.doc] = nil, 0
		for _, entity := range s.entities {
			if !slices.Contains(mentioned, entity) {
				mentioned = append(mentioned, entity)
				entity.memories--
			}
		}
	}
	*e = memoryEntry{} // its slab stays
}

// confidence counts the active memories that support a version.
func (c *catalog) confidence(e *memoryEntry, s *state, now instant) float64 {
	supporters := 0
	for _, l := range c.linksOf[e.id] {
		if l.Type == graph.Supports && l.To == e.id && c.active(l.From, now) && (l.Reason == "" || c.memories[l.From].current().witness.Value().Corroborates(s.witness.Value())) {
			supporters++
		}
	}
	return e.confidence(s, supporters, now)
}

func (c *catalog) active(id string, now instant) bool {
	e := c.memories[id]
	return e != nil && e.current().lifecycleAt(now) == graph.Active
}

func (s *state) mentions(family []*entityEntry) bool {
	return slices.ContainsFunc(s.entities, func(e *entityEntry) bool { return slices.Contains(family, e) })
}
