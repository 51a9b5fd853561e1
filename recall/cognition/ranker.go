// Package cognition is the optional cognitive profile: emotion, attention, and the mechanisms that
// docs/ageing.md describes. It reaches a search through one [recall.RankingHook], and a write through
// [Profile.Encode]. With no profile set, neither does anything.
package cognition

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/internal/topk"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Profile applies each request's cognitive settings. It is safe for concurrent use.
type Profile struct {
	store  graph.Store
	index  *index.Index
	chance func() float64
}

// New returns a Profile. chance draws from 0 to 1, for involuntary recall.
func New(store graph.Store, x *index.Index, chance func() float64) *Profile {
	return &Profile{store, x, chance}
}

// A ranker is the [recall.Ranker] of one request. It notes what the mechanisms do.
type ranker struct {
	*index.Catalog
	*settings.Cognition
	WorkingMemory
	chance func() float64

	ranked  []rank.Hit
	others  []rank.Hit // related to the question, and not among its hits; nearest first
	effects []recall.Effect
}

// Ranker is a [recall.RankingHook].
func (pr *Profile) Ranker(c *index.Catalog, r graph.Reader, f settings.Frame, conversation string) (recall.Ranker, error) {
	if !f.Cognitive.On() {
		return nil, nil
	}
	working, err := ReadWorkingMemory(r, conversation)
	return &ranker{Catalog: c, Cognition: f.Cognitive, WorkingMemory: working, chance: pr.chance}, err
}

// nearMisses is how many more memories than were asked for a ranker weighs.
const nearMisses = 20

// Rank orders the memories that are relevant by the profile's weights.
func (m *ranker) Rank(q *rank.Question, s *index.Matcher, limit, _ int) []rank.Hit {
	hits, w := rank.Memories(m.Catalog, q, s, limit+nearMisses), m.Weights.Filled()
	for i, h := range hits {
		v, u := h.Version(), &h.Entry.Usage
		p := rank.CognitiveParts{
			Similarity: num.Round(*w.Similarity * min(1, float64(h.Evidence()-h.Activation))),
			Strength:   num.Round(*w.Strength * u.Strength(v, m.Cognition, s.Now)),
			Congruence: num.Round(*w.Congruence * max(0, u.Felt().Valence*m.Mood.Valence)),
			Recency:    num.Round(*w.Recency * float64(q.Recency(v.Said))),
			Activation: num.Round(*w.Activation * min(1, float64(h.Activation)/rank.SpreadDecay)),
			Importance: num.Round(*w.Importance * float64(v.Importance)),
		}
		hits[i].Cognitive, hits[i].Score = &p, float32(p.Similarity+p.Strength+p.Congruence+p.Recency+p.Activation+p.Importance)
	}
	slices.SortFunc(hits, rank.ByScore)
	kept := min(len(hits), limit)
	m.others = slices.Concat(hits[kept:], m.faint(q, s, hits))
	m.ranked = slices.Clone(hits[:kept])
	return hits[:kept:kept]
}

// faint returns the memories that bear on a question too little to be hits.
func (m *ranker) faint(q *rank.Question, s *index.Matcher, hits []rank.Hit) []rank.Hit {
	texts := m.MemoryTexts.Query(q.Vector, q.Baseline, q.Terms)
	bounds, done := texts.NewBounds()
	defer done()
	texts.AddKeywordBounds(bounds, rank.MemoryKeywords)
	best := topk.Top[rank.Hit]{Limit: nearMisses, Order: rank.ByScore}
	for d, bound := range texts.Best(corpus.Search{Bounds: bounds, Weight: rank.MemoryMeaning, Limit: len(hits) + nearMisses, Among: m.Candidates(s), Admit: m.Admitter(s)}) {
		if last, full := best.Last(); full && bound < last.Score {
			break
		}
		p, ok := m.PickOf(d, s)
		if ok && (bounds[d] > 0 || texts.Similarity(d) >= corpus.FaintlyRelated) && !slices.ContainsFunc(hits, func(h rank.Hit) bool { return h.Entry == p.Entry }) {
			best.Add(rank.Hit{Pick: p, Doc: d, Said: p.Version().Said, Confidence: 1, Strength: 1,
				Parts: rank.Parts{Meaning: rank.MemoryMeaning * texts.Similarity(d), Keywords: rank.MemoryKeywords * texts.BM25(d)}}.Scored())
		}
	}
	return best.Sorted()
}

// cosine is the cosine of two memories, or 0 if one has no vector.
func cosine(c *index.Catalog, a, b corpus.Doc) float32 {
	return c.MemoryTexts.Vectors.Between(int(a), int(b))
}
