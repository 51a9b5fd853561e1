package recall

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// The weights of a memory's score. Evidence decides the order. The rest settles
// near ties, so a fact told once is still the first hit years later.
const (
	memoryMeaning    = 0.6
	memoryKeywords   = 0.25
	memoryEntities   = 0.15
	memoryTime       = 0.25
	memoryRecency    = 0.01
	memoryImportance = 0.02
	// askedRecency replaces the weight of recency when the query asks for it.
	askedRecency = 0.15
	// A detail gets at least this share of the evidence of what it elaborates.
	detailShare = 0.6
	// What has less than this share of the best memory's evidence is left out.
	memoryStraggler = 0.35
)

func (c *catalog) rankMemories(q *question, s *sieve, limit int) []hit {
	meanings, keywords := c.memoryTexts.meanings(q.vector, q.baseline), c.memoryTexts.keywords(q.terms)
	named := c.entityShares(q)
	best := top[hit]{limit: limit, order: byScore}
	score := func(p pick) hit {
		v := p.state()
		h := hit{pick: p, doc: v.doc, said: v.said, parts: parts{
			meaning:  memoryMeaning * meanings[v.doc],
			keywords: memoryKeywords * min(keywords[v.doc], 1.25),
			entities: memoryEntities * overlap(v, named),
			time:     memoryTime * q.timeFit(v.said, v.about),
			recency:  q.recencyWeight(memoryRecency) * q.recency(v.said),
			prior:    memoryImportance * v.importance,
		}}
		if h.time == 0 && v.about.empty() && v.valid.overlaps(q.when) {
			h.time = memoryTime / 2 // it was true then
		}
		h.confidence = float32(0.8 + 0.2*c.confidence(p.entry, v, s.now))
		h.strength = float32(0.94 + 0.06*p.entry.strength(v, nil, s.now))
		return h.scored()
	}
	for d, e := range c.memoryOf {
		if e == nil {
			continue
		}
		onTopic := q.relevant(c.memoryTexts.docs[d], meanings[d], keywords[d])
		if !onTopic && len(named) == 0 && q.when.empty() && q.hasTopic() {
			continue
		}
		p, ok := s.pick(e)
		if !ok || p.state().doc != doc(d) {
			continue
		}
		if v := p.state(); onTopic || overlap(v, named) > 0 || q.timely(v.said, v.about) {
			best.add(score(p))
		}
	}
	hits := c.withActivation(c.withDetails(withoutStragglers(best.sorted(), memoryStraggler), s, score), q, s, named, score)
	slices.SortFunc(hits, byScore)
	return hits[:min(len(hits), limit)]
}

// timely says whether its time alone makes a text an answer.
func (q *question) timely(said instant, about interval) bool {
	if q.when.empty() {
		return !q.hasTopic()
	}
	if q.inPassing && q.hasTopic() {
		return about.fit(q.when) > 0
	}
	return q.timeFit(said, about) > 0
}

func (q *question) recencyWeight(usual float32) float32 {
	if q.latest || q.blank {
		return askedRecency
	}
	return usual
}

// entityShares gives each entity that a question names its share of their
// weight. One that few memories mention says more.
func (c *catalog) entityShares(q *question) map[*entityEntry]float32 {
	shares := map[*entityEntry]float32{}
	var sum float32
	for _, e := range c.entitiesIn(q.words) {
		shares[e] = rarity(min(len(e.memories), len(c.memories)), len(c.memories))
		sum += shares[e]
	}
	for e := range shares {
		shares[e] /= sum
	}
	return shares
}

func overlap(v *state, shares map[*entityEntry]float32) (sum float32) {
	if len(shares) > 0 {
		for _, e := range v.entities {
			sum += shares[e.root()]
		}
	}
	return min(sum, 1)
}

// withDetails brings along the memories that elaborate the hits.
func (c *catalog) withDetails(hits []hit, s *sieve, score func(pick) hit) []hit {
	for _, main := range slices.Clone(hits) {
		for _, l := range c.linksOf[main.entry.id] {
			if l.Type != graph.Elaborates || l.To != main.entry.id || at(l.CreatedAt) > s.known {
				continue
			}
			p, ok := s.pick(c.memories[l.From])
			if !ok {
				continue
			}
			i := slices.IndexFunc(hits, func(h hit) bool { return h.entry == p.entry })
			if i < 0 {
				i, hits = len(hits), append(hits, score(p))
			}
			hits[i].context += max(0, detailShare*main.evidence()-hits[i].evidence())
			hits[i] = hits[i].scored()
		}
	}
	return hits
}
