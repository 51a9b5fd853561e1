package recall

import (
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

var W = map[string]float32{"meaning": 0.4, "keywords": 0.25, "window": 0.25, "reply": 0.7, "lead": 0.4, "far": 0.3,
	"mReply": 0.1, "mLead": 0.05, "tKey": 0.15, "tMean": 0.1, "speaker": 0.12, "time": 0.2, "when": 0.05, "length": 0.02, "asks": 0.01, "askReply": 1.2, "slack": 7}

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
	nearby                        []float32
	threadKeywords, threadMeaning map[*thread]float32
}

func (c *catalog) turnEvidence(q *question, query []string) turnEvidence {
	texts := &c.turnTexts
	ev := turnEvidence{
		meanings: texts.meanings(q.vector, q.baseline), keywords: texts.keywords(query), nearby: make([]float32, len(texts.docs)),
		threadKeywords: c.threadKeywords(query), threadMeaning: map[*thread]float32{},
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
	for d, meaning := range ev.meanings {
		if meaning >= faintlyRelated {
			th := c.turnOf[d].thread
			ev.threadMeaning[th] = max(ev.threadMeaning[th], meaning)
		}
	}
	return ev
}

// around yields the turns near one, with the share of its words that each
// borrows. The reply to a question seldom repeats it.
func (c *catalog) around(d doc) func(yield func(doc, float32) bool) {
	return func(yield func(doc, float32) bool) {
		t := &c.turnOf[d]
		reply := W["reply"]
		if t.asks {
			reply = W["askReply"]
		}
		if t.after != noDoc && (!yield(t.after, reply) || c.turnOf[t.after].after != noDoc && !yield(c.turnOf[t.after].after, W["far"])) {
			return
		}
		if t.before != noDoc && yield(t.before, W["lead"]) && c.turnOf[t.before].before != noDoc {
			yield(c.turnOf[t.before].before, W["far"])
		}
	}
}

// threadKeywords is BM25 with each conversation as one document.
func (c *catalog) threadKeywords(query []string) map[*thread]float32 {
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
		if t.thread == nil || !(relevant(d) || relevant(t.before) || relevant(t.after) || q.timely(t.said, t.about) || onlySpeakers && speakers[t.speaker]) || !passes(d) {
			continue
		}
		h := hit{doc: d, said: t.said, confidence: 1, strength: 1, parts: parts{
			meaning:  W["meaning"] * ev.meanings[d],
			keywords: W["keywords"] * ev.keywords[d],
			time:     W["time"] * q.turnTimeFit(t),
			recency:  q.recencyWeight(0.002) * q.recency(t.said),
			context: W["window"]*ev.nearby[d] + W["mReply"]*meaningOf(t.before) + W["mLead"]*meaningOf(t.after) +
				W["tKey"]*ev.threadKeywords[t.thread] + W["tMean"]*ev.threadMeaning[t.thread],
		}}
		if q.hasTopic() {
			h.prior = W["length"] * float32(math.Log1p(float64(min(c.turnTexts.docs[d].length, 40))))
			if !t.asks {
				h.prior += W["asks"]
			}
		}
		if speakers[t.speaker] {
			h.entities = W["speaker"]
		}
		if q.asksWhen && !t.about.empty() {
			h.time += W["when"]
		}
		best.add(h.scored())
	}
	return withoutStragglers(best.sorted(), 0.2)
}

// turnTimeFit also counts the days after the asked time, since people tell of
// an event a little later.
func (q *question) turnTimeFit(t *turnEntry) float32 {
	fit := q.timeFit(t.said, t.about)
	if late := float32((t.said - q.when.to).days()); !q.when.empty() && late >= 0 && late < W["slack"] {
		fit = max(fit, 0.7*(1-late/W["slack"]))
	}
	return fit
}
