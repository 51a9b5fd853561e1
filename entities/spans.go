package entities

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/entities/times"
)

// longestName is in words.
const longestName = 7

var (
	// numberedPlaces and numberedThings are told apart by their number alone.
	numberedPlaces = token.NewSet(`room gate building terminal platform suite hall pier route highway studio lab apartment flat`)
	numberedThings = token.NewSet(`flight sprint invoice ticket`)
	documents      = token.NewSet(`report review roadmap plan budget forecast deck okrs planning launch release offsite audit`)
	particles      = token.NewSet(`de da do dos das del della di du van von der den la le al el bin ibn ter upon`)
	titles         = token.NewSet(`sir dame lord lady miss madam doctor professor president senator governor judge captain
		general secretary chairman minister prime mayor pope king queen prince princess sheikh imam rabbi officer chief
		vice senior head leader`)
	afterSubject = token.NewSet(`'s is was has had will does doesn isn can won should would and also always never just`)
	modelWords   = token.NewSet(`pro max mini plus ultra air se`)
)

// nameAt reads the name that starts at word i.
func (r *nameReader) nameAt(i int) (candidate, bool) {
	if !r.at(i).lettered || r.is(i+1, "'t") {
		return candidate{}, false
	}
	if c, ok := r.numbered(i); ok {
		return c, true
	}
	listed, isListed := r.listed(i)
	next := r.capitalRun(i)
	if next == i && !isListed {
		next = r.lowerCaseName(i)
	}
	c := candidate{first: i, next: next}
	if isListed && listed.next >= next {
		c = listed
	}
	if c.next == i {
		return c, false
	}
	// A model number is part of a product, and a version is not part of a program.
	if r.types[r.key(i)] == thing || r.types[r.phrase(i, c.next)] == thing {
		for n := 0; n < 2 && r.isModel(c.next); n++ {
			c.next++
		}
	}
	return c, true
}

func (r *nameReader) isModel(i int) bool {
	return r.isNumber(i) && !times.Measures[strings.TrimSuffix(r.key(i+1), "s")] || modelWords[r.key(i)] && r.at(i).capital
}

func (r *nameReader) isNumber(i int) bool {
	return token.AllBytes(r.key(i), token.IsDigit) && len(r.key(i)) <= 3
}

// numbered reads "Room 101" and "Q3 report".
func (r *nameReader) numbered(i int) (candidate, bool) {
	key, after := r.key(i), r.key(i+1)
	c := candidate{first: i, next: i + 2}
	label := len(after) <= 6 && token.AnyByte(after, token.IsDigit) && !token.HasSuffix(after, "am", "pm", "st", "nd", "rd", "th") &&
		!times.Measures[strings.TrimSuffix(r.key(i+2), "s")] && !r.is(i+2, ":", "times")
	switch {
	case numberedPlaces[key] && label && (r.at(i).capital || !r.is(i-1, "a", "the", "my", "our", "am", "is", "are", "'m", "to")):
		c.Type = place
	case numberedThings[key] && label && r.at(i).capital:
		c.Type = thing
	case len(key) == 2 && key[0] == 'q' && token.OneOf(key[1], "1234") && documents[after]:
		c.Type = thing
	default:
		return c, false
	}
	if typ, ok := r.known(r.text[r.at(i).start:r.at(i+1).end]); ok {
		c.Type = typ
	}
	return c, true
}

// listed reads the longest name at i that the user's graph or a word list has, if
// its words are not more likely to be ordinary ones here.
func (r *nameReader) listed(i int) (candidate, bool) {
	if token.FunctionWords[r.key(i)] && !r.at(i).capital {
		return candidate{}, false
	}
	last := i + 1
	for last < i+4 && (r.at(last).lettered || r.is(last, "'s", "&") || r.isNumber(last)) {
		last++
	}
	for next := last; next > i; next-- {
		if next > i+1 && (token.FunctionWords[r.key(next-1)] && !r.at(next-1).capital || r.is(next-1, "&")) {
			continue
		}
		typ, known := "", false
		if !r.is(next-1, "'s") {
			typ, known = r.known(r.text[r.at(i).start:r.at(next-1).end])
		}
		listed := (next == i+1 || r.starts[r.key(i)]) && r.types[r.phrase(i, next)] != ""
		if (known || listed) && r.isUsedAsName(i, next, known) {
			return candidate{first: i, next: next, Mention: Mention{Type: typ}}, true
		}
	}
	return candidate{}, false
}

// isUsedAsName reports whether the words, which spell a name, are one here.
func (r *nameReader) isUsedAsName(i, next int, known bool) bool {
	w, key := r.at(i), r.key(i)
	if next > i+1 {
		ordinary := true
		for j := i; j < next; j++ {
			ordinary = ordinary && r.isOrdinary(r.key(j))
		}
		return known || !ordinary || r.at(next-1).capital || r.types[r.phrase(i, next)] == place
	}
	switch {
	case token.FunctionWords[key] && !r.given[key]:
		return isAcronym(w.text) && !r.allCapitals
	case times.MonthNumber(key) > 0:
		return r.monthIsPerson(i)
	case len(key) <= 2 && !w.capital:
		return known && !r.isOrdinary(key) || r.is(i, "uk", "s3", "c#")
	case !r.isOrdinary(key) && !r.isNotName(key):
		return true
	case w.capital && !r.opens(i) && !r.allCapitals:
		return known || !r.isNotName(key)
	case w.capital:
		return r.actsAsName(i) || known && strings.HasPrefix(r.tagOf(i+1), "VB")
	}
	// "on slack" is the program, and "some slack" is not.
	if r.isToolListed(i) {
		return true
	}
	ends := !r.at(i+1).lettered || token.FunctionWords[r.key(i+1)] && !r.is(i+1, "of")
	used := isTool(r.types[key]) && r.is(i-1, "use", "uses", "using", "via")
	return ends && (used || known && r.is(i-1, "with", "ask", "tell", "told", "met", "on", "at", "use", "uses"))
}

func isTool(typ string) bool { return typ == app || typ == service }

// isToolListed reports whether word i is a tool in a list with an unmistakable
// one: "rust and postgres".
func (r *nameReader) isToolListed(i int) bool {
	plain := func(j int) bool { return isTool(r.types[r.key(j)]) && !r.isOrdinary(r.key(j)) }
	ends := !r.at(i+1).lettered || r.is(i+1, "and", "or", "for")
	return isTool(r.types[r.key(i)]) && ends && (r.is(i+1, "and", "or", ",") && plain(i+2) || r.is(i-1, "and", "or", ",") && plain(i-2))
}

// actsAsName reports whether the ordinary word at i, whose capital says nothing,
// stands where a name would: "Mark said", "Slack is down", but not "Mark it done".
func (r *nameReader) actsAsName(i int) bool {
	key, after := r.key(i), r.key(i+1)
	if !r.given[key] && r.types[key] == "" {
		return false
	}
	switch {
	case afterSubject[after], personVerbs[after]:
		return !r.is(i+1, "and") || r.at(i+2).capital
	case r.types[key] == app && token.IsDigit(token.ByteAt(after, 0)):
		return !r.at(i+2).lettered || token.FunctionWords[r.key(i+2)]
	}
	tag := r.tagOf(i + 1)
	if isTool(r.types[key]) && tag == "NNS" { // "Zoom calls", whichever part of speech that is
		return !commands[key] && !strings.HasPrefix(r.tagOf(i), "VB")
	}
	return tag == "VBZ" || tag == "VBD"
}

// monthIsPerson reports whether "April" or "May" at i is somebody.
func (r *nameReader) monthIsPerson(i int) bool {
	if !r.given[r.key(i)] || !r.at(i).capital || token.AnyByte(r.key(i-1)+r.key(i+1), token.IsDigit) ||
		times.SurePrepositions[r.key(i-1)] || r.is(i-1, "last", "next", "this", "of", "early", "late", "every") {
		return false
	}
	return personVerbs[r.key(i+1)] || r.roles[r.key(i-1)] || personBefore[r.key(i-1)] || r.surnames[r.key(i+1)] && r.at(i+1).capital ||
		r.is(i+1, "is") && r.is(i+2, "my", "our", "his", "her") && !r.is(i+4, "month") ||
		r.is(i+1, "'s", "and") && (r.roles[r.key(i+2)] || r.is(i+2, "birthday", "i"))
}

func isAcronym(text string) bool {
	return len(text) > 1 && !strings.ContainsFunc(text, unicode.IsLower)
}

// hasInnerCapital reports whether text is written like "iPhone" or "PagerDuty".
func hasInnerCapital(text string) bool {
	_, size := utf8.DecodeRuneInString(text)
	return !isAcronym(text) && !strings.Contains(text, "-") && strings.ContainsFunc(text[size:], unicode.IsUpper)
}
