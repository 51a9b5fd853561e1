package entities

import (
	"cmp"
	"unicode"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A Mention is a name in a text.
type Mention struct {
	// Name is text[Start:End]. It has no possessive, title or version number.
	// Type is "person", "pet", "org", "place", "project", "app", "service" or "thing",
	// unless Known gave another.
	Name, Type string
	Start, End int
	// Sure says that the text leaves no doubt whether it is a person or a place.
	Sure bool
}

const (
	person  = "person"
	org     = "org"
	place   = "place"
	app     = "app"
	service = "service"
)

// Known says whether the user's graph has an entity by this name or short name,
// in any case, and of which type, unless namesakes differ in that. It is called a few times for each word.
type Known func(name string) (typ string, ok bool)

// Marks are what a model, or else [Guess], makes of a text.
type Marks struct {
	// Names are in order and do not overlap. They need no Name.
	Names []Mention
	// MayBeName reports whether the word between two offsets could be a name where it stands.
	MayBeName func(start, end int) bool
}

// longestKnown is the most words of a known name that is found though it is not marked.
const longestKnown = 4

// Names returns the marked names of a text and those that are known, in order and without
// overlap. A known name keeps its type, unless a person is surely a place here, or a place a person.
// known may be nil. It takes time linear in the length of text.
func Names(text string, marks Marks, known Known) (found []Mention) {
	if known == nil {
		known = func(string) (string, bool) { return "", false }
	}
	marked := marks.Names
	for _, s := range splitSentences(text) {
		for i := 0; i < len(s); i++ {
			for len(marked) > 0 && marked[0].End <= s[i].start {
				marked = marked[1:]
			}
			if s[i].unspaced {
				found = append(found, unspacedNames(text, s[i], marked, known)...)
				continue
			}
			if !s[i].lettered || token.Honorifics[s.key(i)] {
				continue
			}
			next, typ, sure := i, "", false
			if len(marked) > 0 && marked[0].Start < s[i].end && s[i].key != "'s" {
				next, typ, sure = s.endOf(i, marked[0]), marked[0].Type, marked[0].Sure
			}
			if end := s.endOfKnown(text, i, marks, known); end > next {
				next, sure = end, false
			} else if next > i {
				marked = marked[1:]
			} else {
				continue
			}
			m := Mention{Name: text[s[i].start:s[next-1].end], Start: s[i].start, End: s[next-1].end}
			if typ != person && (s.is(i-1, "project") || s.is(next, "project")) {
				typ = "project"
			}
			if m.Type, _ = known(m.Name); sure && (typ == person && m.Type == place || typ == place && m.Type == person) {
				m.Type, m.Sure = typ, true
			}
			m.Type = cmp.Or(m.Type, narrowed(typ, m.Name), "thing")
			found, i = append(found, m), next-1
		}
	}
	return found
}

// endOf returns the index after the last word of a marked name that starts at word i.
func (s wordList) endOf(i int, marked Mention) int {
	next := i + 1
	for next < len(s) && s[next].start < marked.End {
		next++
	}
	if next < len(s) && numbered[s.key(next-1)] && !s[next].lettered && unicode.IsDigit(rune(s[next].text[0])) {
		next++
	}
	for ; next > i+1; next-- {
		last := s[next-1]
		isNumber := !last.lettered && unicode.IsDigit(rune(last.text[0]))
		if last.key != "'s" && (last.lettered || isNumber && marked.Type != app) {
			break
		}
	}
	return next
}

// endOfKnown returns the index after the longest known name that starts at word i, or i.
func (s wordList) endOfKnown(text string, i int, marks Marks, known Known) int {
	for next := min(i+longestKnown, len(s)); next > i; next-- {
		// One word alone may be an everyday one, as "will" is.
		plausible := next > i+1 && !token.FunctionWords[s.key(i)] || marks.MayBeName(s[i].start, s[i].end)
		if last := s[next-1]; plausible && isWordRune([]rune(last.text)[0]) {
			if _, ok := known(text[s[i].start:last.end]); ok {
				return next
			}
		}
	}
	return i
}

// unspacedNames finds the known names in a run of a script without spaces. A short run with
// none is a name if it is marked as one.
func unspacedNames(text string, w word, marked []Mention, known Known) (found []Mention) {
	const shortest, longest, longestMarked = 2, 8, 5 // characters
	var bounds []int
	for at := range w.text {
		bounds = append(bounds, w.start+at)
	}
	bounds = append(bounds, w.end)
	for from := 0; from < len(bounds); from++ {
		for to := min(from+longest, len(bounds)-1); to >= from+shortest; to-- {
			name := text[bounds[from]:bounds[to]]
			if typ, ok := known(name); ok {
				found, from = append(found, Mention{Name: name, Type: typ, Start: bounds[from], End: bounds[to]}), to-1
				break
			}
		}
	}
	if len(found) == 0 && len(marked) > 0 && marked[0].Start < w.end && len(bounds)-1 <= longestMarked {
		return []Mention{{Name: w.text, Type: marked[0].Type, Start: w.start, End: w.end}}
	}
	return found
}

// narrowed tells a hosted service from other software, which the model does not.
func narrowed(typ, name string) string {
	if typ == app && listedTypes()[fold(name)] == service {
		return service
	}
	return typ
}

// numbered are the words that name nothing without their number.
var numbered = map[string]bool{"room": true, "floor": true, "gate": true, "building": true, "terminal": true, "platform": true, "flat": true, "unit": true, "suite": true, "ward": true}
