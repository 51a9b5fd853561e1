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
	// The reranker's logit, which spans about 20. It also counts towards being relevant.
	memoryLogit, relevantLogit = 0.015, 0.01
	// askedRecency replaces the weight of recency when the query asks for it.
	askedRecency = 0.15
	// A detail gets at least this share of the evidence of what it elaborates.
	detailShare = 0.6
	// What has less than this share of the best memory's evidence is left out.
	memoryStraggler = 0.35
)

func (c *catalog) rankMemories(q *question, s *sieve, limit int) []hit {
	texts, named := c.memoryTexts.probe(q.vector, q.baseline, q.terms), c.entityShares(q)
	straggler, answered := float32(memoryStraggler), q.pooling
	if q.pooling {
		straggler = 0
	}
	// weigh gives all of a score that does not depend on the question.
	weigh := func(p pick) hit {
		v := p.state()
		return hit{
			pick: p, doc: v.doc, said: v.said,
			parts:      parts{recency: q.recencyWeight(memoryRecency) * q.recency(v.said), prior: memoryImportance * v.importance},
			confidence: float32(0.8 + 0.2*c.confidence(p.entry, v, s.now)),
			strength:   float32(0.94 + 0.06*p.entry.strength(v, nil, s.now)),
		}
	}
	complete := func(h hit) (_ hit, relevant, convincing bool) {
		v, meaning, keywords := h.state(), texts.meaning(h.doc), texts.keywords(h.doc)
		h.meaning, h.keywords, h.entities = memoryMeaning*meaning, memoryKeywords*texts.worth(keywords), memoryEntities*overlap(v, named)
		if h.time = memoryTime * q.timeFit(v.said, v.about); h.time == 0 && v.about.empty() && v.valid.overlaps(q.when) {
			h.time = memoryTime / 2 // it was true then
		}
		if _, read := q.logits[h.entry.id]; read {
			h.rerank = memoryLogit * q.logits.above(h.entry.id)
			meaning += relevantLogit * (q.logits.above(h.entry.id) - 1.5)
		}
		asked := h.entities > 0 || q.timely(v.said, v.about)
		return h.scored(), asked || texts.relevant(h.doc, meaning, keywords), asked || texts.convincing(h.doc, meaning, keywords)
	}
	leading, skipped := texts, float32(0)
	if texts.vector != nil && texts.shortlists(limit) {
		leading, skipped = texts.withoutCommon()
	}
	leads, done := c.memoryLeads(q, leading, named)
	defer done()
	// What a bound leaves out. The leads go by when a memory's last version was said,
	// which a small corpus can afford not to trust.
	slack := memoryImportance + memoryRecency + 2*memoryKeywords*skipped
	if !s.KnownAt.IsZero() || !q.when.empty() && !texts.shortlists(limit) {
		slack += memoryTime + askedRecency
	}
	var mostLogit float32
	for id := range q.logits {
		mostLogit = max(mostLogit, q.logits.above(id))
	}
	slack += memoryLogit * mostLogit
	best, most := top[hit]{limit: limit, order: byScore}, float32(0)
	for d, bound := range texts.best(search{leads, memoryMeaning, max(limit, len(q.logits)), c.among(s), c.admitting(s)}) {
		last, full := best.last()
		if bound+slack < straggler*most || full && bound+slack < last.score {
			break
		}
		if leads[d] == 0 && bound < memoryMeaning*faintlyRelated && s.KnownAt.IsZero() {
			continue
		}
		p, ok := c.pickOf(d, s)
		if !ok {
			continue
		}
		if h := weigh(p); !full || (bound+slack)*h.confidence*h.strength >= last.score {
			if h, relevant, convincing := complete(h); relevant {
				best.add(h)
				most, answered = max(most, h.evidence()), answered || convincing
			}
		}
	}
	if !answered {
		return nil
	}
	score := func(p pick) hit {
		h, _, _ := complete(weigh(p))
		return h
	}
	hits := c.withActivation(c.withDetails(withoutStragglers(best.sorted(), straggler), s, score), q, s, named, score)
	slices.SortFunc(hits, byScore)
	return hits[:min(len(hits), limit)]
}

func (c *catalog) memoryLeads(q *question, texts *probe, named map[*entityEntry]float32) (leads, func()) {
	leads, done := texts.newLeads()
	// Finely at first, since the worth of a sum is not the sum of the worths.
	const fine = 2
	var worth [1024]uint16
	for i := 1; i < len(worth); i++ {
		worth[i] = steps(memoryKeywords * texts.worth(float32(i)/(fine*memoryKeywords*stepsInOne)))
	}
	sums, sumsDone := texts.newLeads()
	defer sumsDone()
	texts.leadByKeywords(sums, fine*memoryKeywords)
	for _, term := range texts.terms {
		for _, in := range term.postings {
			leads[in.doc] = worth[min(int(sums[in.doc]), len(worth)-1)]
		}
	}
	for root, share := range named {
		for _, member := range root.family() {
			for _, d := range member.docs {
				leads.add(d, steps(memoryEntities*share))
			}
		}
	}
	q.leadByTime(leads, texts.corpus, memoryTime, memoryTime/2)
	return leads, done
}

// worth is what a memory's keywords count for. Where there is meaning to go by, a part of
// the words counts for little: it is as often a name, or a word in another sense.
func (p *probe) worth(keywords float32) float32 {
	if p.vector != nil && keywords < 1 {
		return keywords * keywords
	}
	return min(keywords, 1.25)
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
		shares[e] = rarity(min(e.memories, len(c.memories)), len(c.memories))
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
