package entities

import (
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// lowerCaseName returns the end of a person's or a project's name that is written
// without capitals at i, or i.
func (r *nameReader) lowerCaseName(i int) int {
	key, after := r.key(i), r.key(i+1)
	if r.isCaselessName(i) {
		return i + 1
	}
	if r.at(i).capital || token.FunctionWords[key] || r.isNotName(key) || len(key) < 3 {
		return i
	}
	rare := func(j int) bool {
		k := r.key(j)
		return r.at(j).lettered && len(k) > 2 && token.AllBytes(k, token.IsLetter) && !r.isOrdinary(k) && !r.isNotName(k)
	}
	introduced := r.roles[r.key(i-1)] && r.is(i-2, "my", "our", "his", "her") || token.Honorifics[r.key(i-1)]
	switch {
	case r.given[key] && r.surnames[after] && (rare(i) || rare(i+1)):
		return i + 2
	case r.is(i-1, "a", "an", "the", "some") && !r.is(i+1, "project"):
		return i
	case r.given[key] && rare(i):
		return i + 1
	case r.given[key] && (introduced || personVerbs[after] && (i == 0 || r.is(i-1, "and", "that", "but"))):
		return i + 1
	case rare(i) && introduced && (r.surnames[key] || personVerbs[after] || r.is(i+1, "is", "has", "")),
		rare(i) && r.is(i-1, "project") && !r.is(i-2, "a", "the", "my", "our", "this"):
		return i + 1
	}
	return i
}

// isCaselessName reports whether word i is in a script without capitals, where an
// English sentence introduces a person.
func (r *nameReader) isCaselessName(i int) bool {
	w := r.at(i)
	first, _ := utf8.DecodeRuneInString(w.text)
	short := !w.unspaced || utf8.RuneCountInString(w.text) <= 5
	return unicode.Is(unicode.Lo, first) && short && (r.introducesPerson(i) || personVerbs[r.key(i+1)] || personBefore[r.key(i-1)])
}

// unspacedNames finds the known names in word i, which is a run of a script
// without spaces. Nothing else marks a name there.
func (r *nameReader) unspacedNames(i int) []candidate {
	const shortest, longest = 2, 8 // characters
	w := r.at(i)
	var bounds []int
	for at := range w.text {
		bounds = append(bounds, w.start+at)
	}
	bounds = append(bounds, w.end)
	var found []candidate
	for from := 0; from < len(bounds); from++ {
		for to := min(from+longest, len(bounds)-1); to >= from+shortest; to-- {
			name := r.text[bounds[from]:bounds[to]]
			if typ, ok := r.known(name); ok {
				found = append(found, candidate{first: i, next: i + 1, Mention: Mention{name, typ, bounds[from], bounds[to]}})
				from = to - 1
				break
			}
		}
	}
	return found
}
