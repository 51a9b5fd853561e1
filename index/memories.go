package index

import (
	"slices"
	"strings"
	"unique"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
)

// A MemoryEntry is what queries need of a memory, in each of its versions.
type MemoryEntry struct {
	ID       string
	Versions []Version // one for each version, oldest first
	words    uint64    // the digest of the last version's words
	Created  graph.Instant
	Usage
	first [1]Version // initial backing array of Versions; most memories have only one
}

// A Version is what queries need of one version of a memory.
type Version struct {
	*Kind
	Doc        corpus.Doc
	Importance float32
	confidence float32
	Origin     unique.Handle[graph.Source] // as much of the source as tells two apart
	Tags       []string
	Entities   []*EntityEntry

	Updated, Said, Lapses, Due graph.Instant
	About, Valid               graph.Interval
}

// Current returns the latest version.
func (e *MemoryEntry) Current() *Version { return &e.Versions[len(e.Versions)-1] }

// versionAt is the version that was on record at a time, or 0.
func (e *MemoryEntry) versionAt(t graph.Instant) int {
	version := len(e.Versions)
	for version > 0 && e.Versions[version-1].Updated > t {
		version--
	}
	return version
}

// LifecycleAt mirrors [graph.Memory.LifecycleAt].
func (s *Version) LifecycleAt(now graph.Instant) graph.Lifecycle {
	if s.Lifecycle == graph.Active && s.Lapses <= now {
		return graph.Expired
	}
	return s.Lifecycle
}

// When is the time that a memory speaks of, or else the moment it was said.
func (s *Version) When() graph.Interval {
	if s.About.Empty() {
		return graph.Interval{From: s.Said, To: s.Said + 1}
	}
	return s.About
}

// wordsOf is all that keyword search reads of a memory.
func wordsOf(m graph.Memory) string {
	words := append([]string{m.Content}, m.Tags...)
	if title := strings.TrimSuffix(m.Title, "…"); !strings.HasPrefix(m.Content, title) && !strings.HasPrefix(strings.Join(strings.Fields(m.Content), " "), title) {
		words = append(words, m.Title)
	}
	return strings.Join(words, "\n")
}

func (c *Catalog) putMemory(r graph.Reader, m graph.Memory) error {
	if e := c.Memories[m.ID]; e != nil && m.Version == len(e.Versions) && !e.Current().hasMentions(m.Mentions) {
		c.dropMemory(m.ID) // a split changes them without a new version
	} else if e != nil && m.Version <= len(e.Versions) {
		e.Usage = UsageOf(m)
		return nil
	}
	versions, err := graph.AllVersions(r, m)
	if err == nil {
		c.putVersions(versions)
	}
	return err
}

func (c *Catalog) putVersions(versions []graph.Memory) {
	m := &versions[len(versions)-1]
	e := c.Memories[m.ID]
	if e == nil {
		e = &append(c.entries.take(1), MemoryEntry{ID: c.ids.clone(m.ID), Created: graph.At(m.CreatedAt)})[0]
		c.Memories[e.ID], e.Versions = e, e.first[:0]
	}
	e.Usage = UsageOf(*m)
	for _, v := range versions[min(len(e.Versions), len(versions)):] {
		c.addVersion(e, v)
	}
	c.Restricted.PutMemory(&c.tokenizer, versions)
	if delete(c.Notes, e); audience.IsNote(*m) {
		c.Notes[e] = audience.ReadNote(&c.tokenizer, *m)
	}
}

func (c *Catalog) addVersion(e *MemoryEntry, m graph.Memory) {
	s, words, about := VersionOf(m), wordsOf(m), graph.IntervalOf(m.About)
	content := corpus.ShortDigest(graph.Digest(m.Content))
	digest := content
	if words != m.Content {
		digest = corpus.ShortDigest(graph.Digest(words))
	}
	if len(e.Versions) > 0 {
		c.Kinds.Of[e.Current().Doc] = 0
	}
	if len(e.Versions) > 0 && digest == e.words {
		if s.Doc = e.Current().Doc; about == e.Current().About {
			about = graph.Interval{}
		}
	} else {
		s.Doc, e.words = c.MemoryTexts.Add(c.stems.Of(words), content), digest
		c.MemoryOf, c.Kinds.Of = append(c.MemoryOf, e), append(c.Kinds.Of, 0)
	}
	c.MemoryTexts.SetTimes(s.Doc, s.Said, about)
	var number kindNumber
	if s.Kind, number = c.Kinds.intern(s.Kind); s.Lifecycle == graph.Active && s.Lapses == graph.Forever && !s.note {
		c.Kinds.Of[s.Doc] = number
	}
	s.Entities = c.mentioned.take(len(m.Mentions))
	for _, mention := range m.Mentions {
		if entity := c.entity(mention.Entity); !slices.Contains(s.Entities, entity) {
			s.Entities = append(s.Entities, entity)
			entity.mentionedBy(e, s.Doc)
		}
	}
	if slices.ContainsFunc(e.Versions, func(old Version) bool { return old.Doc == s.Doc && !slices.Equal(old.Entities, s.Entities) }) {
		c.Kinds.Of[s.Doc] = 0 // an entity may list the document, and no longer be mentioned
	}
	e.Versions = append(e.Versions, s)
	delete(c.Unconditional, e)
	if s.Lifecycle == graph.Active && (s.Pinned || s.Layer == graph.LayerIdentity || s.Category == graph.CategoryError || s.Due != graph.Never) {
		c.Unconditional[e] = struct{}{}
	}
}

// VersionOf returns what queries need of a stored version, less its document and entities.
func VersionOf(m graph.Memory) Version {
	return Version{
		Origin: unique.Make(graph.Source{Kind: m.Source.Kind, Agent: m.Source.Agent, Conversation: m.Source.Conversation, Confirmed: m.Source.Confirmed}),
		Kind: &Kind{
			Pinned: m.Pinned, Sensitive: m.Sensitive, Layer: m.Layer, Category: m.Category, Trace: m.Trace, Lifecycle: m.Lifecycle,
			source: m.Source.Kind, Project: m.Project, PrivateTo: m.PrivateTo,
			note: audience.IsNote(m),
		},
		Importance: float32(m.Importance), confidence: float32(m.Confidence), Tags: m.Tags,
		Updated: graph.At(m.UpdatedAt), Said: graph.At(m.SaidAt), Lapses: graph.Until(m.LapsesAt()), Due: graph.At(m.DueAt),
		About: graph.IntervalOf(m.About), Valid: graph.Interval{From: graph.At(m.ValidFrom), To: min(graph.Until(m.LapsesAt()), retiredAt(m))},
	}
}

// retiredAt ends the validity of a superseded memory even if it is pinned, and of one that tells of the past.
func retiredAt(m graph.Memory) graph.Instant {
	if m.Lifecycle == graph.Active && !m.IsHistory() {
		return graph.Forever
	}
	return graph.Until(m.ValidTo)
}

func (c *Catalog) dropMemory(id string) {
	e := c.Memories[id]
	if e == nil {
		return
	}
	delete(c.Memories, id)
	delete(c.Unconditional, e)
	delete(c.Notes, e)
	c.Restricted.Drop(id)
	var mentioned []*EntityEntry
	for _, s := range e.Versions {
		c.MemoryTexts.Remove(s.Doc)
		c.MemoryOf[s.Doc], c.Kinds.Of[s.Doc] = nil, 0
		for _, entity := range s.Entities {
			if !slices.Contains(mentioned, entity) {
				mentioned = append(mentioned, entity)
				entity.Memories--
			}
		}
	}
	*e = MemoryEntry{} // its slab stays
}

// Confidence counts the active memories that support a version.
func (c *Catalog) Confidence(e *MemoryEntry, s *Version, now graph.Instant) float64 {
	supporters := 0
	for _, l := range c.LinksOf[e.ID] {
		if l.Type == graph.Supports && l.To == e.ID && c.active(l.From, now) && (l.Reason == "" || c.Memories[l.From].Current().Origin.Value().Corroborates(s.Origin.Value())) {
			supporters++
		}
	}
	return e.Confidence(s, supporters, now)
}

func (c *Catalog) active(id string, now graph.Instant) bool {
	e := c.Memories[id]
	return e != nil && e.Current().LifecycleAt(now) == graph.Active
}

func (s *Version) hasMentions(mentions []graph.Mention) bool {
	for _, mention := range mentions {
		if !slices.ContainsFunc(s.Entities, func(e *EntityEntry) bool { return e.ID == mention.Entity }) {
			return false
		}
	}
	return len(s.Entities) <= len(mentions)
}

func (s *Version) mentions(family []*EntityEntry) bool {
	return slices.ContainsFunc(s.Entities, func(e *EntityEntry) bool { return slices.Contains(family, e) })
}

// LoadVersion reads the version of a memory that a catalog chose. The snapshot
// may be newer than the catalog, and the memory edited or gone.
func LoadVersion(r graph.Reader, id string, version int) (graph.Memory, bool, error) {
	m, found, err := graph.Lookup(r.Memory(id))
	if !found || m.Version == version {
		return m, found, err
	}
	versions, err := r.Versions(id)
	if err != nil || version > len(versions) {
		return m, false, err
	}
	old := versions[version-1]
	old.Recall, old.RetoldAt = m.Recall, m.RetoldAt
	return old, true, nil
}

// A Pick is one version of a memory in a catalog.
type Pick struct {
	Entry  *MemoryEntry
	Number int
}

// Version returns the version that was picked.
func (p Pick) Version() *Version { return &p.Entry.Versions[p.Number-1] }

// Latest picks the latest version.
func (e *MemoryEntry) Latest() Pick { return Pick{e, len(e.Versions)} }
