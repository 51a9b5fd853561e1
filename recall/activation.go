package recall

import (
	"math"
	"slices"
)

const (
	spreadHops    = 3
	spreadSources = 4 // the most that activation spreads from, at each hop
	spreadDecay   = 0.5
	// A hit is a source if it has this share of the best one's evidence.
	sourceShare = 0.7
	// A memory that has nothing but activation needs this share of the same.
	leastActivation = 0.12
	// An entity that more memories mention would pass on next to nothing.
	largestHub = 40
)

// A charge is activation that has reached a memory.
type charge struct {
	pick
	amount float32
	origin float32 // the evidence of the hit that it started from
}

// spread passes activation from the best hits over links and shared entities, but
// not those that the question names, which have counted already. It only goes
// through memories that the sieve lets by.
func (c *catalog) spread(hits []hit, s *sieve, named map[*entityEntry]float32) (reached []charge) {
	var front []charge
	passed := map[*memoryEntry]bool{}
	for _, h := range hits[:min(len(hits), spreadSources)] {
		if h.evidence() >= sourceShare*hits[0].evidence() {
			front = append(front, charge{h.pick, h.evidence(), h.evidence()})
		}
	}
	crossed, at := map[*entityEntry]bool{}, map[*memoryEntry]int{}
	for range spreadHops {
		for _, from := range front {
			passed[from.entry] = true
		}
		begun := len(reached)
		give := func(from charge, to *memoryEntry, share float32) {
			amount := from.amount * spreadDecay * share
			if i, has := at[to]; has && reached[i].amount < amount {
				reached[i].amount, reached[i].origin = amount, from.origin
			} else if !has && !passed[to] {
				if p, ok := s.pick(to); ok {
					at[to], reached = len(reached), append(reached, charge{p, amount, from.origin})
				}
			}
		}
		for _, from := range front {
			c.eachNeighbour(from.pick, s, func(e *entityEntry) bool {
				fresh := named[e] == 0 && !crossed[e]
				crossed[e] = true
				return fresh
			}, func(to *memoryEntry, share float32) { give(from, to, share) })
		}
		front = slices.SortedFunc(slices.Values(reached[begun:]), byAmount)
		front = front[:min(len(front), spreadSources)]
	}
	return reached
}

func byAmount(a, b charge) int {
	return byScore(hit{score: a.amount, said: a.state().said, doc: a.state().doc}, hit{score: b.amount, said: b.state().said, doc: b.state().doc})
}

// eachNeighbour visits the memories one hop away, each with its share: less, the
// more there are to share among.
func (c *catalog) eachNeighbour(p pick, s *sieve, through func(*entityEntry) bool, visit func(*memoryEntry, float32)) {
	damped := func(others int) float32 { return float32(1 / math.Sqrt(float64(max(1, others)))) }
	links := c.linksOf[p.entry.id]
	for _, l := range links {
		if at(l.CreatedAt) <= s.known {
			visit(c.memories[l.Other(p.entry.id)], damped(len(links)-1))
		}
	}
	for _, mentioned := range p.state().entities {
		root, degree := mentioned.root(), 0
		for _, member := range root.family() {
			degree += member.memories
		}
		if degree <= largestHub && through(root) {
			sharing := c.mentioning(root, s)
			for _, other := range sharing {
				visit(other.entry, damped(len(sharing)-1))
			}
		}
	}
}

// withActivation adds the memories that the best hits lead to. Activation lifts a
// memory towards the hit that it came from, and never past it.
func (c *catalog) withActivation(hits []hit, q *question, s *sieve, named map[*entityEntry]float32, score func(pick) hit) []hit {
	if len(hits) == 0 || q.direct || !q.hasTopic() {
		return hits
	}
	best := hits[0].evidence()
	for _, reached := range c.spread(hits, s, named) {
		i := slices.IndexFunc(hits, func(h hit) bool { return h.entry == reached.entry })
		h := score(reached.pick)
		if i >= 0 {
			h = hits[i]
		}
		h.activation = max(0, min(reached.amount, 0.85*reached.origin-h.evidence()))
		switch h = h.scored(); {
		case i >= 0:
			hits[i] = h
		case h.evidence() >= memoryStraggler*best, !q.inPassing && h.activation >= leastActivation*best:
			hits = append(hits, h)
		}
	}
	return hits
}
