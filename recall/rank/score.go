package rank

import (
	"cmp"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/num"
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
	Activation float64 `json:"activation" jsonschema_description:"From better hits, over links and shared entities, or from the relations that the query goes through."`
	Rerank     float64 `json:"rerank" jsonschema_description:"From the reranker, in a deep recall."`
	Prior      float64 `json:"prior" jsonschema_description:"A memory's importance, or how much a turn states."`

	Confidence float64 `json:"confidence_factor"`
	Strength   float64 `json:"strength_factor"`

	Signals map[string]float64 `json:"signals,omitempty" jsonschema_description:"For a turn, the same parts in more detail, less recency."`

	Cognitive *CognitiveParts `json:"cognitive,omitempty" jsonschema_description:"Under a cognitive profile, the score is the sum of these instead."`
}

// Parts are the weighted parts of a score.
type Parts struct{ Meaning, Keywords, entities, time, recency, context, Activation, rerank, Prior float32 }

// Evidence is the part of a score that depends on the question.
func (p Parts) Evidence() float32 {
	return p.Meaning + p.Keywords + p.entities + p.time + p.context + p.Activation + p.rerank
}

// A Hit is a memory if it has a pick, and otherwise a turn.
type Hit struct {
	index.Pick
	Doc corpus.Doc
	Parts
	Confidence, Strength, Score float32
	Said                        graph.Instant

	Signals     *signals // a turn's
	Cognitive   *CognitiveParts
	Involuntary bool
}

// Scored returns the hit with its score computed from its parts.
func (h Hit) Scored() Hit {
	h.Score = (h.Evidence() + h.recency + h.Prior) * h.Confidence * h.Strength
	return h
}

// Explain returns the parts of the score.
func (h Hit) Explain() *Explanation {
	return &Explanation{
		num.Round(h.Meaning), num.Round(h.Keywords), num.Round(h.entities), num.Round(h.time), num.Round(h.recency), num.Round(h.context),
		num.Round(h.Activation), num.Round(h.rerank), num.Round(h.Prior), num.Round(h.Confidence), num.Round(h.Strength), h.Signals.named(), h.Cognitive,
	}
}

// ByScore orders hits best first, and equal ones newest first.
func ByScore(a, b Hit) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Or(cmp.Compare(b.Said, a.Said), cmp.Compare(b.Doc, a.Doc))
}

// withoutWeakHits drops the hits that have less than a share of the best
// one's evidence.
func withoutWeakHits(hits []Hit, share float32) []Hit {
	var best float32
	for _, h := range hits {
		best = max(best, h.Evidence())
	}
	return slices.DeleteFunc(hits, func(h Hit) bool { return h.Evidence() < share*best })
}

// lowestLogit is about what the reranker gives a text that has nothing to do with a question.
const lowestLogit = -11.5

// TurnPool is how many of the best turns are ranked in full, and read by the reranker.
const TurnPool = 50

// Logits are the reranker's scores, by the id of a memory or a turn.
type Logits map[string]float32

// above says how far a record is above the lowest, or 0 if it was not read.
func (l Logits) above(id string) float32 {
	if logit, read := l[id]; read {
		return max(0, logit-lowestLogit)
	}
	return 0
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
