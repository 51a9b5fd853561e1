package salient

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

var (
	heOrShe  = lazy.Compile(`(?i)^(?:she|he)(['’]s)? `)
	relative = lazy.Compile(`(?i)\b(?:my|our) (?:(?:best|old|older|younger|little|big|new) )?` + kin + `\b`)
	// detail adds to what the sentence before said.
	detail     = shape(`(?:it|that|they) (?:cost|costs|was|were|is|are|came to|starts|has to be|needs to be)`)
	verdict    = shape(`i (?:did not |do not )?(?:loved?|liked?|hated?|enjoy(?:ed)?) (?:it|them)`)
	department = lazy.Compile(`^(?:from|in) \pL+ `)
	year       = oneOf(`1\d{3}`)
	ofOther    = shape(lifeEvent)
)

// resolved replaces a leading "he" or "she" with the one person that the sentence
// before mentions.
func (r *reading) resolved(sentence string) string {
	m := heOrShe.FindStringSubmatch(sentence)
	if m == nil {
		return sentence
	}
	people := relative.FindAllString(r.previous, 2)
	for _, name := range r.names(r.previous) {
		switch {
		case name.Type != "person":
		case len(people) == 1 && strings.Contains(r.previous, people[0]+" "+name.Name):
			people[0] += " " + name.Name
		case r.follows: // else it may be anyone, such as a historical figure
			people = append(people, name.Name)
		}
	}
	if len(people) != 1 {
		return sentence
	}
	return people[0] + m[1] + " " + sentence[len(m[0]):]
}

// join adds a sentence to the fact before it, if it gives the price or the date of
// that fact's "it", or the user's verdict on it.
func (r *reading) join(sentence string) bool {
	g := normalise(sentence)
	if !r.follows || !verdict.MatchString(g) && (!detail.MatchString(g) || r.evidence(sentence, priced|upcoming) == 0) {
		return false
	}
	last := &r.facts[len(r.facts)-1]
	if strings.TrimRight(last.Content, ".!?") == last.Content {
		last.Content += "."
	}
	last.Content += " " + sentence
	return true
}

// aboutAcquaintance reports whether a text tells of the life of someone whom the
// user calls by one name. A full name, or a year, more often marks a public figure.
func (r *reading) aboutAcquaintance(text string) bool {
	name, rest, _ := strings.Cut(text, " ")
	if m := department.FindString(rest); m != "" {
		rest = rest[len(m):]
	}
	if name, short := strings.CutSuffix(strings.ReplaceAll(name, "’", "'"), "'s"); short && name != "" {
		rest = "is " + rest
	}
	g := normalise(rest)
	at := ofOther.FindStringIndex(g)
	if at == nil || !definite(g[at[1]:], open) || slices.ContainsFunc(strings.Fields(g), year.MatchString) {
		return false
	}
	names := r.names(text)
	return len(names) > 0 && names[0].Start == 0 && names[0].Type == "person"
}
