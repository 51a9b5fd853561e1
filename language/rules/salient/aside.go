package salient

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

var (
	// aside starts a remark that ties a statement to the talk around it.
	aside = lazy.Compile(`(?i), (?:so|which|and (?:even|that|it))\b|(?:;| ?[—–]| -) ?(?:it|that|they|there)\b`)
	// toKeep is the user's own request to keep what follows.
	toKeep = lazy.Compile(`(?i)^(?:(?:oh|also|and|please),? )*(?:remember|note|keep in mind|bear in mind)(?: that|:) `)
	// standsAlone is a normalised text with a subject of its own, and a verb after it.
	standsAlone = shape(notPronoun + `(?:\S+ )*(?:is|are|has|have|will|must|\w{2,}s) \S+`)
	// likesAFeature is a liking for a feature of what an earlier sentence named, as in
	// "I love the food and how green it is".
	likesAFeature = shape(`i \w+ the (?:\S+ ){1,3}(?:,|and)`)
)

// withoutAside drops a statement's closing remark, unless that has a fact of its own.
func (r *reading) withoutAside(text string) string {
	at := aside.FindStringIndex(maskQuotations(text))
	if at == nil {
		return text
	}
	head, tail := text[:at[0]], text[at[0]:]
	if _, ok := r.classify(head, true); !ok || r.evidence(tail, counted|upcoming|named) != 0 {
		return text
	}
	if _, ok := r.classify(WithoutLeadIn(strings.TrimLeft(tail, ",; ")), false); ok {
		return text
	}
	return head
}

// isDictated reports whether a statement of any shape is to be kept, because the
// sentence that it was in asks for that.
func isDictated(sentence, statement string) bool {
	g := normalise(statement)
	return toKeep.MatchString(sentence) && standsAlone.MatchString(g) && !codeTerm.MatchString(g)
}
