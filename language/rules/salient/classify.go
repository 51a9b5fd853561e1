package salient

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lazy"
)

// evidence is what a statement has, beyond its shape, to show that it is about
// something in particular.
type evidence uint8

const (
	dated        evidence = 1 << iota // names a time
	upcoming                          // names a time that is not over
	repeated                          // names a habit or a rate
	named                             // names a person, a place or a product
	counted                           // has a number
	priced                            // has an amount of money
	noHelpWanted                      // is in a message that asks for no help with it
)

// A rule is a shape of statement that is worth keeping.
type rule struct {
	category string
	// shape matches the start of a normalised text. What follows the match is the object, which
	// must be there, and must not be vague, unless the rule is whole.
	shape lazy.Regexp
	needs evidence // any one of these; none if zero
	whole bool
}

func shape(pattern string) lazy.Regexp { return lazy.Compile(`^(?:` + pattern + `) `) }

// whole is a rule whose pattern says all that is needed.
func whole(category string, needs evidence, pattern string) rule {
	return rule{category, shape(pattern), needs, true}
}

// withObject is a rule whose pattern must be followed by something definite.
func withObject(category string, needs evidence, pattern string) rule {
	return rule{category, shape(pattern), needs, false}
}

const particle = `(?:to|with|on|for|about|of|in|at|up|out|into)`

var (
	rules = slices.Concat(taskRules(), preferenceRules(), selfRules(), eventRules())
	// categoryRules are the rules that give a category.
	categoryRules = slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return r.category == open })

	// vague is an object that points outside the message, or at the conversation.
	vague = lazy.Compile(`^(?:` + particle + ` ){0,3}(?:$|,)|^(?:(?:` + particle + `|go|use|\w+ing) ){0,3}(?:(?:it|that|these|those|them|him|her|his|its|their|you|your|yours|how|what|when|where|why|whether|` +
		`something|nothing|everyone|sure|not|the wrong|\w+ ones|anything|everything|things|stuff|both|either|here|there|so|too|the same|more about|a lot|a bit|a little|lots|one ,|` +
		`(?:the|this|an?|our) (?:\w+ )?(?:idea|way|sound|thought|concept|fact|point|analogy|example|explanation|answer|suggestion|approach|option|version|perspective|one|former|latter|chat|conversation|discussion|topic|question|look|moment|step|tab|hype|future|output|result|response|break)s?|` +
		`(?:learning|hearing|thinking|talking|chatting|knowing|understanding|discussing|exploring new ideas|to (?:think|hear|know|learn|understand|chat|talk|ask|say|admit|bother))) )`)
	// pointing is an object such as "this function", as opposed to "this week".
	pointing  = lazy.Compile(`^(?:\w+ ){0,2}this (\w*)`)
	period    = oneOf(`morning|afternoon|evening|week|weekend|month|quarter|year|spring|summer|autumn|fall|winter|\w+day|repo|project|codebase`)
	onlyATime = oneOf(`(?:today|tomorrow|tonight|later|soon) `)
	// dangling is a verb with nothing but a pronoun for its object.
	dangling = lazy.Compile(`^(?:to )?\w+ (?:(?:to|with|into|at|about|on|for|up|out) )?(?:it|that|them|those|these|you|your) `)
	// codeTerm is what a user points at while the assistant works on it.
	codeTerm = lazy.Compile(`\b(?:function|method|variable|array|string|regex|query|script|snippet|button|line \d+|exception|error|bug|stack trace|loop|column|nil|null|undefined|warning|the (?:tests?|server|container|command|code|file|output|log|form))s? `)

	money  = lazy.Compile(`[$€£¥] ?\d|\d[$€£]|\d (?:dollars|bucks|euros?|pounds|quid|usd|eur|gbp|yen|rupees)\b`)
	amount = lazy.Compile(`\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|hundred|thousand) `)
	habit  = lazy.Compile(`\b(?:(?:every|each|per|(?:once|twice|times) a) (?:other |single )?(?:\w*day|morning|evening|night|week|weekend|month|year)|daily|weekly|monthly|on (?:\w+days|weekends)|\d.* a (?:day|week|month|year)) `)
)

// classify reports whether a statement is worth keeping, and as what.
func (r *reading) classify(text string, startsSentence bool) (category string, ok bool) {
	if category, ok := r.match(rules, text, startsSentence); ok {
		return category, true
	}
	return open, startsSentence && r.aboutAcquaintance(text)
}

// match returns the category of the first of some rules that a statement fits.
func (r *reading) match(rules []rule, text string, startsSentence bool) (category string, ok bool) {
	g := fromSubject(normalise(text), startsSentence)
	if likesAFeature.MatchString(g) && r.evidence(text, named) == 0 {
		return open, false
	}
	for _, rule := range rules {
		at := rule.shape.FindStringIndex(g)
		if at != nil && (rule.whole || definite(g[at[1]:], rule.category)) && (rule.needs == 0 || r.evidence(text, rule.needs) != 0) {
			return rule.category, true
		}
	}
	return open, false
}

func definite(object, category string) bool {
	if m := pointing.FindStringSubmatch(object); m != nil && !period.MatchString(m[1]) {
		return false
	}
	return !vague.MatchString(object) && !onlyATime.MatchString(object) && !dangling.MatchString(object) && (category != open || !codeTerm.MatchString(object))
}

// evidence returns which of some kinds a text has.
func (r *reading) evidence(text string, wanted evidence) (found evidence) {
	g := normalise(text)
	note := func(kind evidence, has bool) {
		if has {
			found |= kind
		}
	}
	note(repeated, habit.MatchString(g))
	note(counted, amount.MatchString(g))
	note(priced, money.MatchString(g))
	note(noHelpWanted, !r.wantsHelp && !codeTerm.MatchString(g))
	for _, span := range times.Find(text, r.said) {
		note(dated, true)
		note(upcoming, span.To.After(r.said))
	}
	if found&wanted == 0 && wanted&named != 0 {
		note(named, len(r.names(text)) > 0 || hasCapital(text))
	}
	return found & wanted
}

// hasCapital reports whether a word past the first is capitalised, as a title is.
func hasCapital(text string) bool {
	_, rest, _ := strings.Cut(text, " ")
	return slices.ContainsFunc(strings.Fields(rest), func(w string) bool {
		w = strings.TrimLeft(w, `"'“‘*`)
		return len(w) > 2 && 'A' <= w[0] && w[0] <= 'Z' && 'a' <= w[1] && w[1] <= 'z'
	})
}
