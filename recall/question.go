package recall

import (
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
)

// maxQuestion is how much of a long message is searched for: its start and its
// end, where the question usually is.
const maxQuestion = 4000

var (
	latestWords  = wordList("latest newest recent lately")
	fillers      = wordList("latest newest recent lately happen discuss talk say tell mention chat go thing remember plan schedule")
	answers      = wordList("yes yeah yep nope")
	talkingWords = wordList("ask discuss talk mention chat conversation")
	pleasantries = wordList("ok okay thanks thank hi hello hey bye goodbye yes yeah yep nope sure great cool nice good fine right morning evening night cheers lol got sounds much lot hows going lovely perfect awesome brilliant ta thx haha")
)

func wordList(words string) func() func(term string) bool {
	return sync.OnceValue(func() func(string) bool { return oneOf(words) })
}

// A question is what a query's text asks for.
type question struct {
	text  string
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

	ofAssistant bool // it asks what the assistant said
	recollects  bool // it asks what was asked or talked of
	forQuotes   bool
	stance      language.Stance // set for quotes only
	searches    bool            // it is a search, and not any message that was sent

	vector   []float32
	baseline float32

	// The same for turns, apart from the speakers that it names.
	speakers     []string
	onlySpeakers bool // it asks for nothing else
	spokenTopic  string
	spokenTerms  []string
	spokenVector []float32

	pooling bool   // the hits are for the reranker to read
	logits  logits // nil unless it has
}

func readQuestion(text string, now time.Time) question {
	if len(text) > maxQuestion {
		text = strings.ToValidUTF8(text[:maxQuestion/2]+"\n"+text[len(text)-maxQuestion/2:], "")
	}
	q := question{text: text, topic: text, now: at(now), blank: strings.TrimSpace(text) == ""}
	if span, ok := times.Asked(text, now); ok {
		q.when = interval{at(span.From), at(span.To)}
		q.topic = text[:span.Start] + text[span.End:]
	}
	q.terms = terms.Asked(q.topic)
	for word := range strings.FieldsSeq(q.topic) {
		q.words = append(q.words, strings.Fields(graph.NameKey(strings.TrimRight(word, `.,;:!?"')`)))...)
	}
	q.asksWhen = len(q.words) > 0 && q.words[0] == "when"
	q.ofAssistant = asksOfAssistant(q.words)
	q.recollects = q.ofAssistant || slices.ContainsFunc(q.terms, talkingWords())
	q.latest = slices.ContainsFunc(q.terms, latestWords())
	if q.latest || !q.when.empty() {
		// In "what happened recently", the verb is no topic.
		isFiller := fillers()
		if !slices.ContainsFunc(q.terms, func(term string) bool { return !isFiller(term) }) {
			q.terms = nil
		}
	}
	return q
}

// asksOfAssistant looks for "you" with a verb in the past, as "can you suggest" has not.
func asksOfAssistant(words []string) bool {
	for i, w := range words {
		switch {
		case w == "assistant", w == "you" && i > 0 && words[i-1] == "did":
			return true
		case w == "your" && slices.ContainsFunc(words[i+1:min(i+3, len(words))], isAssistantsWork):
			return true
		case i > 0 && words[i-1] == "you" && (strings.HasSuffix(w, "ed") || slices.Contains(strings.Fields("said told gave wrote made had were sent"), w)):
			return true
		}
	}
	return false
}

func isAssistantsWork(word string) bool {
	return slices.Contains([]string{"advice", "answer", "reply", "suggestion", "recommendation", "tip", "explanation", "idea"}, strings.TrimSuffix(word, "s"))
}

// oneOf returns a test for the terms of some words.
func oneOf(words string) func(term string) bool {
	list := terms.Asked(words)
	return func(term string) bool { return slices.Contains(list, term) }
}

// smallTalk reports whether a message is only a pleasantry. A model finds those
// a little like everything.
func (q *question) smallTalk() bool {
	isPleasantry := pleasantries()
	return !q.latest && q.when.empty() && !slices.ContainsFunc(q.terms, func(term string) bool { return !isPleasantry(term) })
}

// isSmallTalk is [question.smallTalk] for a turn. A bare yes or no is an answer.
func isSmallTalk(text string) bool {
	const longest = 40
	if len(text) > longest {
		return false
	}
	said, isPleasantry, isAnswer := terms.Of(text), pleasantries(), answers()
	return len(said) > 0 && !slices.ContainsFunc(said, func(term string) bool { return !isPleasantry(term) || isAnswer(term) })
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

// nearness is 1 for what was said in the time that the question names, and a third a week outside it.
func (q *question) nearness(said instant) float32 {
	if q.when.empty() {
		return 0
	}
	return float32(math.Exp(-max(0, q.when.from-said, said-q.when.to).days() / 7))
}

// recency falls from 1 to a half in a month, and slowly from there.
func (q *question) recency(said instant) float32 {
	return float32(1 / (1 + max(0, q.now-said).days()/30))
}

// leadByTime adds what the time that a question names or implies can give each document.
// What was said before that time gets at least earlier.
func (q *question) leadByTime(l leads, texts *corpus, weight, earlier float32) {
	if q.latest || q.blank {
		texts.inStretches(func(from, to doc) {
			for d := from; d < to; d++ {
				l.add(d, steps(askedRecency*q.recency(texts.said[d])))
			}
		})
	}
	if q.when.empty() {
		return
	}
	during, before := steps(weight), steps(earlier)-1
	texts.inStretches(func(from, to doc) {
		when, stretch := q.when, l[from:to]
		for i, said := range texts.said[from:to] {
			if said < when.from {
				stretch[i] += before
			} else if said < when.to {
				stretch[i] += during
			}
		}
	})
	for _, dated := range texts.dated {
		if fit := dated.about.fit(q.when); fit > 0 && texts.said[dated.doc] < q.when.from {
			l.add(dated.doc, steps(max(0, weight*fit-earlier)))
		} else if fit > 0 && texts.said[dated.doc] >= q.when.to {
			l.add(dated.doc, steps(weight*fit))
		}
	}
}
