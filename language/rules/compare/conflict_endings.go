package compare

import (
	"slices"

	"github.com/hyphel-memory/hyphel/language"
)

// ending finds that what the older clause holds was sold, left, cancelled or
// given up for something else.
func (p pair) ending(o, n clause) language.Verdict {
	switch {
	case o.ended && !n.ended && !n.negated && n.changed && sameActor(o, n) && len(o.rest) > 0 && o.rest.where(untimed(o)).within(n.topic()):
		return newVerdict(language.Doubtful, opposite) // it has begun again
	case o.negated || o.ended || n.negated || o.rest.has("no"):
		return language.Verdict{}
	case len(n.former) > 0:
		return givenUp(o, n)
	case !n.ended:
		return language.Verdict{}
	}
	gone := n.rest.where(untimed(n)).after("", "from", "as", "at", "of", "with")
	if len(gone) == 0 || n.passive && !n.subject.has(owner.term) && !n.subject.some(isPerson) {
		return subjectEnded(o, n)
	}
	if !sameActor(o, n) {
		// "We cancelled the offsite", "I sold my car".
		if object := gone.after(""); sameSubject(o.subject, object) && n.subject.has(owner.term) && n.verb.term != "leav" {
			return replacesIf(n.verb.term == "cancel" || n.verb.term == "sell" || n.verb.term == "close" && states.divide(o.rest, phrase{n.verb}), hasEnded)
		}
		return language.Verdict{}
	}
	if core := gone.without(tieNouns); len(core) > 0 {
		gone = core
	}
	held := slices.Concat(o.rest, phrase{o.verb})
	if lastingVerbs[o.verb.term] || !gone.within(held) {
		if object := gone.after(""); !lastingVerbs[o.verb.term] && object.some(isProper) && object.where(isProper).within(held) && object.head().proper {
			return newVerdict(language.Doubtful, hasEnded)
		}
		return language.Verdict{}
	}
	// One leaves the office every day, and returns or loses what one still has.
	if n.passing() {
		return language.Verdict{}
	}
	// One drops a phone and closes a window, as well as a course and an account.
	literal := handlingVerbs[n.verb.term] && !n.rest.hasAny(tieNouns) && (owning[o.verb.term] || o.verb.term == "use" && n.verb.term == "close" ||
		len(n.rest.where(untimed(n)).minus(o.all).after("in", "on", "to", "at", "from", "into", "onto", "off")) > 0)
	weak := literal || n.verb.term == "lose" || n.verb.term == "return" || n.verb.term == "leav" && gone.some(isPlace) ||
		(n.verb.term == "finish" || n.verb.term == "complet") && !isGerund(o.verb) || o.rest.some(func(w word) bool { return w.kind == number && w.unit == gone.head().term })
	return replacesIf(!weak && (holdingVerbs[o.verb.term] || gone.has(o.verb.term)) && !o.past, hasEnded)
}

var handlingVerbs = stems(`drop close remove delete leave`)

// passing reports whether a clause tells of leaving, closing or cancelling for the day.
func (c clause) passing() bool {
	if c.verb.term == "leav" && len(c.rest.after("with")) > 0 || c.verb.term == "cancel" && c.passive && len(c.rest.after("this")) > 0 {
		return true
	}
	return (c.verb.term == "leav" || c.verb.term == "close") &&
		(c.all.says(briefWords) || c.rest.hasAny(timesOfDay) || c.rest.some(func(w word) bool { return w.kind == clock || w.kind == number && w.prep == "at" }))
}

var timesOfDay = stems(`early late morning afternoon evening night`)

// usedTo is for "I play tennis" and "I used to play tennis".
func usedTo(o, n clause) language.Verdict {
	if o.mood != holds || n.mood != happened || !n.all.has("usedto") || o.negated || n.negated && !n.all.has("anymor") || o.verb.term != n.verb.term ||
		!sameActor(o, n) || !o.rest.equals(n.rest) || !o.scope.equals(n.scope) {
		return language.Verdict{}
	}
	return replacesIf(!o.vague, hasEnded)
}

// subjectEnded is for "the offsite was cancelled" and "Rex died".
func subjectEnded(o, n clause) language.Verdict {
	switch verb := n.verb.term; {
	case n.subject.has(owner.term):
		if o.subject.has(owner.term) && verb == termOf("graduate") && (o.verb.term == termOf("study") || o.rest.has("student")) {
			return newVerdict(language.Replaces, hasEnded)
		}
	case sameSubject(o.subject, n.subject):
		if verb == "cancel" || verb == "scrap" {
			return replacesIf(!n.passing() && (o.rest.some(isTime) || o.rest.some(isPlace) || states.divide(o.rest, phrase{n.verb})), hasEnded)
		}
		if states.divide(o.rest, phrase{n.verb}) {
			return newVerdict(language.Replaces, newState)
		}
		if !lastingVerbs[o.verb.term] && (verb == "die" || !n.subject.some(isPerson)) {
			return newVerdict(language.Doubtful, hasEnded)
		}
	case len(n.subject) > 0 && n.subject.within(o.rest) && !lastingVerbs[o.verb.term] && !n.passing() && (verb == "die" || !n.subject.some(isPerson)):
		return newVerdict(language.Doubtful, hasEnded)
	}
	return language.Verdict{}
}

// givenUp is for "switched from Vim to Helix" and "Zustand instead of Redux".
func givenUp(o, n clause) language.Verdict {
	former := n.former.without(tieNouns)
	if len(former) == 0 {
		return language.Verdict{}
	}
	if o.subject.equals(former) && n.switched && n.verb.term == become.term { // "replaced my laptop with …"
		return replacesIf(o.verb.term == be.term && o.value().some(isProper) && o.rest[0].prep == "", leftBehind)
	}
	if !former.within(o.rest) && (!former.some(isProper) || !former.where(isProper).within(o.rest)) || lastingVerbs[o.verb.term] || o.rest.has("born") {
		return language.Verdict{}
	}
	if value := n.value(); len(value) > 0 && value.within(o.rest) && !value.meets(former) {
		return language.Verdict{}
	}
	// "My password manager is A", and then "I switched from A to B".
	if o.verb.term == be.term && !isPersonal(o) && n.subject.has(owner.term) && o.rest.head().proper && former.has(o.rest.head().term) && o.rest.equals(o.value()) &&
		(o.article == "my" || o.article == "our" || n.subject.at(0) == "we") && (n.ended || n.verb.term == become.term) && !o.rest.some(isPlace) {
		return replacesIf(!o.subject.has(termOf("favorite")) && (n.ended || len(n.rest.after("for")) == 0), leftBehind)
	}
	ours := n.subject.at(0) == "we" && !o.subject.some(isPerson) && !o.subject.says(roles)
	same := sameActor(o, n) || len(n.subject) > 0 && !n.subject.has(owner.term) && n.subject.within(o.topic()) && (o.subject.has(owner.term) || o.subject.within(n.subject))
	if !same && !ours || o.verb.term == be.term && len(o.rest.after("from")) > 0 {
		return language.Verdict{}
	}
	// "Slack for chat" is not ended by "Zoom instead of Slack for calls".
	if a, b := o.rest.after("for"), n.rest.after("for"); len(a) > 0 && len(b) > 0 && !a.meets(b) && !n.ended {
		return language.Verdict{}
	} else if len(a) == 0 && len(b) > 0 && !n.ended && !b.within(o.topic()) {
		same = false
	}
	fits := o.verb.term == n.verb.term || holdingVerbs[o.verb.term] && n.verb.term != "prefer" || n.verb.term == become.term && o.rest.some(isTime)
	return replacesIf(same && fits, leftBehind)
}

// succession is for "Ana is the sponsor" and "Ben replaced Ana as sponsor", and for
// "we hired a new accountant".
func succession(o, n clause) language.Verdict {
	if o.negated || n.negated || o.ended || !n.changed {
		return language.Verdict{}
	}
	gone := n.former
	if leadingVerbs[n.verb.term] { // "took over the rota from Ana"
		gone = n.rest.after("from")
	}
	if role := outlineOf(n).words.minus(gone).minus(n.subject).without(leadingVerbs).where(untimed(n)); len(gone) > 0 && gone[0].proper &&
		gone.within(o.all) && n.subject.some(isProper) && !n.subject.meets(o.all) && role.meets(o.all) {
		return replacesIf(role.within(o.all) && (o.verb.term == be.term || leadingVerbs[o.verb.term]), oneHolder)
	}
	what := o.subject.without(fillers)
	i := n.rest.index("new")
	if i < 0 || len(what) == 0 || o.verb.term != be.term || !n.subject.has(owner.term) || o.article != "my" && o.article != "our" ||
		len(n.rest) <= i+len(what) || !n.rest[i+1:i+1+len(what)].equals(what) || !soleNouns[what.head().term] || !o.value().some(isProper) {
		return language.Verdict{}
	}
	after := n.rest[i+1+len(what):]
	if after.meets(o.rest) || modifies(n.all, what.head()) && len(after) > 0 && !after[0].proper || len(after.after("for")) > 0 {
		return language.Verdict{}
	}
	return replacesIf(after.some(isProper) && (n.verb.term == have.term || n.verb.term == "hire" || n.verb.term == "find"), oneValue)
}
