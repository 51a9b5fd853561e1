package tagger

import (
	"slices"
	"sort"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/sentence"
)

const (
	// nameOdds is the least mean probability of the words of a name. A false entity costs more than a missed one.
	nameOdds = 0.8
	// nameEnds is how sure the model must be to end a name between two capitalised words.
	nameEnds = 0.99
)

func (t Tags) names() []Name { return spansOf(t.heads["name"], t.words, true) }

// spansOf reads a head whose labels are O, and then B-x and I-x for each type x. It decides on
// the bounds first, with the odds of all types summed, since doubt about a type is none about a name.
func spansOf(h head, words []word, areNames bool) (spans []Name) {
	first, kind := -1, 0
	end := func(next int) {
		if first >= 0 && (!areNames || 1-h.mean(words[first:next]).Of("O") >= nameOdds) {
			spans = append(spans, typed(h, words[first:next]))
		}
		first = -1
	}
	for i, w := range words {
		scores, begins := h.of(w.scores), float32(0)
		for label := 1; label < len(scores); label += 2 {
			begins += scores[label]
		}
		likeliest := slices.Index(scores[1:], slices.Max(scores[1:]))
		otherType := likeliest/2 != kind && scores[1+2*kind]+scores[2+2*kind] < 0.05
		sure := float32(0.5)
		if areNames && first >= 0 && w.gap == space && w.hasCapital() && words[i-1].hasCapital() { // half of a name is another entity
			sure, otherType = nameEnds, false
		}
		switch {
		case scores[0] > sure:
			end(i)
		case first < 0, w.gap == lineBreak, otherType, begins > sure*(1-scores[0]) && w.gap != joined:
			end(i)
			first, kind = i, likeliest/2
		}
	}
	end(len(words))
	return spans
}

func typed(h head, words []word) Name {
	odds := h.mean(words)
	for label := 1; label < len(odds.values); label += 2 {
		odds.values[label] += odds.values[label+1]
	}
	inside := 1 - odds.values[0]
	odds.values[0] = 0
	return Name{extent(words), strings.TrimPrefix(odds.Best(), "B-"), odds.Of(odds.Best()) / max(inside, 1e-6)}
}

// NameOdds returns the highest probability that a word of a span is part of a name.
func (t Tags) NameOdds(s sentence.Span) (most float32) {
	for _, w := range t.wordsIn(s) {
		most = max(most, 1-t.heads["name"].of(w.scores)[0])
	}
	return most
}

func (t Tags) wordsIn(s sentence.Span) []word {
	rest := t.words[sort.Search(len(t.words), func(i int) bool { return t.words[i].End > s.Start }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Start >= s.End })]
}
