package rank

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/topk"
)

// The weights of a memory's score. Evidence decides the order. The rest settles
// near ties, so a fact told once is still the first hit years later.
const (
	MemoryMeaning    = 0.6
	MemoryKeywords   = 0.25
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
	memoryCutoff = 0.35
)

// Memories returns the best memories that pass a matcher, best first, and none if none is relevant.
func Memories(c *index.Catalog, q *Question, s *index.Matcher, limit int) []Hit {
	wanted := limit
	if len(q.Trail.Reached) > 0 { // the hit that the trail lifts may lie behind its steps
		limit = max(limit, 10)
	}
	texts, named := c.MemoryTexts.Query(q.Vector, q.Baseline, q.Terms), entityShares(c, q)
	cutoff, answered := float32(memoryCutoff), q.Pooling || len(q.Trail.Answers) > 0
	if q.Pooling {
		cutoff = 0
	}
	// weigh gives all of a score that does not depend on the question.
	weigh := func(p index.Pick) Hit {
		v := p.Version()
		return Hit{
			Pick: p, Doc: v.Doc, Said: v.Said,
			Parts:      Parts{recency: q.recencyWeight(memoryRecency) * q.Recency(v.Said), Prior: memoryImportance * v.Importance},
			Confidence: float32(0.8 + 0.2*c.Confidence(p.Entry, v, s.Now)),
			Strength:   float32(0.94 + 0.06*p.Entry.Strength(v, nil, s.Now)),
		}
	}
	complete := func(h Hit) (_ Hit, relevant, convincing bool) {
		v, meaning, keywords := h.Version(), texts.Similarity(h.Doc), texts.BM25(h.Doc)
		h.Meaning, h.Keywords, h.entities = MemoryMeaning*meaning, MemoryKeywords*keywordWeight(texts, keywords), memoryEntities*overlap(v, named)
		if h.time = memoryTime * q.timeFit(v.Said, v.About); h.time == 0 && v.About.Empty() && v.Valid.Overlaps(q.When) {
			h.time = memoryTime / 2 // it was true then
		}
		if _, read := q.Logits[h.Entry.ID]; read {
			h.rerank = memoryLogit * q.Logits.above(h.Entry.ID)
			meaning += relevantLogit * (q.Logits.above(h.Entry.ID) - 1.5)
		}
		asked := h.entities > 0 || q.Timely(v.Said, v.About)
		return h.Scored(), asked || texts.Relevant(h.Doc, meaning, keywords), asked || texts.Convincing(h.Doc, meaning, keywords)
	}
	leading, skipped := texts, float32(0)
	if texts.Vector != nil && texts.UsesShortlist(limit) {
		leading, skipped = texts.WithoutCommonTerms()
	}
	bounds, done := memoryBounds(q, leading, named)
	defer done()
	// What a bound leaves out. The bounds go by when a memory's last version was said,
	// which a small corpus can afford not to trust.
	slack := memoryImportance + memoryRecency + 2*MemoryKeywords*skipped
	if !s.KnownAt.IsZero() || !q.When.Empty() && !texts.UsesShortlist(limit) {
		slack += memoryTime + askedRecency
	}
	var mostLogit float32
	for id := range q.Logits {
		mostLogit = max(mostLogit, q.Logits.above(id))
	}
	slack += memoryLogit * mostLogit
	best, most := topk.Top[Hit]{Limit: limit, Order: ByScore}, float32(0)
	for d, bound := range texts.Best(corpus.Search{Bounds: bounds, Weight: MemoryMeaning, Limit: max(limit, len(q.Logits)), Among: c.Candidates(s), Admit: c.Admitter(s)}) {
		last, full := best.Last()
		if bound+slack < cutoff*most || full && bound+slack < last.Score {
			break
		}
		if bounds[d] == 0 && bound < MemoryMeaning*corpus.FaintlyRelated && s.KnownAt.IsZero() {
			continue
		}
		p, ok := c.PickOf(d, s)
		if !ok {
			continue
		}
		if h := weigh(p); !full || (bound+slack)*h.Confidence*h.Strength >= last.Score {
			if h, relevant, convincing := complete(h); relevant {
				best.Add(h)
				most, answered = max(most, h.Evidence()), answered || convincing
			}
		}
	}
	if !answered {
		return nil
	}
	score := func(p index.Pick) Hit {
		h, _, _ := complete(weigh(p))
		return h
	}
	hits := withActivation(c, withDetails(c, withoutWeakHits(best.Sorted(), cutoff), s, score), q, s, named, score)
	hits = withTrail(c, hits, q.Trail, s, score)
	slices.SortFunc(hits, ByScore)
	return hits[:min(len(hits), wanted)]
}

func memoryBounds(q *Question, texts *corpus.Query, named map[*index.EntityEntry]float32) (corpus.Bounds, func()) {
	bounds, done := texts.NewBounds()
	// Finely at first, since the worth of a sum is not the sum of the worths.
	const fine = 2
	var worth [1024]uint16
	for i := 1; i < len(worth); i++ {
		worth[i] = corpus.Quantize(MemoryKeywords * keywordWeight(texts, float32(i)/(fine*MemoryKeywords*corpus.StepsInOne)))
	}
	sums, sumsDone := texts.NewBounds()
	defer sumsDone()
	texts.AddKeywordBounds(sums, fine*MemoryKeywords)
	for _, term := range texts.Terms {
		for _, in := range term.Postings {
			bounds[in.Doc] = worth[min(int(sums[in.Doc]), len(worth)-1)]
		}
	}
	for root, share := range named {
		for _, member := range root.Family() {
			for _, d := range member.Docs {
				bounds.Add(d, corpus.Quantize(memoryEntities*share))
			}
		}
	}
	q.addTimeBounds(bounds, texts.Corpus, memoryTime, memoryTime/2)
	return bounds, done
}

// keywordWeight is what a memory's keywords count for. Where there is meaning to go by, a part of
// the words counts for little: it is as often a name, or a word in another sense.
func keywordWeight(p *corpus.Query, keywords float32) float32 {
	if p.Vector != nil && keywords < 1 {
		return keywords * keywords
	}
	return min(keywords, 1.25)
}

// Timely says whether its time alone makes a text an answer.
func (q *Question) Timely(said graph.Instant, about graph.Interval) bool {
	if q.When.Empty() {
		return !q.HasTopic()
	}
	if q.Incidental && q.HasTopic() {
		return about.Fit(q.When) > 0
	}
	return q.timeFit(said, about) > 0
}

func (q *Question) recencyWeight(usual float32) float32 {
	if q.Latest || q.Blank {
		return askedRecency
	}
	return usual
}

// entityShares gives each entity that a question names its share of their
// weight. One that few memories mention says more.
func entityShares(c *index.Catalog, q *Question) map[*index.EntityEntry]float32 {
	shares := map[*index.EntityEntry]float32{}
	var sum float32
	for _, e := range slices.Concat(c.EntitiesIn(q.Words), q.Trail.Reached) {
		if e.Proposed || shares[e] > 0 {
			continue
		}
		shares[e] = corpus.IDF(min(e.Memories, len(c.Memories)), len(c.Memories))
		sum += shares[e]
	}
	for e := range shares {
		shares[e] /= sum
	}
	return shares
}

func overlap(v *index.Version, shares map[*index.EntityEntry]float32) (sum float32) {
	if len(shares) > 0 {
		for _, e := range v.Entities {
			sum += shares[e.Root()]
		}
	}
	return min(sum, 1)
}

// withDetails brings along the memories that elaborate the hits.
func withDetails(c *index.Catalog, hits []Hit, s *index.Matcher, score func(index.Pick) Hit) []Hit {
	for _, main := range slices.Clone(hits) {
		for _, l := range c.LinksOf[main.Entry.ID] {
			if l.Type != graph.Elaborates || l.To != main.Entry.ID || graph.At(l.CreatedAt) > s.Known {
				continue
			}
			p, ok := s.Match(c.Memories[l.From])
			if !ok {
				continue
			}
			i := slices.IndexFunc(hits, func(h Hit) bool { return h.Entry == p.Entry })
			if i < 0 {
				i, hits = len(hits), append(hits, score(p))
			}
			hits[i].context += max(0, detailShare*main.Evidence()-hits[i].Evidence())
			hits[i] = hits[i].Scored()
		}
	}
	return hits
}
