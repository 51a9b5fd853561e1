package entities

import (
	"strings"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/entities/times"
)

// A lexicon holds the word lists of data/words. It does not change once loaded.
type lexicon struct {
	types                                      map[string]string // of the names that are listed whole
	starts                                     token.Set         // the first words of listed names of several words
	given, surnames, ordinary, notNames, roles token.Set
	heads                                      map[string]string // the type that "Street" or "Inc" gives a name
}

func loadLexicon() *lexicon {
	list := func(name string) token.Set {
		s := token.Set{}
		for _, w := range data.Words(name) {
			s[w] = true
		}
		return s
	}
	l := &lexicon{
		types: map[string]string{}, starts: token.Set{}, heads: map[string]string{},
		given: list("given-names"), surnames: list("surnames"), ordinary: list("ordinary"),
		notNames: list("not-names"), roles: list("roles"),
	}
	for _, typ := range []string{thing, app, service, org, place} {
		for name := range list(typ + "s") {
			l.types[name] = typ
		}
	}
	for _, typ := range []string{org, place} {
		for head := range list(typ + "-heads") {
			l.heads[head] = typ
		}
	}
	noteStart := func(name string) {
		if n := strings.IndexAny(name, " '+"); n > 0 {
			l.starts[name[:n]] = true
		}
	}
	for name := range l.types {
		noteStart(name)
	}
	for name := range l.notNames {
		noteStart(name)
	}
	return l
}

// inflections are regular endings, each with what it replaced in the base form.
var inflections = [][2]string{
	{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"}, {"ly", ""},
	{"ily", "y"}, {"ly", "le"}, {"ally", ""}, {"er", ""}, {"er", "e"}, {"ers", ""}, {"ers", "e"}, {"est", ""}, {"est", "e"},
	{"ness", ""}, {"ment", ""}, {"ments", ""}, {"ful", ""}, {"less", ""}, {"able", ""}, {"ation", "e"}, {"ion", "e"},
	{"ion", ""}, {"ions", ""}, {"ings", ""},
}

// isOrdinary reports whether key is an everyday word, or a regular form of one.
func (l *lexicon) isOrdinary(key string) bool {
	if l.ordinary[key] || token.FunctionWords[key] || times.PastVerbs[key] || l.roles[key] {
		return true
	}
	if len(key) > longestWord {
		return false
	}
	// "James" is not the plural of "jam", nor "Carter" one who carts.
	if l.given[key] || l.surnames[key] || l.types[key] != "" && !token.HasSuffix(key, "s") {
		return false
	}
	if head, tail, ok := strings.Cut(key, "-"); ok {
		return (len(head) <= 3 || l.isOrdinary(head)) && l.isOrdinary(tail)
	}
	for _, inflection := range inflections {
		stem, ok := strings.CutSuffix(key, inflection[0])
		n := len(stem)
		if ok && n >= 2 && (l.ordinary[stem+inflection[1]] || stem[n-1] == stem[n-2] && l.ordinary[stem[:n-1]]) {
			return true
		}
	}
	for _, prefix := range []string{"un", "re", "pre", "non", "over"} {
		if stem, ok := strings.CutPrefix(key, prefix); ok && len(stem) > 3 && l.ordinary[stem] {
			return true
		}
	}
	return false
}

// isNotName reports whether key takes a capital without being a name.
func (l *lexicon) isNotName(key string) bool {
	head, _, _ := strings.Cut(key, "-")
	return l.notNames[key] || l.notNames[head] && l.types[key] == "" ||
		l.notNames[strings.TrimSuffix(key, "s")] && !l.given[key] && l.types[key] == ""
}
