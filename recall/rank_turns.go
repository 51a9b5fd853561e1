package recall

import (
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

const (
	turnRecency = 0.002
	// turnTrust puts a memory ahead of a turn that says the same.
	turnTrust     = 0.75
	turnStraggler = 0.2
	// poolCrowding is stronger than the signal, so that the reranker sees many conversations.
	poolCrowding = -0.045
)

func (c *catalog) rankTurns(q *question, s *turnSieve, limit int) []hit {
	ev, done := c.turnEvidence(q)
	defer done()
	score := func(d doc, s *signals) hit {
		h := hit{doc: d, said: c.turnOf[d].said, confidence: turnTrust, strength: 1, parts: s.parts()}
		h.recency = q.recencyWeight(turnRecency) * q.recency(h.said)
		return h.scored()
	}
	best := top[hit]{limit: 3 * max(limit, turnPool), order: byScore}
	for d := range ev.candidates(s, max(limit, turnPool)) {
		t := &c.turnOf[d]
		candidate := ev.relevant(d) || ev.relevant(t.before) || ev.relevant(t.after) || q.timely(t.said, t.about) || q.onlySpeakers && slices.Contains(q.speakers, t.speaker)
		if candidate && s.admits(d) {
			best.add(score(d, new(ev.signalsOf(d))))
		}
	}
	hits := best.sorted()
	if !q.forQuotes { // which have a bar of their own
		hits = withoutStragglers(hits, turnStraggler)
	}
	better, weight := map[*thread]int{}, crowding.weight(q)*truth(q.hasTopic())
	if q.pooling {
		weight = poolCrowding
	}
	for i, h := range hits {
		s, th := ev.signalsOf(h.doc), c.turnOf[h.doc].thread
		s[crowding] = weight * float32(math.Log1p(float64(better[th])))
		better[th]++
		hits[i] = score(h.doc, &s)
		hits[i].signals = &s
	}
	slices.SortFunc(hits, byScore)
	return hits[:min(len(hits), limit)]
}

// A turnSieve is a sieve for turns.
type turnSieve struct {
	among  bitmap // nil for all
	admits func(doc) bool
}

// turnSieve lets a turn pass for an entity by naming it or being said by it, since a
// turn has no entities.
func (c *catalog) turnSieve(s *sieve, conversation string) *turnSieve {
	var among bitmap
	if s.Entity != "" {
		among = c.naming(s)
	}
	if conversation != "" {
		own := c.turnTexts.newBitmap()
		if th := c.threads[conversation]; th != nil {
			for d := th.last; d != noDoc; d = c.turnOf[d].before {
				own.set(d)
			}
		}
		among = among.and(own)
	}
	return &turnSieve{among, func(d doc) bool { return (among == nil || among.has(d)) && s.passes(&c.turnOf[d]) }}
}

func (c *catalog) naming(s *sieve) bitmap {
	names := []string{s.Entity}
	if _, name, isHandle := strings.Cut(s.Entity, ":"); isHandle {
		names[0] = name
	}
	for _, e := range s.family {
		names = append(names, nameKeys(e.Entity)...)
	}
	naming, speakers := c.turnTexts.newBitmap(), map[string]bool{}
	for _, name := range names {
		for i, word := range c.turnTexts.holding(terms.Asked(name)) {
			naming[i] |= word
		}
		for speaker := range c.speakers {
			speakers[speaker] = speakers[speaker] || speaker != "" && graph.NameKey(speaker) == graph.NameKey(name)
		}
	}
	for d := range c.turnOf {
		if speakers[c.turnOf[d].speaker] {
			naming.set(doc(d))
		}
	}
	return naming
}
