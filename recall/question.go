package recall

import (
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

// maxQuestion is how much of a long message is searched for: its start and its
// end, where the question usually is.
const maxQuestion = 4000

// A question is what a query's text asks for.
type question struct {
	topic string   // the text without the time that it names
	terms []string // the topic's
	words []string // as [graph.NameKey] spells them
	when  interval // the time that it names
	now   instant

	blank    bool // it has no text, so its filters say all
	latest   bool // it asks for what is recent
	asksWhen bool
	// inPassing says that "today" in it does not ask for all that was said today.
	inPassing bool
	direct    bool // it wants only what matches, and nothing that those lead to

	vector   []float32
	baseline float32
}

func readQuestion(text string, now time.Time) question {
	if len(text) > maxQuestion {
		text = strings.ToValidUTF8(text[:maxQuestion/2]+"\n"+text[len(text)-maxQuestion/2:], "")
	}
	q := question{topic: text, now: at(now), blank: strings.TrimSpace(text) == ""}
	if span, ok := entities.Asked(text, now); ok {
		q.when = interval{at(span.From), at(span.To)}
		q.topic = text[:span.Start] + text[span.End:]
	}
	q.terms = terms.Asked(q.topic)
	for word := range strings.FieldsSeq(q.topic) {
		q.words = append(q.words, strings.Fields(graph.NameKey(strings.TrimRight(word, `.,;:!?"')`)))...)
	}
	q.asksWhen = len(q.words) > 0 && q.words[0] == "when"
	q.latest = slices.ContainsFunc(q.terms, oneOf("latest newest recent lately"))
	if q.latest || !q.when.empty() {
		// In "what happened recently", the verb is no topic.
		isFiller := oneOf("latest newest recent lately happen discuss talk say tell mention chat go thing remember plan schedule")
		if !slices.ContainsFunc(q.terms, func(term string) bool { return !isFiller(term) }) {
			q.terms = nil
		}
	}
	return q
}

// oneOf returns a test for the terms of some words.
func oneOf(words string) func(term string) bool {
	list := terms.Asked(words)
	return func(term string) bool { return slices.Contains(list, term) }
}

// smallTalk reports whether a message is only a pleasantry. A model finds those
// a little like everything.
func (q *question) smallTalk() bool {
	isPleasantry := oneOf("ok okay thanks thank hi hello hey bye goodbye yes yeah yep nope sure great cool nice good fine right morning evening night cheers lol got sounds much lot")
	return !q.latest && q.when.empty() && !slices.ContainsFunc(q.terms, func(term string) bool { return !isPleasantry(term) })
}

// hasTopic is false for a question that only time can answer.
func (q *question) hasTopic() bool {
	return len(q.terms) > 0 || !q.blank && !q.latest && q.when.empty()
}

// timeFit says how well a text fits the time that the question names.
func (q *question) timeFit(said instant, about interval) float32 {
	switch {
	case q.when.empty():
		return 0
	case !q.when.holds(said):
		return about.fit(q.when)
	case about.empty():
		return 1
	}
	return max(about.fit(q.when), 0.7)
}

// recency falls from 1 to a half in a month, and slowly from there.
func (q *question) recency(said instant) float32 {
	return float32(1 / (1 + max(0, q.now-said).days()/30))
}
