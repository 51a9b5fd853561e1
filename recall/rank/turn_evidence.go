package rank

import (
	"iter"
	"slices"

	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/language"
)

// The share of a turn's keywords that its neighbours borrow. The reply to a question
// seldom repeats it.
const toAnswer, toNext, toPrevious, toSecondOne = 1.2, 0.7, 0.6, 0.4

// turnEvidence is what the words and meaning of a question say of each turn.
type turnEvidence struct {
	*index.Catalog
	question *Question
	texts    *corpus.Query
	// These go by document. nearby is the keywords that a turn lacks and its neighbours
	// have, and meanings is 1 too high, or 0 until it is needed.
	keywords, nearby, meanings []float32
	threads                    map[*index.Thread]float32
	bounds                     corpus.Bounds
}

// newTurnEvidence is valid until done is called.
func newTurnEvidence(c *index.Catalog, q *Question) (_ *turnEvidence, done func()) {
	n := len(c.TurnOf)
	scores, _ := c.SpareScores.Get().(*[]float32)
	if scores == nil || len(*scores) < 4*n {
		scores = new(make([]float32, 4*n+n/4))
	}
	clear(*scores)
	ev := &turnEvidence{
		Catalog: c, question: q, texts: c.TurnTexts.Query(q.SpokenVector, q.Baseline, q.SpokenTerms),
		keywords: (*scores)[:n], nearby: (*scores)[n : 2*n], meanings: (*scores)[2*n : 3*n],
	}
	bounds, leadsDone := c.TurnTexts.NewBounds()
	ev.bounds, ev.threads = bounds, threadScores(c, ev.texts)
	lent := (*scores)[3*n:]
	var reached []corpus.Doc
	for _, term := range ev.texts.Terms {
		for _, p := range term.Postings {
			if c.TurnTexts.Dead.Has(p.Doc) {
				continue
			}
			score := term.Share * ev.texts.PostingWeight(p)
			ev.keywords[p.Doc] += score
			bounds.Add(p.Doc, corpus.Quantize(signalTable[OwnKeywords].fast*score))
			for d, part := range nearbyTurns(c, p.Doc) {
				lent[d], reached = max(lent[d], part*score), append(reached, d)
			}
		}
		for _, p := range term.Postings {
			lent[p.Doc] = 0
		}
		for _, d := range reached {
			if lent[d] > 0 {
				bounds.Add(d, corpus.Quantize(signalTable[NearbyKeywords].fast*lent[d]))
				ev.nearby[d], lent[d] = ev.nearby[d]+lent[d], 0
			}
		}
		reached = reached[:0]
	}
	return ev, func() {
		leadsDone()
		c.SpareScores.Put(scores)
	}
}

func (ev *turnEvidence) meaning(d corpus.Doc) float32 {
	if ev.meanings[d] == 0 {
		ev.meanings[d] = 1 + ev.texts.Similarity(d)
	}
	return ev.meanings[d] - 1
}

func (ev *turnEvidence) relevant(d corpus.Doc) bool {
	if d == corpus.NoDoc {
		return false
	}
	return ev.texts.Relevant(d, ev.meaning(d), ev.keywords[d]) || ev.question.ForQuotes && ev.question.Stance == language.Recalling && ev.meaning(d) >= corpus.FaintlyRelated
}

// candidates yields every turn of a small corpus, and of a large one the best of a
// shortlist, with their neighbours.
func (ev *turnEvidence) candidates(s *index.TurnMatcher, limit int) iter.Seq[corpus.Doc] {
	var list []corpus.Doc
	if !ev.TurnTexts.UsesShortlist(limit) {
		for d := range ev.TurnOf {
			if !ev.TurnTexts.Dead.Has(corpus.Doc(d)) {
				list = append(list, corpus.Doc(d))
			}
		}
		return slices.Values(list)
	}
	q := ev.question
	q.addTimeBounds(ev.bounds, &ev.TurnTexts, signalTable[fitsTime].fast+signalTable[nearTime].fast, 0)
	for d := 0; d < len(ev.TurnOf) && len(q.Speakers) > 0; d++ {
		if slices.Contains(q.Speakers, ev.TurnOf[d].Speaker) {
			ev.bounds.Add(corpus.Doc(d), corpus.Quantize(signalTable[namedSpeaker].fast))
		}
	}
	taken := 0
	for d := range ev.texts.Best(corpus.Search{Bounds: ev.bounds, Weight: signalTable[OwnMeaning].fast, Limit: limit, Among: s.Among, Admit: s.Admits}) {
		list = append(list, d)
		for near := range nearbyTurns(ev.Catalog, d) {
			list = append(list, near)
		}
		if taken += int(num.Bool(s.Admits(d))); taken == 150+2*limit {
			break
		}
	}
	slices.Sort(list)
	return slices.Values(slices.Compact(list))
}

// nearbyTurns yields the two turns on each side of one, with the share of its words that
// each borrows.
func nearbyTurns(c *index.Catalog, d corpus.Doc) iter.Seq2[corpus.Doc, float32] {
	return func(yield func(corpus.Doc, float32) bool) {
		t := &c.TurnOf[d]
		reply := float32(toNext)
		if t.Asks {
			reply = toAnswer
		}
		if t.After != corpus.NoDoc && (!yield(t.After, reply) || c.TurnOf[t.After].After != corpus.NoDoc && !yield(c.TurnOf[t.After].After, toSecondOne)) {
			return
		}
		if t.Before != corpus.NoDoc && yield(t.Before, toPrevious) && c.TurnOf[t.Before].Before != corpus.NoDoc {
			yield(c.TurnOf[t.Before].Before, toSecondOne)
		}
	}
}

// threadScores is BM25 with each conversation as one document.
func threadScores(c *index.Catalog, texts *corpus.Query) map[*index.Thread]float32 {
	scores, counts := map[*index.Thread]float32{}, map[*index.Thread]float32{}
	average := float32(c.TurnTexts.Length) / float32(max(len(c.Threads), 1))
	var sum float32
	for _, term := range texts.Terms {
		clear(counts)
		for _, p := range term.Postings {
			if th := c.TurnOf[p.Doc].Thread; th != nil {
				counts[th] += float32(p.Count)
			}
		}
		weight := corpus.IDF(max(len(counts), 1), max(len(c.Threads), 1))
		sum += weight
		for th, count := range counts {
			scores[th] += weight * corpus.TermFrequencyWeight(count, float32(th.Length), average)
		}
	}
	for th := range scores {
		scores[th] /= sum
	}
	return scores
}
