package rank

import (
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/internal/topk"
)

const (
	turnRecency = 0.002
	// TurnTrust puts a memory ahead of a turn that says the same.
	TurnTrust  = 0.75
	turnCutoff = 0.2
	// poolCrowding is stronger than the signal, so that the reranker sees many conversations.
	poolCrowding = -0.045
)

// Turns returns the best turns that pass a matcher, best first.
func Turns(c *index.Catalog, q *Question, s *index.TurnMatcher, limit int) []Hit {
	ev, done := newTurnEvidence(c, q)
	defer done()
	score := func(d corpus.Doc, s *signals) Hit {
		h := Hit{Doc: d, Said: c.TurnOf[d].Said, Confidence: TurnTrust, Strength: 1, Parts: s.parts()}
		h.recency = q.recencyWeight(turnRecency) * q.Recency(h.Said)
		return h.Scored()
	}
	best := topk.Top[Hit]{Limit: 3 * max(limit, TurnPool), Order: ByScore}
	for d := range ev.candidates(s, max(limit, TurnPool)) {
		t := &c.TurnOf[d]
		candidate := ev.relevant(d) || ev.relevant(t.Before) || ev.relevant(t.After) || q.Timely(t.Said, t.About) || q.OnlySpeakers && slices.Contains(q.Speakers, t.Speaker)
		if candidate && s.Admits(d) {
			best.Add(score(d, new(ev.signalsOf(d))))
		}
	}
	hits := best.Sorted()
	if !q.ForQuotes { // which have a threshold of their own
		hits = withoutWeakHits(hits, turnCutoff)
	}
	better, weight := map[*index.Thread]int{}, crowding.Weight(q)*num.Bool(q.HasTopic())
	if q.Pooling {
		weight = poolCrowding
	}
	for i, h := range hits {
		s, th := ev.signalsOf(h.Doc), c.TurnOf[h.Doc].Thread
		s[crowding] = weight * float32(math.Log1p(float64(better[th])))
		better[th]++
		hits[i] = score(h.Doc, &s)
		hits[i].Signals = &s
	}
	slices.SortFunc(hits, ByScore)
	return hits[:min(len(hits), limit)]
}
