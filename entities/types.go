package entities

import (
	"cmp"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// typeOf returns the type of c from the firmest evidence there is: the user's
// graph, the words that introduce it, the lists, its own words, then its context.
func (r *nameReader) typeOf(c candidate) (typ string, guessed bool) {
	if typ, ok := r.known(c.Name); ok && typ != "" {
		return typ, false
	}
	i, next := c.first, c.next
	first, last := r.key(i), r.key(next-1)
	listed, context := r.types[r.phrase(i, next)], r.typeByContext(i, next)
	switch {
	case r.is(i-1, "project", "codename", "codenamed") || r.is(next, "project") && (listed == "" || listed == place || r.isOrdinary(first)):
		return project, false
	case r.introducesPerson(i) && (listed == "" || r.given[first] || !r.is(i-1, ",", "is")):
		return person, false
	case listed != "" && r.given[first] && next == i+1 && r.isNamesake(i, listed, context):
		return person, false
	case listed == "" && r.given[first] && r.is(i-1, ",") && r.is(next, "is", "was", "has", "will"): // a new clause, not a name for the last
		return person, false
	case listed == service && context == org:
		return org, false
	case listed == org && context == thing && r.is(i-1, "a", "an"):
		return thing, false
	}
	if typ := cmp.Or(listed, r.typeByHead(i, next), r.typeByFirstWord(i, next, context), context); typ != "" {
		return typ, false
	}
	if r.surnames[last] || next > i+2 && r.isInitial(next-2) && !r.isOrdinary(first) {
		return person, false
	}
	return r.guessType(i, next), true
}

// isNamesake reports whether the listed name at i, which is also a given name, is
// a person's here.
func (r *nameReader) isNamesake(i int, listed, context string) bool {
	switch {
	case context != "":
		return context == person
	case listed == place:
		return r.is(i-1, "with")
	}
	return r.is(i+1, "'s", "is", "and")
}

// typeByFirstWord returns the type that a given name, a direction or a maker at
// the start of a name gives it.
func (r *nameReader) typeByFirstWord(i, next int, context string) string {
	first, maker, last := r.key(i), r.types[r.key(i)], r.types[r.key(next-1)]
	if next == i+1 {
		impersonal := context == place || context == org || context == project
		switch {
		case !r.given[first], impersonal && (r.isOrdinary(first) || r.is(i-1, "in", "at")):
			return ""
		case r.is(i-1, "in") && r.is(next, ",", ".", "") && !r.is(i-2, "interested", "believe", "trust", "faith"), r.inState(next):
			return place
		}
		return person
	}
	rest := r.types[r.phrase(i+1, next)]
	switch {
	case r.given[first]:
		return person
	case directions[first] && (rest == place || rest == "" && !r.isOrdinary(r.key(next-1))), r.is(i, "old", "new") && rest == place,
		r.is(i, "san", "santa", "santo", "sao", "los", "las"):
		return place
	case r.is(i, "hurricane", "typhoon", "cyclone"):
		return thing
	case maker == place:
		return ""
	case maker != org:
		return maker
	case isTool(last):
		return last
	case isTool(context):
		return context
	case last == place, context == org:
		return org
	}
	return thing
}

// introducesPerson reports whether a title or a role comes before word i: "Dr
// Okafor", "my sister, Ines", "our cat is called Miso".
func (r *nameReader) introducesPerson(i int) bool {
	if token.Honorifics[r.key(i-1)] || titles[r.key(i-1)] && r.at(i-1).capital {
		return true
	}
	j := i - 1
	for j > i-4 && r.is(j, ",", "is", "named", "called", "name", "'s") {
		j--
	}
	return r.roles[r.key(j)] && !r.is(j, "editor", "agent", "assistant") && !r.is(j-1, "password", "package") || token.Pets[r.key(j)]
}

// typeByHead returns the type that a word within the name gives it.
func (r *nameReader) typeByHead(i, next int) string {
	if next == i+1 {
		return ""
	}
	for j := i + 1; j < next; j++ {
		if r.is(j, "of", "for") {
			return cmp.Or(r.heads[r.key(j-1)], typeHaving(kinds, r.key(j-1)))
		}
	}
	last := r.key(next - 1)
	if r.surnames[last] && r.given[r.key(i)] && next == i+2 { // Linda Park
		return person
	}
	if r.is(next-1, "agreement", "contract", "treaty", "act", "award", "prize") {
		return thing
	}
	return cmp.Or(r.heads[last], r.heads[r.key(i)])
}
