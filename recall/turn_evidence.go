package recall

import (
	"iter"
	"slices"

	"github.com/hyphel-memory/hyphel/language"
)

// The share of a turn's keywords that its neighbours borrow. The reply to a question
// seldom repeats it.
const toAnswer, toNext, toPrevious, toSecondOne = 1.2, 0.7, 0.6, 0.4

// turnEvidence is what the words and meaning of a question say of each turn.
type turnEvidence struct {
	*catalog
	question *question
	texts    *probe
	// These go by document. nearby is the keywords that a turn lacks and its neighbours
	// have, and meanings is 1 too high, or 0 until it is needed.
	keywords, nearby, meanings []float32
	threads                    map[*thread]float32
	leads                      leads
}

// turnEvidence is valid until done is called.
func (c *catalog) turnEvidence(q *question) (_ *turnEvidence, done func()) {
	n := len(c.turnOf)
	scores, _ := c.spareScores.Get().(*[]float32)
	if scores == nil || len(*scores) < 4*n {
		scores = new(make([]float32, 4*n+n/4))
	}
	clear(*scores)
	ev := &turnEvidence{
		catalog: c, question: q, texts: c.turnTexts.probe(q.spokenVector, q.baseline, q.spokenTerms),
		keywords: (*scores)[:n], nearby: (*scores)[n : 2*n], meanings: (*scores)[2*n : 3*n],
	}
	leads, leadsDone := c.turnTexts.newLeads()
	ev.leads, ev.threads = leads, c.threadScores(ev.texts)
	lent := (*scores)[3*n:]
	var reached []doc
	for _, term := range ev.texts.terms {
		for _, p := range term.postings {
			if c.turnTexts.dead.has(p.doc) {
				continue
			}
			score := term.share * ev.texts.presence(p)
			ev.keywords[p.doc] += score
			leads.add(p.doc, steps(signalTable[ownKeywords].fast*score))
			for d, part := range c.around(p.doc) {
				lent[d], reached = max(lent[d], part*score), append(reached, d)
			}
		}
		for _, p := range term.postings {
			lent[p.doc] = 0
		}
		for _, d := range reached {
			if lent[d] > 0 {
				leads.add(d, steps(signalTable[nearbyKeywords].fast*lent[d]))
				ev.nearby[d], lent[d] = ev.nearby[d]+lent[d], 0
			}
		}
		reached = reached[:0]
	}
	return ev, func() {
		leadsDone()
		c.spareScores.Put(scores)
	}
}

func (ev *turnEvidence) meaning(d doc) float32 {
	if ev.meanings[d] == 0 {
		ev.meanings[d] = 1 + ev.texts.meaning(d)
	}
	return ev.meanings[d] - 1
}

func (ev *turnEvidence) relevant(d doc) bool {
	if d == noDoc {
		return false
	}
	return ev.texts.relevant(d, ev.meaning(d), ev.keywords[d]) || ev.question.stance == language.Recalling && ev.meaning(d) >= faintlyRelated
}

// candidates yields every turn of a small corpus, and of a large one the best of a
// shortlist, with their neighbours.
func (ev *turnEvidence) candidates(s *turnSieve, limit int) iter.Seq[doc] {
	var list []doc
	if !ev.turnTexts.shortlists(limit) {
		for d := range ev.turnOf {
			if !ev.turnTexts.dead.has(doc(d)) {
				list = append(list, doc(d))
			}
		}
		return slices.Values(list)
	}
	q := ev.question
	q.leadByTime(ev.leads, &ev.turnTexts, signalTable[fitsTime].fast+signalTable[nearTime].fast, 0)
	for d := 0; d < len(ev.turnOf) && len(q.speakers) > 0; d++ {
		if slices.Contains(q.speakers, ev.turnOf[d].speaker) {
			ev.leads.add(doc(d), steps(signalTable[namedSpeaker].fast))
		}
	}
	taken := 0
	for d := range ev.texts.best(search{ev.leads, signalTable[ownMeaning].fast, limit, s.among, s.admits}) {
		list = append(list, d)
		for near := range ev.around(d) {
			list = append(list, near)
		}
		if taken += int(truth(s.admits(d))); taken == 150+2*limit {
			break
		}
	}
	slices.Sort(list)
	return slices.Values(slices.Compact(list))
}

// around yields the two turns on each side of one, with the share of its words that
// each borrows.
func (c *catalog) around(d doc) iter.Seq2[doc, float32] {
	return func(yield func(doc, float32) bool) {
		t := &c.turnOf[d]
		reply := float32(toNext)
		if t.asks {
			reply = toAnswer
		}
		if t.after != noDoc && (!yield(t.after, reply) || c.turnOf[t.after].after != noDoc && !yield(c.turnOf[t.after].after, toSecondOne)) {
			return
		}
		if t.before != noDoc && yield(t.before, toPrevious) && c.turnOf[t.before].before != noDoc {
			yield(c.turnOf[t.before].before, toSecondOne)
		}
	}
}

// threadScores is BM25 with each conversation as one document.
func (c *catalog) threadScores(texts *probe) map[*thread]float32 {
	scores, counts := map[*thread]float32{}, map[*thread]float32{}
	average := float32(c.turnTexts.length) / float32(max(len(c.threads), 1))
	var sum float32
	for _, term := range texts.terms {
		clear(counts)
		for _, p := range term.postings {
			if th := c.turnOf[p.doc].thread; th != nil {
				counts[th] += float32(p.count)
			}
		}
		weight := rarity(max(len(counts), 1), max(len(c.threads), 1))
		sum += weight
		for th, count := range counts {
			scores[th] += weight * presence(count, float32(th.length), average)
		}
	}
	for th := range scores {
		scores[th] /= sum
	}
	return scores
}
