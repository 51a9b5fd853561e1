package sentence

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

// LeadIn is a pattern for the interjections that a sentence may start with, in lower case.
const LeadIn = `^\W*(?:(?:oh|ah|hm+|um+|ok|okay|and|but|so|also|well|yeah|yes|yep|plus|btw)\W+)*`

var (
	// A verb alone opens no question, since people drop their "I": "Did some yoga", "Have to run".
	questionStart = lazy.Compile(`(?i)` + LeadIn + `(?:(?:what|when|where|who|how)s?\b|(?:whose|which|why|is|are|does|am i)\b|` +
		`(?:do|don['’]?t|have|will) (?:i|we|you|they)\b|` +
		`(?:did|was|were|has|can|could|should|would) (?:(?:i|we|you|he|she|it|they|there|my|our|anyone|anything)\b|(?-i:\p{Lu})))`)
	// "When I was young" starts a statement.
	subordinate = lazy.Compile(`(?i)` + LeadIn + `(?:when|where) (?:i|we|you|he|she|it|they|my|our|the)\b`)
)

// IsQuestion reports whether a sentence ends in a question mark or opens as an English
// question does. Ranking and quoting look only for a question mark in a turn.
func IsQuestion(text string) bool {
	if end := strings.TrimRight(text, `!)"' `); strings.HasSuffix(end, "?") || strings.HasSuffix(end, "？") {
		return true
	}
	const enough = 80 // bytes
	opening := text[:min(len(text), enough)]
	return questionStart.MatchString(opening) && !subordinate.MatchString(opening)
}
