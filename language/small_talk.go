package language

import (
	"slices"
	"sync"

	"github.com/hyphel-memory/hyphel/internal/terms"
)

var (
	yesOrNo      = NewTermSet("yes yeah yep nope")
	pleasantries = NewTermSet(`ok okay thanks thank hi hello hey bye goodbye yes yeah yep nope sure great cool nice good fine right
		morning evening night cheers lol got sounds much lot hows going lovely perfect awesome brilliant ta thx haha`)
)

// OnlyPleasantries reports whether a text's search terms are all greetings, thanks and the
// like, as they are if it has none. It is the one test for small talk.
func OnlyPleasantries(terms []string) bool { return pleasantries.All(terms) }

// IsSmallTalk reports whether a turn is only a short pleasantry. A bare yes or no is an answer.
func IsSmallTalk(text string) bool {
	const longest = 40 // bytes
	if len(text) > longest {
		return false
	}
	said := terms.Of(text)
	return len(said) > 0 && OnlyPleasantries(said) && !yesOrNo.Any(said)
}

// A TermSet holds the search terms of some words.
type TermSet func() []string

// NewTermSet makes a set of words that are separated by spaces. They are stemmed on first use.
func NewTermSet(words string) TermSet {
	return sync.OnceValue(func() []string { return terms.Asked(words) })
}

// Any reports whether the set has any of the terms.
func (s TermSet) Any(terms []string) bool {
	return slices.ContainsFunc(terms, func(term string) bool { return slices.Contains(s(), term) })
}

// All reports whether the set has all of the terms.
func (s TermSet) All(terms []string) bool {
	return !slices.ContainsFunc(terms, func(term string) bool { return !slices.Contains(s(), term) })
}
