// Package rank scores the memories and the turns of a catalog for a question. docs/benchmarks.md says
// how the weights were chosen. Reading the hits from the store is left to package recall.
package rank

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall/pattern"
)

// A Question is what a query's text asks for, and how it is to be ranked.
type Question struct {
	language.Search
	Text      string         // of a very long one, its start and its end
	Topic     string         // the text without the time that it names
	Words     []string       // the topic's, as [graph.NameKey] spells them
	When      graph.Interval // the time that it names
	Blank     bool           // it has no text, so its filters say all
	SmallTalk bool           // a model finds a pleasantry a little like everything
	now       graph.Instant

	Incidental bool // "today" in it does not ask for all that was said today
	Direct     bool // it wants only what matches, and nothing that those lead to
	ForQuotes  bool
	Answering  bool // it is to be answered, so its relations are always read
	Searches   bool // it is a search, and not any message that was sent

	Vector   []float32
	Baseline float32

	// The same for turns, apart from the speakers that it names.
	Speakers     []string
	OnlySpeakers bool // it asks for nothing else
	SpokenTopic  string
	SpokenTerms  []string
	SpokenVector []float32

	// Claims are the relations that it goes through, and Trail is where they lead in one catalog.
	Claims []language.Claim
	Trail  pattern.Trail

	Pooling bool   // the hits are for the reranker to read
	Logits  Logits // nil until it has
}

// ReadQuestion reads a query that is asked at a time.
func ReadQuestion(ctx context.Context, reader language.Reader, text string, now time.Time) (Question, error) {
	const longest = 4000 // bytes
	text = language.Ends(text, longest)
	read, err := reader.Read(ctx, text, language.Context{Form: language.Query, Said: now})
	if err != nil {
		return Question{}, err
	}
	s := read[0]
	q := Question{Search: s.Query, Text: text, Topic: s.Text, Blank: strings.TrimSpace(text) == "", SmallTalk: s.Act == language.SmallTalk, now: graph.At(now)}
	if !s.Time.To.IsZero() {
		q.When = graph.Interval{From: graph.At(s.Time.From), To: graph.At(s.Time.To)}
	}
	for word := range strings.FieldsSeq(q.Topic) {
		q.Words = append(q.Words, strings.Fields(graph.NameKey(strings.TrimRight(word, `.,;:!?"')`)))...)
	}
	return q, nil
}

// HasTopic is false for a question that only time can answer.
func (q *Question) HasTopic() bool {
	return len(q.Terms) > 0 || !q.Blank && !q.Latest && q.When.Empty()
}

// timeFit says how well a text fits the time that the question names.
func (q *Question) timeFit(said graph.Instant, about graph.Interval) float32 {
	switch {
	case q.When.Empty():
		return 0
	case !q.When.Holds(said):
		return about.Fit(q.When)
	case about.Empty():
		return 1
	}
	return max(about.Fit(q.When), 0.7)
}

// nearness is 1 for what was said in the time that the question names, and a third a week outside it.
func (q *Question) nearness(said graph.Instant) float32 {
	if q.When.Empty() {
		return 0
	}
	return float32(math.Exp(-max(0, q.When.From-said, said-q.When.To).Days() / 7))
}

// Recency falls from 1 to a half in a month, and slowly from there.
func (q *Question) Recency(said graph.Instant) float32 {
	return float32(1 / (1 + max(0, q.now-said).Days()/30))
}

// addTimeBounds adds what the time that a question names or implies can give each document.
// What was said before that time gets at least earlier.
func (q *Question) addTimeBounds(l corpus.Bounds, texts *corpus.Corpus, weight, earlier float32) {
	if q.Latest || q.Blank {
		texts.InRanges(func(from, to corpus.Doc) {
			for d := from; d < to; d++ {
				l.Add(d, corpus.Quantize(askedRecency*q.Recency(texts.Said[d])))
			}
		})
	}
	if q.When.Empty() {
		return
	}
	during, before := corpus.Quantize(weight), corpus.Quantize(earlier)-1
	texts.InRanges(func(from, to corpus.Doc) {
		when, stretch := q.When, l[from:to]
		for i, said := range texts.Said[from:to] {
			if said < when.From {
				stretch[i] += before
			} else if said < when.To {
				stretch[i] += during
			}
		}
	})
	for _, dated := range texts.Dated {
		if fit := dated.About.Fit(q.When); fit > 0 && texts.Said[dated.Doc] < q.When.From {
			l.Add(dated.Doc, corpus.Quantize(max(0, weight*fit-earlier)))
		} else if fit > 0 && texts.Said[dated.Doc] >= q.When.To {
			l.Add(dated.Doc, corpus.Quantize(weight*fit))
		}
	}
}
