package labels

import (
	"slices"
	"strings"
	"unicode"
)

// A Role is how someone or something is known by a tie to another, as in "my older sister".
type Role struct {
	// Label is empty if only the words are known.
	Label string
	// Words are those that the label does not account for.
	Words []string
	Past  bool
}

// ReadRole reads the words of a role. label may be empty.
func ReadRole(label, words string) Role {
	r := Role{Label: label, Words: wordsOf(words)}
	for len(r.Words) > 1 && slices.Contains([]string{"ex", "former", "old", "previous"}, r.Words[0]) {
		r.Past, r.Words = true, r.Words[1:]
	}
	if last := len(r.Words) - 1; last >= 0 {
		if own := OfNoun(r.Words[last]); own != "" && (label == "" || label == own) {
			r.Label, r.Words = own, r.Words[:last]
		}
	}
	return r
}

// Fits reports whether one may have the role as the first end of a relation with a label, and whether as the second.
func (r Role) Fits(label string) (asFrom, asTo bool) {
	if r.Label == "" {
		return Of(label).HolderIsFrom(), !Of(label).HolderIsFrom()
	}
	forwards, backwards := Implies(label, r.Label)
	if Of(r.Label).HolderIsFrom() {
		return forwards, backwards
	}
	return backwards, forwards
}

// Describes reports whether a relation's own words for a role have all of r's.
func (r Role) Describes(words string) bool {
	if len(r.Words) == 0 {
		return true
	}
	said := wordsOf(words)
	return !slices.ContainsFunc(r.Words, func(word string) bool {
		return !slices.ContainsFunc(said, func(other string) bool { return strings.TrimSuffix(word, "s") == strings.TrimSuffix(other, "s") })
	})
}

// IsOneOfMany reports whether a role is too common to stand for the only one who is known to have it.
func (r Role) IsOneOfMany() bool {
	return len(r.Words) == 0 && slices.Contains([]string{"friend_of", "colleague_of", "neighbour_of", "cousin_of", "relative_of", "client_of", "reports_to"}, r.Label)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// ReadPath reads a phrase such as "my sister's husband" or "the wife of Tom". It returns the name that
// it starts from, which may be [Owner], and the roles that lead on from there. It has none if it is no such phrase.
func ReadPath(phrase string) (start string, roles []Role) {
	phrase = strings.Trim(strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(phrase, "’", "'"))), " "), "?.! ")
	if role, rest, found := strings.Cut(strings.TrimPrefix(phrase, "the "), " of "); found {
		if start, roles = ReadPath(rest); len(roles) == 0 {
			start = rest
		}
		return start, append(roles, ReadRole("", role))
	}
	steps := strings.Split(strings.ReplaceAll(withApostrophes(phrase), "s' ", "s's "), "'s ")
	first, rest, _ := strings.Cut(steps[0], " ")
	switch {
	case rest != "" && slices.Contains([]string{"my", "our", "the"}, first):
		start, steps[0] = Owner, rest
	case OfNoun(steps[0]) != "": // "mum"
		start = Owner
	default:
		start, steps = steps[0], steps[1:]
	}
	for _, step := range steps {
		roles = append(roles, ReadRole("", step))
	}
	return start, roles
}

// withApostrophes mends "my sisters husband".
func withApostrophes(phrase string) string {
	words := strings.Fields(phrase)
	for i := 0; i+1 < len(words); i++ {
		if one, plural := strings.CutSuffix(words[i], "s"); plural && OfNoun(one) != "" && words[i+1] != "in" {
			words[i] = one + "'s"
		}
	}
	return strings.Join(words, " ")
}
