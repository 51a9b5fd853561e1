package quote

import (
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

// A threshold says what quotes a message gets, by how topical the best one is. A small model
// finds a true answer in other words no nearer than a chance match, so the message itself
// has to decide: one that asks about the user's life gets the benefit of the doubt, and
// one that anyone might send gets none. docs/benchmarks.md says what the figures were chosen on.
type threshold struct {
	some, all float32 // for a few lines, and for all the room
	cutoff    float32 // the least share of the best quote's topicality
}

var thresholds = [...]threshold{
	language.Impersonal: {some: 0.37, all: 0.6, cutoff: 0.6},
	language.Personal:   {some: 0.25, all: 0.42, cutoff: 0.45},
	language.Recalling:  {some: 0.15, all: 0.15, cutoff: 0.42},
}

// fullyTopical is as high as the best quote counts for. One above it repeats the message.
const fullyTopical = 0.7

// keywordThresholds are for when there is no meaning to go by.
var keywordThresholds = [...]threshold{
	language.Impersonal: {some: topicality(0, corpus.EnoughKeywords), all: topicality(0, 0.8), cutoff: 0.3},
	language.Personal:   {some: topicality(0, 0.3), all: topicality(0, corpus.EnoughKeywords), cutoff: 0.3},
	language.Recalling:  {some: topicality(0, 0.15), all: topicality(0, 0.15), cutoff: 0.1},
}

// With no quote as topical as convincing, the answer is among the first few or nowhere.
const convincing, mostGuesses = 0.4, 14

// fewLines is the room for quotes that may be beside the point, in characters.
const fewLines = 500

// thresholdFor returns the threshold for a question.
func thresholdFor(c *index.Catalog, q *rank.Question) threshold {
	if !q.HasTopic() || q.OnlySpeakers {
		return threshold{} // its time or its speaker is all that it asks for
	}
	b := thresholds[q.Stance]
	// The nearest text by chance is nearer among many.
	if q.Stance != language.Recalling {
		byChance := float32(min(0.16, 0.06*math.Log(max(1, float64(c.TurnTexts.Live)/180))))
		b.some, b.all = b.some+byChance, b.all+byChance
	}
	if q.SpokenVector == nil || c.TurnTexts.Missing > c.TurnTexts.Live/2 { // keywords are all that there is
		b = keywordThresholds[q.Stance]
	}
	return b
}

// stanceOf also counts a message as personal if it has a name that past turns have.
func stanceOf(c *index.Catalog, q *rank.Question) language.Stance {
	stance := q.Stance
	switch {
	case len(q.Speakers) > 0, q.OfAssistant, q.Recollects && stance == language.Personal:
		return language.Recalling
	case q.Searches, slices.ContainsFunc(q.Words, func(word string) bool { return isKnownName(c, word) }): // whoever searches expects the user's own words
		return max(stance, language.Personal)
	}
	return stance
}

// isKnownName reports whether past turns have a word, and it is a name: a person's, or
// one so rare that the model has no token for it, as a pet's or a project's.
func isKnownName(c *index.Catalog, word string) bool {
	found := terms.Of(word)
	if len(found) != 1 || len(c.TurnTexts.PostingsOf(found[0])) == 0 {
		return false
	}
	unlisted, givenName := restate.Unlisted(found[0])
	return givenName || unlisted && (c.Model == nil || c.Model.Pieces(word) != 1)
}
