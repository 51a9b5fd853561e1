package index

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/internal/topk"
)

// How neighbours are scored and cut off. docs/judge.md says what these were chosen on.
const (
	// What a text's own words and its cues add to meaning. One cue of several is a full hint.
	ownWords, cueWords, mostCues = 0.5, 2, 0.25

	// So many are taken from all memories or proposals, and so many more from those with the same subject.
	nearest, nearestOfSubject = 3, 2
	// And so many from those that give its subject the same attribute.
	nearestRivals = 2
	// The least score starts at near, and rises with the number of texts, as the nearest by chance does.
	near, nearPerTenfold, mostForSubject = 0.15, 0.145, 0.42
	// An entity with more memories than this is no help in finding one.
	mostOfSubject = 1000
)

// A Neighbour is a memory, or a proposal that waits, on which another statement may bear.
type Neighbour struct {
	ID    string
	Waits bool
	// Meaning says how alike the two are, from 0 to 1. It is -1 without their vectors.
	Meaning float32
	// Among is how many memories, or proposals, it was chosen from.
	Among int
	score float32
}

// A Statement is a text whose neighbours are wanted.
type Statement struct {
	// Memory need not be stored.
	graph.Memory
	// Cues are more words to search by, for its attribute.
	Cues string
	// OfOwner is set if it may be about the owner.
	OfOwner bool
	// Relations are those that it states, if it is not stored.
	Relations []graph.StatedRelation
}

// A nearness scores the texts of one corpus against a statement.
type nearness struct{ texts, cued *corpus.Query }

func (n nearness) least() float32 {
	return near + nearPerTenfold*float32(math.Log10(max(1, float64(n.texts.Live)/10)))
}

func (n nearness) hasMeaning(d corpus.Doc) bool {
	return n.texts.Vector != nil && n.texts.Docs[d].Embedded
}

func (n nearness) meaning(d corpus.Doc) float32 {
	if !n.hasMeaning(d) {
		return -1
	}
	return n.texts.Similarity(d)
}

func (n nearness) of(d corpus.Doc) float32 {
	score := n.texts.Similarity(d) + ownWords*n.texts.BM25(d) + min(cueWords*n.cued.BM25(d), mostCues)
	if score > 0 && !n.hasMeaning(d) {
		score += n.least() // with no meaning to go by, any shared word makes a neighbour
	}
	return score
}

// best returns the nearest of the documents that admit lets through and idOf names.
func (n nearness) best(admit func(corpus.Doc) bool, idOf func(corpus.Doc) string) []Neighbour {
	bounds, done := n.texts.NewBounds()
	defer done()
	n.cued.AddKeywordBounds(bounds, cueWords)
	for _, term := range n.cued.Terms {
		for _, p := range term.Postings {
			bounds[p.Doc] = min(bounds[p.Doc], corpus.Quantize(mostCues))
		}
	}
	n.texts.AddKeywordBounds(bounds, ownWords)
	best := topk.Top[Neighbour]{Limit: nearest, Order: nearerFirst}
	for d, bound := range n.texts.Best(corpus.Search{Bounds: bounds, Weight: 1, Limit: nearest + 1, Admit: admit}) {
		if last, full := best.Last(); full && bound < last.score {
			break
		}
		if score := n.of(d); score >= n.least() && admit(d) && idOf(d) != "" {
			best.Add(Neighbour{ID: idOf(d), Meaning: n.meaning(d), Among: n.texts.Live, score: score})
		}
	}
	return best.Sorted()
}

func nearerFirst(a, b Neighbour) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.ID, a.ID))
}

// Neighbours returns the memories and the proposals that are nearest to a statement, by meaning, by
// its words and by its cues. The nearest memories with its subject are among them however many others
// are nearer. A memory is active, or was true when the statement began.
func (x *Index) Neighbours(ctx context.Context, user string, s Statement) (found []Neighbour, err error) {
	vector, baseline := x.Vectors.vectorOf(ctx, user, s.Memory)
	own, cues := terms.Asked(s.Content), terms.Asked(s.Cues)
	in := func(texts *corpus.Corpus) nearness {
		return nearness{texts.Query(vector, baseline, own), texts.Query(nil, 0, cues)}
	}
	err = x.Read(ctx, user, func(c *Catalog, _ graph.Reader) error {
		found = c.nearMemories(s, in(&c.MemoryTexts))
		if c.ProposalTexts.Live > 0 {
			found = append(found, c.nearProposals(s, in(&c.ProposalTexts))...)
		}
		return nil
	})
	return found, err
}

// meet reports whether some reader sees both of two projects' records.
func meet(a, b string) bool { return a == b || a == "" || b == "" }

func (c *Catalog) nearMemories(s Statement, n nearness) []Neighbour {
	admit := c.Kinds.byKind(func(d corpus.Doc) bool {
		if c.MemoryOf[d] == nil {
			return false
		}
		v := c.MemoryOf[d].Current()
		holds := v.LifecycleAt(graph.At(s.UpdatedAt)) == graph.Active || v.Lifecycle != graph.Archived && v.Valid.Holds(graph.At(s.ValidFrom))
		inReach := meet(v.Project, s.Project) || v.Layer.IsPersonal() || s.OfOwner && v.Layer == graph.LayerFacts && v.Category == graph.CategoryFact
		return holds && v.Doc == d && inReach && v.PrivateTo == s.PrivateTo && !v.note
	})
	found := n.best(admit, func(d corpus.Doc) string { return unless(s.ID, c.MemoryOf[d].ID) })
	best, seen := topk.Top[Neighbour]{Limit: nearestOfSubject, Order: nearerFirst}, map[corpus.Doc]bool{}
	for _, d := range c.withSubjectOf(s) {
		if seen[d] || !admit(d) {
			continue
		}
		seen[d] = true
		id := c.MemoryOf[d].ID
		if score := n.of(d); (score >= min(n.least(), mostForSubject) || !n.hasMeaning(d)) && id != s.ID && !slices.ContainsFunc(found, func(other Neighbour) bool { return other.ID == id }) {
			best.Add(Neighbour{ID: id, Meaning: n.meaning(d), Among: n.texts.Live, score: score})
		}
	}
	found = append(found, best.Sorted()...)
	return append(found, n.rivals(c.rivalsOf(s), found, func(id string) corpus.Doc {
		if e := c.Memories[id]; e != nil && id != s.ID && admit(e.Current().Doc) {
			return e.Current().Doc
		}
		return corpus.NoDoc
	})...)
}

// rivals returns the nearest of some texts that were not found already, however far they are. docOf
// gives [corpus.NoDoc] for one that does not count.
func (n nearness) rivals(ids []string, found []Neighbour, docOf func(string) corpus.Doc) []Neighbour {
	best := topk.Top[Neighbour]{Limit: nearestRivals, Order: nearerFirst}
	for _, id := range ids {
		if d := docOf(id); d != corpus.NoDoc && !slices.ContainsFunc(found, func(other Neighbour) bool { return other.ID == id }) {
			best.Add(Neighbour{ID: id, Meaning: n.meaning(d), Among: len(ids), score: n.of(d)})
		}
	}
	return best.Sorted()
}

// withSubjectOf returns the memories that mention an entity that a statement names, and if it is
// about the owner, identity.
func (c *Catalog) withSubjectOf(s Statement) (docs []corpus.Doc) {
	for _, root := range c.EntitiesIn(strings.Fields(graph.NameKey(s.Content))) {
		for _, e := range root.Family() {
			if len(e.Docs) <= mostOfSubject {
				docs = append(docs, e.Docs...)
			}
		}
	}
	if s.OfOwner {
		for e := range c.Unconditional {
			if v := e.Current(); v.Layer == graph.LayerIdentity {
				docs = append(docs, v.Doc)
			}
		}
	}
	return docs
}

func (c *Catalog) nearProposals(s Statement, n nearness) []Neighbour {
	admit := func(d corpus.Doc) bool {
		p := &c.ProposalOf[d]
		return p.Turn != "" && p.Turn != s.Source.Turn && p.Quoting != graph.Unquoted && meet(p.Project, s.Project)
	}
	found := n.best(admit, func(d corpus.Doc) string { return unless(s.ID, c.ProposalOf[d].ID) })
	found = append(found, n.rivals(c.rivalsOf(s), found, func(id string) corpus.Doc {
		if d, waits := c.Proposals[id]; waits && id != s.ID && admit(d) {
			return d
		}
		return corpus.NoDoc
	})...)
	for i := range found {
		found[i].Waits = true
	}
	return found
}

// unless returns id, or nothing if it is own.
func unless(own, id string) string {
	if id == own {
		return ""
	}
	return id
}
