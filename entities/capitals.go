package entities

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/entities/times"
)

// isHeading reports whether the sentence puts capitals on words that are no names.
func (r *nameReader) isHeading() bool {
	words, capitals, ordinary, loud := 0, 0, 0, 0
	for i, w := range r.wordList {
		if !w.lettered || !w.capital && token.FunctionWords[w.key] {
			continue
		}
		if words++; !w.capital {
			continue
		}
		capitals++
		if i > 0 && r.isOrdinary(w.key) && r.heads[w.key] == "" && r.types[w.key] == "" && w.key != "i" {
			ordinary++
			if isAcronym(w.text) {
				loud++
			}
		}
	}
	return capitals == words && ordinary >= 2 || loud >= 2 && 2*capitals > words
}

// capitalRun returns the end of the name that capitals mark from word i on, or i.
func (r *nameReader) capitalRun(i int) int {
	if !r.mayStart(i) {
		return i
	}
	next := i + 1
	for next < i+longestName {
		j := r.afterLink(i, next)
		if !r.mayContinue(i, j) {
			break
		}
		next = j + 1
	}
	if !r.isName(i, next) {
		return i
	}
	return next
}

// mayStart reports whether word i can be the first of a name with capitals.
func (r *nameReader) mayStart(i int) bool {
	w, key := r.at(i), r.key(i)
	follower := r.at(i+1).capital && r.at(i+1).lettered
	switch {
	case !w.capital, token.Honorifics[key], legalForms[key], token.IsDigit(key[0]) && !follower && !hasInnerCapital(w.text), key == "project" && follower:
		return false
	case r.is(i, "morning", "afternoon", "evening", "night") && r.is(i-1, "good"), r.is(i, "called", "named"):
		return false
	case token.FunctionWords[key]:
		subject := personVerbs[r.key(i+1)] || r.is(i+1, "'s", "is", "has")
		marked := r.capitalIsEvidence(i) && (key != "may" || r.monthIsPerson(i))
		return r.given[key] && (subject || marked || follower && r.surnames[r.key(i+1)])
	case titles[key] || r.roles[key]: // "King Street" is a name, and "King Charles" has one
		return follower && r.heads[r.key(i+1)] != "" || key == "general" && follower && r.isOrdinary(r.key(i+1))
	case times.MonthNumber(key) > 0:
		return r.monthIsPerson(i)
	case r.starts[key] && (r.notNames[r.phrase(i, min(i+2, len(r.wordList)))] || r.notNames[r.phrase(i, min(i+3, len(r.wordList)))]):
		return false
	case r.isNotName(key): // "British Museum", but not "Spanish Flu" or "CEO Dana"
		return follower && times.WeekdayNumber(key) == 0 && r.headed(i)
	case r.capitalIsEvidence(i), !r.isOrdinary(key), hasInnerCapital(w.text):
		return true
	case r.given[key] || r.types[key] != "":
		return follower && !r.given[r.key(i+1)] && !r.isOrdinary(r.key(i+1)) || r.actsAsName(i) || r.surnames[r.key(i+1)] && follower
	}
	return r.opensName(i)
}

// capitalIsEvidence reports whether word i would have no capital if it were ordinary.
func (r *nameReader) capitalIsEvidence(i int) bool { return !r.opens(i) && !r.allCapitals }

// opensName reports whether the ordinary first word at i belongs to the name after
// it, as in "Golden Gate Park" but not in "Visited Central Park".
func (r *nameReader) opensName(i int) bool {
	key, after := r.key(i), r.key(i+1)
	inflected := token.HasSuffix(key, "ed", "ly", "ing", "s") && !r.ordinary[key]
	switch {
	case r.heads[key] != "" && after == "of":
		return r.at(i + 2).capital
	case !r.at(i + 1).capital, r.allCapitals && !r.headed(i):
		return false
	case r.is(i, "lake", "mount", "hotel", "cafe", "fort", "port", "cape"):
		return true
	case inflected, times.PastVerbs[key], personBefore[key], commands[key], praise[key] && !r.at(i+2).capital:
		return false
	case r.isOrdinary(after):
		return r.headed(i)
	}
	return r.is(i, "new", "north", "south", "east", "west", "saint", "st")
}

var (
	legalForms = token.NewSet(`inc corp ltd llc llp plc gmbh l.p.`)
	// commands start a sentence far more often as verbs than as names.
	commands = token.NewSet(`visit try use see check join contact avoid love like book find leave take go get buy order remember
		render express signal sketch target chase prefer`)
	praise = token.NewSet(`great good best nice cheap excellent amazing awesome bad worst terrible friendly lovely wonderful`)
)

// headed reports whether the capitals from i on lead to a word like "Park" or "Inc".
func (r *nameReader) headed(i int) bool {
	for j := i + 1; j < i+4 && r.at(j).capital; j++ {
		if r.heads[r.key(j)] != "" {
			return true
		}
	}
	return false
}

// afterLink returns the index after the small words at next that can join two
// parts of the name from first: "Bank of England", "Ludwig van Beethoven".
func (r *nameReader) afterLink(first, next int) int {
	last := r.key(next - 1)
	switch {
	case r.is(next, ",") && legalForms[r.key(next+1)]:
		return next + 1
	case r.is(next, "of", "for") && r.heads[last] == org && !legalForms[last],
		r.is(next, "of") && r.is(next-1, "gulf", "isle", "bay", "sea", "republic", "museum", "state"):
		return r.over(next+1, "the")
	case r.is(next, "of") && r.isTitleWord(next-1) && r.isTitleWord(r.over(next+1, "the")): // "Age of Empires"
		return r.over(next+1, "the")
	case r.is(next, "and") && r.is(next-2, "of") && r.is(next-3, "department", "ministry", "school", "institute") &&
		r.isTitleWord(next-1) && r.isTitleWord(next+1): // "Ministry of Health and Welfare"
		return next + 1
	case r.is(next, "&") && !r.given[last] && r.types[last] == "",
		r.is(next, "'s") && (r.is(first, "st", "saint") || r.at(next+1).capital && r.heads[r.key(next+1)] != "" && r.types[last] == ""):
		return next + 1
	case particles[r.key(next)] && !r.at(next).capital && (r.key(next) != "do" || r.types[last] == "" && !r.given[last]):
		if particles[r.key(next+1)] && !r.at(next+1).capital {
			return next + 2
		}
		return next + 1
	}
	return next
}

// isTitleWord reports whether word i is an ordinary one with a capital that the
// sentence does not explain.
func (r *nameReader) isTitleWord(i int) bool {
	key := r.key(i)
	return r.at(i).capital && r.capitalIsEvidence(i) && r.isOrdinary(key) && !r.given[key] && !r.roles[key] && !titles[key]
}

// mayContinue reports whether word j goes on the name that starts at first.
func (r *nameReader) mayContinue(first, j int) bool {
	w, key := r.at(j), r.key(j)
	small := token.FunctionWords[key] && !r.is(j+1, "'s") || r.is(j+1, "'t")
	if !w.capital || !w.lettered || small || token.Honorifics[key] && key != "dr" { // "Dr" may be a drive
		return false
	}
	before := r.phrase(first, j)
	switch listed := r.types[before]; {
	case r.heads[key] != "":
		return true
	case r.isNotName(key):
		return r.headed(j) && times.WeekdayNumber(key) == 0 || r.surnames[key]
	case key == "project", r.roles[key] && !r.surnames[key] && (listed != "" || r.at(j+1).capital), titles[key] && r.at(j+1).capital:
		return false
	case listed != "" && !r.given[before] && !r.headed(j) &&
		(r.given[key] && !r.isOrdinary(key) || listed == place && r.types[key] == place):
		return false // "In Porto Ines has a flat", "Austin Texas"
	}
	return !r.allCapitals || !r.isOrdinary(key) || r.headed(j) || r.surnames[key]
}

// isLabel reports whether word i names a field or a part of a text: "Phone:", "Section 7".
func (r *nameReader) isLabel(i int) bool {
	return r.is(i+1, ":") && r.typeByContext(i, i+1) == "" ||
		r.is(i, "section", "article", "chapter", "page", "figure", "table", "step", "part", "item") && token.IsDigit(token.ByteAt(r.key(i+1), 0))
}

// isName reports whether the run of capitals is more than emphasis or the start of
// a sentence.
func (r *nameReader) isName(i, next int) bool {
	w, key := r.at(i), r.key(i)
	if next > i+1 {
		for j := i; j < next; j++ {
			if k := r.key(j); !r.roles[k] && !titles[k] && !r.isNotName(k) && (!isAcronym(r.at(j).text) || !r.isOrdinary(k)) {
				return !r.roles[r.key(next-1)] || !r.isOrdinary(key) || r.surnames[r.key(next-1)] // not a job title
			}
		}
		return false
	}
	switch {
	case len(strings.TrimRight(key, ".+#")) == 1:
		return r.is(i, "r", "c") && r.is(i-1, "in", "use", "uses", "learning", "learn")
	case token.HasSuffix(key, ".md", ".txt", ".doc", ".pdf", ".go", ".json", ".xls", ".jpg", ".png", ".htm", ".html", ".csv", ".zip"), r.isNotName(key) && !r.given[key]:
		return false
	case r.given[key], r.is(i-1, "project") || r.is(i+1, "project") && !r.opens(i), token.Honorifics[r.key(i-1)]:
		return true
	case isAcronym(w.text):
		plain := !r.allCapitals && len(key) > 2 && len(key) <= 8 && !token.AnyByte(key, token.IsDigit)
		return !r.isOrdinary(key) && (plain || r.typeByContext(i, next) != "")
	case hasInnerCapital(w.text):
		return true
	case r.isOrdinary(key) && r.types[key] == "" && !r.surnames[key] && r.isLabel(i):
		return false
	case r.capitalIsEvidence(i):
		common := r.heads[key] != "" || r.at(i-1).capital || r.is(i-1, "a", "an", "very", "so", ",")
		return !r.isOrdinary(key) || r.typeByContext(i, next) != "" || !common && r.tagOf(i) == "NNP"
	case r.isOrdinary(key):
		return r.actsAsName(i)
	}
	// A word that no list has, where any word has a capital.
	if personVerbs[r.key(i+1)] || r.is(i+1, "'s") || r.surnames[key] {
		return true
	}
	if !r.at(i + 1).lettered { // alone, it is as likely an exclamation
		return r.is(i+1, ",") && r.is(i+2, "my", "our", "a", "an", "the", "who") && r.typeByPredicate(i+1) != ""
	}
	derived := token.HasSuffix(key, "ing", "ed", "ly", "tion", "tions", "ness", "ment", "ous", "ive", "ity", "ful", "able", "ize", "ise", "ism")
	subject := r.is(i+1, "is") && r.is(i+2, "my", "our") || r.is(i+1, "and") && r.at(i+2).capital
	return !derived && (subject || strings.HasPrefix(r.tagOf(i), "NNP"))
}
