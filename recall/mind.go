package recall

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A mind ranks for a cognitive profile, and notes what its mechanisms do. Without
// such a profile there is none, and nothing here runs.
type mind struct {
	*catalog
	*settings.Cognition
	WorkingMemory
	chance func() float64

	others  []hit // related to the question, and not among its hits; nearest first
	effects []Effect
}

// CognitiveParts are the weighted parts of a cognitive score, which is their sum.
type CognitiveParts struct {
	Similarity float64 `json:"similarity"`
	Strength   float64 `json:"strength"`
	Congruence float64 `json:"congruence"`
	Recency    float64 `json:"recency"`
	Activation float64 `json:"activation"`
	Importance float64 `json:"importance"`
}

func (x *Index) mindFor(c *catalog, r graph.Reader, f settings.Frame, conversation string) (*mind, error) {
	if !f.Cognitive.On() {
		return nil, nil
	}
	working, err := ReadWorkingMemory(r, conversation)
	return &mind{catalog: c, Cognition: f.Cognitive, WorkingMemory: working, chance: x.Chance}, err
}

// nearMisses is how many more memories than were asked for a mind weighs.
const nearMisses = 20

// rank orders the memories that are relevant by the profile's weights.
func (m *mind) rank(q *question, s *sieve, limit int) []hit {
	hits, w := m.rankMemories(q, s, limit+nearMisses), m.Weights.Filled()
	for i, h := range hits {
		v, u := h.state(), &h.entry.usage
		p := CognitiveParts{
			Similarity: rounded(*w.Similarity * min(1, float64(h.evidence()-h.activation))),
			Strength:   rounded(*w.Strength * u.strength(v, m.Cognition, s.now)),
			Congruence: rounded(*w.Congruence * max(0, u.Felt().Valence*m.Mood.Valence)),
			Recency:    rounded(*w.Recency * float64(q.recency(v.said))),
			Activation: rounded(*w.Activation * min(1, float64(h.activation)/spreadDecay)),
			Importance: rounded(*w.Importance * float64(v.importance)),
		}
		hits[i].cognitive, hits[i].score = &p, float32(p.Similarity+p.Strength+p.Congruence+p.Recency+p.Activation+p.Importance)
	}
	slices.SortFunc(hits, byScore)
	kept := min(len(hits), limit)
	m.others = slices.Concat(hits[kept:], m.faint(q, s, hits))
	return hits[:kept:kept]
}

// faint returns the memories that bear on a question too little to be hits.
func (m *mind) faint(q *question, s *sieve, hits []hit) []hit {
	texts := m.memoryTexts.probe(q.vector, q.baseline, q.terms)
	leads, done := texts.newLeads()
	defer done()
	texts.leadByKeywords(leads, memoryKeywords)
	best := top[hit]{limit: nearMisses, order: byScore}
	for d, bound := range texts.best(search{leads, memoryMeaning, len(hits) + nearMisses, m.among(s), m.admitting(s)}) {
		if last, full := best.last(); full && bound < last.score {
			break
		}
		p, ok := m.pickOf(d, s)
		if ok && (leads[d] > 0 || texts.meaning(d) >= faintlyRelated) && !slices.ContainsFunc(hits, func(h hit) bool { return h.entry == p.entry }) {
			best.add(hit{pick: p, doc: d, said: p.state().said, confidence: 1, strength: 1,
				parts: parts{meaning: memoryMeaning * texts.meaning(d), keywords: memoryKeywords * texts.keywords(d)}}.scored())
		}
	}
	return best.sorted()
}

// alike is the cosine of two memories, or 0 if one has no vector.
func (c *catalog) alike(a, b doc) float32 { return c.memoryTexts.vectors.Between(int(a), int(b)) }
