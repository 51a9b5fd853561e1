package entities

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// These are weaker signs than those of typeByContext: they decide only for a name
// that no list has, and never make a word a name.
var (
	// hintsAfter follow a name or its possessive: "Borel's customers", "the Viseu area".
	hintsAfter = map[string]token.Set{
		org: token.NewSet(`employee employees staff customers clients shareholders stock shares executive executives officials ceo
			spokesman spokesperson headquarters products revenue profits earnings website policy contract members
			announced announces released releases launched launches acquired sells offers provides makes manufactures
			operates hires charges delivers filed merged`),
		place: token.NewSet(`area residents skyline coast border suburbs weather harbour harbor station`),
	}

	// fromPeople are what comes from a person: "a postcard from Tendai".
	fromPeople = token.NewSet(`call email e-mail letter message note postcard text word hear heard gift present tip advice help
		feedback reply borrowed learned learnt`)
	// fromFirms are what comes from an organisation.
	fromFirms = token.NewSet(`bought buy order ordered purchased quote invoice bill refund delivery resigned retired fired`)

	placeEndings = strings.Fields(`ville burg burgh shire stan polis mouth chester cester borough bury abad pur puram nagar
		grad minster town land port haven dorf stadt heim`)
	orgEndings = strings.Fields(`corp tech soft com bank ways ware works labs tronics ex`)
)

// guessType goes by the shape of a name and the words beside it.
func (r *nameReader) guessType(i, next int) string {
	w, last := r.at(i), r.key(next-1)
	ordinary := r.isOrdinary(last) || r.isOrdinary(w.key)
	hint := r.typeByHint(i, next)
	switch {
	case token.HasSuffix(last, ".com", ".io", ".ai", ".org", ".net"):
		return service
	case token.HasSuffix(last, ".js", "db", "sql"):
		return app
	case hasInnerCapital(w.text) && !hasSurnamePrefix(w.text):
		if hint == org || r.is(i-1, "at") {
			return org
		}
		return app
	case stateCodes[last] && r.is(i-1, ",", "in") && next == i+1:
		return place
	case isAcronym(w.text) && !strings.Contains(w.text, "."):
		return org
	case token.AnyByte(r.phrase(i, next), token.IsDigit):
		return thing
	case hint != "":
		return hint
	case r.is(i-1, "a", "an", "my"):
		return thing
	case r.is(i-1, "in", "near", "around", "outside", "across", "throughout"), !ordinary && token.HasSuffix(last, placeEndings...) && next == i+1:
		return place
	case r.is(i-1, "at", "from") && !r.is(next, "'s"), r.is(i-1, "the"), ordinary && next > i+1:
		return org
	case ordinary:
		return thing
	case next == i+1 && token.HasSuffix(last, orgEndings...):
		return org
	}
	return person
}

// typeByHint returns the type that a pronoun, a verb or a noun nearby hints at, or "".
func (r *nameReader) typeByHint(i, next int) string {
	after := r.over(next, "'s", "has", "have", "also")
	switch {
	case r.is(next, "and") && r.is(next+1, "his", "her", "i"), r.is(next, "himself", "herself"), r.is(r.over(next, ","), "who"):
		return person
	case r.is(next, "and") && r.is(next+1, "its"), r.is(next, "itself"), r.is(next, "was") && r.is(next+1, "founded", "acquired"):
		return org
	case r.is(next, "is") && r.is(next+1, "located", "situated"):
		return place
	case typeHaving(hintsAfter, r.key(after)) != "":
		return typeHaving(hintsAfter, r.key(after))
	case !r.is(i-1, "from") || r.is(next, "'s"):
		return ""
	case fromPeople[r.key(i-2)] && !r.isOrdinary(r.key(next-1)):
		return person
	case fromFirms[r.key(i-2)]:
		return org
	case r.is(i-2, "am", "'m", "is", "'s", "are", "come", "comes", "came", "far", "away"):
		return place
	}
	return ""
}

// hasSurnamePrefix reports whether an inner capital is that of "McRae" or "DeLuca".
func hasSurnamePrefix(text string) bool {
	for _, prefix := range []string{"Mc", "Mac", "De", "Di", "Du", "La", "Le", "Van", "Fitz"} {
		if rest, ok := strings.CutPrefix(text, prefix); ok && len(rest) > 2 && rest[0] >= 'A' && rest[0] <= 'Z' {
			return true
		}
	}
	return strings.Contains(text, "'")
}

// isInitial reports whether word i is like the "J." of "Tendai J. Moyo".
func (r *nameReader) isInitial(i int) bool {
	return r.at(i).lettered && len(strings.TrimSuffix(r.key(i), ".")) == 1
}
