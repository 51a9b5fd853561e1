package recall

import (
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A bar says what quotes a message gets, by how topical the best one is. A small model
// finds a true answer in other words no nearer than a chance match, so the message itself
// has to decide: one that asks about the user's life gets the benefit of the doubt, and
// one that anyone might send gets none. docs/benchmarks.md says what the figures were chosen on.
type bar struct {
	some, all float32 // for a few lines, and for all the room
	straggler float32 // the least share of the best quote's topicality
}

var bars = [...]bar{
	language.Impersonal: {some: 0.37, all: 0.6, straggler: 0.6},
	language.Personal:   {some: 0.25, all: 0.42, straggler: 0.45},
	language.Recalling:  {some: 0.15, all: 0.15, straggler: 0.42},
}

// fullyTopical is as high as the best quote counts for. One above it repeats the message.
const fullyTopical = 0.7

// keywordBars are for when there is no meaning to go by.
var keywordBars = [...]bar{
	language.Impersonal: {some: topicality(0, enoughKeywords), all: topicality(0, 0.8), straggler: 0.3},
	language.Personal:   {some: topicality(0, 0.3), all: topicality(0, enoughKeywords), straggler: 0.3},
	language.Recalling:  {some: topicality(0, 0.15), all: topicality(0, 0.15), straggler: 0.1},
}

// With no quote as topical as convincing, the answer is among the first few or nowhere.
const convincing, mostGuesses = 0.4, 14

// fewLines is the room for quotes that may be beside the point, in characters.
const fewLines = 500

// barFor returns the bar for a question.
func (c *catalog) barFor(q *question) bar {
	if !q.hasTopic() || q.onlySpeakers {
		return bar{} // its time or its speaker is all that it asks for
	}
	b := bars[q.stance]
	// The nearest text by chance is nearer among many.
	if q.stance != language.Recalling {
		byChance := float32(min(0.16, 0.06*math.Log(max(1, float64(c.turnTexts.live)/180))))
		b.some, b.all = b.some+byChance, b.all+byChance
	}
	if q.spokenVector == nil || c.turnTexts.missing > c.turnTexts.live/2 { // keywords are all that there is
		b = keywordBars[q.stance]
	}
	return b
}

// stanceOf also counts a message as personal if it has a name that past turns have.
func (c *catalog) stanceOf(q *question) language.Stance {
	stance := language.StanceOf(q.text)
	switch {
	case len(q.speakers) > 0, q.ofAssistant, q.recollects && stance == language.Personal:
		return language.Recalling
	case q.searches, slices.ContainsFunc(q.words, c.isKnownName): // whoever searches expects the user's own words
		return max(stance, language.Personal)
	}
	return stance
}

// isKnownName reports whether past turns have a word, and it is a name: a person's, or
// one so rare that the model has no token for it, as a pet's or a project's.
func (c *catalog) isKnownName(word string) bool {
	found := terms.Of(word)
	if len(found) != 1 || len(c.turnTexts.postingsOf(found[0])) == 0 {
		return false
	}
	unlisted, givenName := restate.Unlisted(found[0])
	return givenName || unlisted && (c.model == nil || c.model.Pieces(word) != 1)
}
