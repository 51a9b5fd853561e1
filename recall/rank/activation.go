package rank

import (
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
)

const (
	spreadHops    = 3
	spreadSources = 4 // the most that activation spreads from, at each hop
	// SpreadDecay is the share of activation that is left after one hop.
	SpreadDecay = 0.5
	// A hit is a source if it has this share of the best one's evidence.
	sourceShare = 0.7
	// A memory that has nothing but activation needs this share of the same.
	leastActivation = 0.12
	// An entity that more memories mention would pass on next to nothing.
	largestHub = 40
)

// An activated is activation that has reached a memory.
type activated struct {
	index.Pick
	amount float32
	origin float32 // the evidence of the hit that it started from
}

// spreadActivation passes activation from the best hits over links and shared entities, but
// not those that the question names, which have counted already. It only goes
// through memories that the matcher lets by.
func spreadActivation(c *index.Catalog, hits []Hit, s *index.Matcher, named map[*index.EntityEntry]float32) (reached []activated) {
	var front []activated
	passed := map[*index.MemoryEntry]bool{}
	for _, h := range hits[:min(len(hits), spreadSources)] {
		if h.Evidence() >= sourceShare*hits[0].Evidence() {
			front = append(front, activated{h.Pick, h.Evidence(), h.Evidence()})
		}
	}
	crossed, at := map[*index.EntityEntry]bool{}, map[*index.MemoryEntry]int{}
	for range spreadHops {
		for _, from := range front {
			passed[from.Entry] = true
		}
		begun := len(reached)
		give := func(from activated, to *index.MemoryEntry, share float32) {
			amount := from.amount * SpreadDecay * share
			if i, has := at[to]; has && reached[i].amount < amount {
				reached[i].amount, reached[i].origin = amount, from.origin
			} else if !has && !passed[to] {
				if p, ok := s.Match(to); ok {
					at[to], reached = len(reached), append(reached, activated{p, amount, from.origin})
				}
			}
		}
		for _, from := range front {
			eachNeighbour(c, from.Pick, s, func(e *index.EntityEntry) bool {
				fresh := named[e] == 0 && !crossed[e]
				crossed[e] = true
				return fresh
			}, func(to *index.MemoryEntry, share float32) { give(from, to, share) })
		}
		front = slices.SortedFunc(slices.Values(reached[begun:]), byAmount)
		front = front[:min(len(front), spreadSources)]
	}
	return reached
}

func byAmount(a, b activated) int {
	return ByScore(Hit{Score: a.amount, Said: a.Version().Said, Doc: a.Version().Doc}, Hit{Score: b.amount, Said: b.Version().Said, Doc: b.Version().Doc})
}

// eachNeighbour visits the memories one hop away, each with its share: less, the
// more there are to share among.
func eachNeighbour(c *index.Catalog, p index.Pick, s *index.Matcher, through func(*index.EntityEntry) bool, visit func(*index.MemoryEntry, float32)) {
	damped := func(others int) float32 { return float32(1 / math.Sqrt(float64(max(1, others)))) }
	links := c.LinksOf[p.Entry.ID]
	for _, l := range links {
		if graph.At(l.CreatedAt) <= s.Known {
			visit(c.Memories[l.Other(p.Entry.ID)], damped(len(links)-1))
		}
	}
	for _, mentioned := range p.Version().Entities {
		if mentioned.IsOwner() { // whom nearly everything is about
			continue
		}
		root, degree := mentioned.Root(), 0
		for _, member := range root.Family() {
			degree += member.Memories
		}
		if degree <= largestHub && through(root) {
			sharing := c.Mentioning(root, s)
			for _, other := range sharing {
				visit(other.Entry, damped(len(sharing)-1))
			}
		}
	}
}

// withActivation adds the memories that the best hits lead to. Activation lifts a
// memory towards the hit that it came from, and never past it.
func withActivation(c *index.Catalog, hits []Hit, q *Question, s *index.Matcher, named map[*index.EntityEntry]float32, score func(index.Pick) Hit) []Hit {
	if len(hits) == 0 || q.Direct || !q.HasTopic() {
		return hits
	}
	best := hits[0].Evidence()
	for _, reached := range spreadActivation(c, hits, s, named) {
		i := slices.IndexFunc(hits, func(h Hit) bool { return h.Entry == reached.Entry })
		h := score(reached.Pick)
		if i >= 0 {
			h = hits[i]
		}
		h.Activation = max(0, min(reached.amount, 0.85*reached.origin-h.Evidence()))
		switch h = h.Scored(); {
		case i >= 0:
			hits[i] = h
		case h.Evidence() >= memoryCutoff*best, !q.Incidental && h.Activation >= leastActivation*best:
			hits = append(hits, h)
		}
	}
	return hits
}
