package recall

import (
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

// The weights of a turn's score. They were tuned on LoCoMo's first five
// conversations, and beside each is what recall@10 there lost without it.
const (
	turnMeaning    = 0.4  // 0.013
	turnKeywords   = 0.25 // 0.057
	nearbyKeywords = 0.25 // 0.040
	nearbyMeaning  = 0.07 // 0.004
	threadKeywords = 0.1  // 0.007
	turnSpeaker    = 0.12 // 0.009
	turnTime       = 0.2  // 0.016
	turnDated      = 0.05 // 0.001: the question asks when, and the turn names a time
	turnLength     = 0.03 // 0.005
	turnStates     = 0.03 // 0.003: it does not end in a question
	turnRecency    = 0.002

	// The share of a turn's keywords that its neighbours borrow.
	toAnswer    = 1.2 // 0.018
	toNext      = 0.7 // 0.005
	toPrevious  = 0.6 // 0.004
	toSecondOne = 0.4 // 0.007

	// turnTrust puts a memory ahead of a turn that says the same.
	turnTrust     = 0.75
	turnStraggler = 0.2
)

// turnFilter returns the test for the turns that a sieve lets through. A turn
// has no entities, so it passes for one by naming it or being said by it.
func (c *catalog) turnFilter(s *sieve, conversation string) func(doc) bool {
	names := []string{s.Entity}
	if _, name, isHandle := strings.Cut(s.Entity, ":"); isHandle {
		names[0] = name
	}
	for _, e := range s.family {
		names = append(names, nameKeys(e.Entity)...)
	}
	naming := map[doc]bool{}
	for i, name := range names {
		names[i] = graph.NameKey(name)
		held, wanted := map[doc]int{}, terms.Asked(name)
		for _, term := range wanted {
			for _, p := range c.turnTexts.matches(term) {
				if held[p.doc]++; held[p.doc] == len(wanted) {
					naming[p.doc] = true
				}
			}
		}
	}
	return func(d doc) bool {
		t := &c.turnOf[d]
		return s.passes(t) && allows(conversation, t.thread.id) &&
			(s.Entity == "" || naming[d] || t.speaker != "" && slices.Contains(names, graph.NameKey(t.speaker)))
	}
}

// speakersIn returns the speakers that a question names, and its other terms.
// In a conversation it is the others who say a speaker's name, so as a keyword
// the name would find the wrong side.
func (c *catalog) speakersIn(q *question) (speakers map[string]bool, rest []string) {
	speakers, rest = map[string]bool{}, slices.Clone(q.terms)
	for speaker := range c.speakers {
		if name := strings.Fields(graph.NameKey(speaker)); len(name) > 0 && slices.Contains(q.words, name[0]) {
			speakers[speaker] = true
			rest = slices.DeleteFunc(rest, oneOf(speaker))
		}
	}
	return speakers, rest
}

// turnEvidence is what the words and meaning of a question say of each turn.
type turnEvidence struct {
	meanings, keywords []float32
	// nearby is the keywords that a turn lacks and its neighbours have.
	nearby  []float32
	threads map[*thread]float32
}

func (c *catalog) turnEvidence(q *question, query []string) turnEvidence {
	texts := &c.turnTexts
	ev := turnEvidence{
		meanings: texts.meanings(q.vector, q.baseline), keywords: texts.keywords(query), nearby: make([]float32, len(texts.docs)),
		threads: c.threadScores(query),
	}
	lent := make([]float32, len(texts.docs))
	var reached []doc
	for i, share := range texts.shares(query) {
		matches := texts.matches(query[i])
		for _, p := range matches {
			for d, part := range c.around(p.doc) {
				lent[d], reached = max(lent[d], part*share*texts.presence(p)), append(reached, d)
			}
		}
		for _, p := range matches {
			lent[p.doc] = 0
		}
		for _, d := range reached {
			ev.nearby[d], lent[d] = ev.nearby[d]+lent[d], 0
		}
		reached = reached[:0]
	}
	return ev
}

// around yields the turns near one, with the share of its words that each
// borrows. The reply to a question seldom repeats it.
func (c *catalog) around(d doc) func(yield func(doc, float32) bool) {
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
func (c *catalog) threadScores(query []string) map[*thread]float32 {
	scores := map[*thread]float32{}
	average := float32(c.turnTexts.length) / float32(max(len(c.threads), 1))
	var sum float32
	for _, term := range query {
		counts := map[*thread]float32{}
		for _, p := range c.turnTexts.matches(term) {
			counts[c.turnOf[p.doc].thread] += float32(p.count)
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

func (c *catalog) rankTurns(q *question, passes func(doc) bool, limit int) []hit {
	speakers, query := c.speakersIn(q)
	onlySpeakers := len(query) == 0 && len(speakers) > 0
	if onlySpeakers {
		query = q.terms
	}
	ev := c.turnEvidence(q, query)
	relevant := func(d doc) bool { return d != noDoc && q.relevant(c.turnTexts.docs[d], ev.meanings[d], ev.keywords[d]) }
	meaningOf := func(d doc) float32 {
		if d == noDoc {
			return 0
		}
		return ev.meanings[d]
	}
	best := top[hit]{limit: limit, order: byScore}
	for i := range c.turnOf {
		d, t := doc(i), &c.turnOf[i]
		if t.thread == nil {
			continue
		}
		candidate := relevant(d) || relevant(t.before) || relevant(t.after) || q.timely(t.said, t.about) || onlySpeakers && speakers[t.speaker]
		if !candidate || !passes(d) {
			continue
		}
		h := hit{doc: d, said: t.said, confidence: turnTrust, strength: 1, parts: parts{
			meaning:  turnMeaning * ev.meanings[d],
			keywords: turnKeywords * ev.keywords[d],
			time:     turnTime * q.timeFit(t.said, t.about),
			recency:  q.recencyWeight(turnRecency) * q.recency(t.said),
			context:  nearbyKeywords*ev.nearby[d] + nearbyMeaning*(meaningOf(t.before)+meaningOf(t.after)) + threadKeywords*ev.threads[t.thread],
		}}
		if q.hasTopic() {
			h.prior = turnLength * float32(math.Log1p(float64(min(c.turnTexts.docs[d].length, 40))))
			if !t.asks {
				h.prior += turnStates
			}
		}
		if speakers[t.speaker] {
			h.entities = turnSpeaker
		}
		if q.asksWhen && !t.about.empty() {
			h.time += turnDated
		}
		best.add(h.scored())
	}
	return withoutStragglers(best.sorted(), turnStraggler)
}
