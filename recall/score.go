package recall

import (
	"cmp"
	"math"
	"slices"
)

// An Explanation gives the parts of a score, which is their sum times the two
// factors.
type Explanation struct {
	Meaning    float64 `json:"meaning"`
	Keywords   float64 `json:"keywords"`
	Entities   float64 `json:"entities" jsonschema_description:"The query names an entity of the memory, or the speaker of the turn."`
	Time       float64 `json:"time"`
	Recency    float64 `json:"recency"`
	Context    float64 `json:"context" jsonschema_description:"From the turns around it, or from a memory that it elaborates."`
	Activation float64 `json:"activation" jsonschema_description:"From better hits, over links and shared entities."`
	Rerank     float64 `json:"rerank" jsonschema_description:"From the reranker, in a deep recall."`
	Prior      float64 `json:"prior" jsonschema_description:"A memory's importance, or how much a turn states."`

	Confidence float64 `json:"confidence_factor"`
	Strength   float64 `json:"strength_factor"`

	Signals map[string]float64 `json:"signals,omitempty" jsonschema_description:"For a turn, the same parts in more detail, less recency."`

	Cognitive *CognitiveParts `json:"cognitive,omitempty" jsonschema_description:"Under a cognitive profile, the score is the sum of these instead."`
}

type parts struct{ meaning, keywords, entities, time, recency, context, activation, rerank, prior float32 }

// evidence is the part of a score that depends on the question.
func (p parts) evidence() float32 {
	return p.meaning + p.keywords + p.entities + p.time + p.context + p.activation + p.rerank
}

// A hit is a memory if it has a pick, and otherwise a turn.
type hit struct {
	pick
	doc doc
	parts
	confidence, strength, score float32
	said                        instant

	signals     *signals // a turn's
	turn        *Result  // what the reader is shown of it
	cognitive   *CognitiveParts
	involuntary bool
}

func (h hit) scored() hit {
	h.score = (h.evidence() + h.recency + h.prior) * h.confidence * h.strength
	return h
}

func (h hit) explain() *Explanation {
	return &Explanation{
		rounded(h.meaning), rounded(h.keywords), rounded(h.entities), rounded(h.time), rounded(h.recency), rounded(h.context),
		rounded(h.activation), rounded(h.rerank), rounded(h.prior), rounded(h.confidence), rounded(h.strength), h.signals.named(), h.cognitive,
	}
}

func byScore(a, b hit) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(cmp.Compare(b.said, a.said), cmp.Compare(b.doc, a.doc))
}

// Meaning is on a scale where unrelated texts have 0 and the same text has 1.
const (
	// related makes a text relevant by its meaning alone. In testdata/facts.txt the
	// weakest answers have 0.22, and unrelated pairs reach 0.21.
	related = 0.2
	// A text that shares only a small part of the query's keywords needs this
	// much, since the shared word may be used in another sense.
	faintlyRelated = 0.12
	enoughKeywords = 0.55
)

// relevant says whether a text bears on a question's topic at all.
func (p *probe) relevant(d doc, meaning, keywords float32) bool {
	return meaning >= related || keywords >= enoughKeywords || keywords > 0 && (meaning >= faintlyRelated || p.vector == nil || !p.docs[d].embedded)
}

// convincing says whether a relevant memory is more so than the nearest would be by chance,
// which rises with their number. If none is, a question has no answer. Past the top of
// this, facts.txt in cmd/bench loses answers faster than noise.
func (p *probe) convincing(d doc, meaning, keywords float32) bool {
	beyond := min(0.09, 0.04*float32(math.Log(max(1, float64(p.live)/30))))
	return beyond == 0 || meaning >= related+beyond || keywords >= enoughKeywords || p.vector == nil || !p.docs[d].embedded ||
		keywords > 0 && meaning >= faintlyRelated+2*beyond
}

// withoutStragglers drops the hits that have less than a share of the best
// one's evidence.
func withoutStragglers(hits []hit, share float32) []hit {
	var best float32
	for _, h := range hits {
		best = max(best, h.evidence())
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return h.evidence() < share*best })
}
