package compare

import "slices"

// permissionWords say no more than that something may be done or had.
var permissionWords = stems(`allow give grant get have use do be i`)

// reversal finds a clause that denies what the other asserts.
func (p pair) reversal(o, n clause) Verdict {
	if v := dietChange(o, n); v.Relation != Unrelated || o.negated == n.negated || o.ended || n.ended {
		return v
	}
	denial, claim := n, o
	if o.negated {
		denial, claim = o, n
	}
	denied, claimed := denial.rest.where(untimed(denial)), slices.Concat(claim.rest, claim.scope)
	switch sameVerb := o.verb.term == n.verb.term || owning[o.verb.term] && owning[n.verb.term]; {
	case !sameActor(o, n):
	case sameVerb && denied.within(claimed):
		extra := claim.rest.minus(denied).after("")
		if len(denied) > 0 && len(extra) > 0 && extra.head().term == claim.rest.after("").head().term && !claim.rest.after("").head().proper {
			return Verdict{} // tomato juice is not tomatoes
		}
		if o.negated { // "I eat fish at parties" may be an exception to "I don't eat fish"
			return replacesIf(n.changed || claim.rest.within(denied), opposite)
		}
		return replacesIf(len(denied) > 0 || len(o.rest) == 0 || n.changed, opposite)
	case sameVerb && n.negated && n.changed && len(o.rest) > 0 && o.rest.within(denied) && len(denied.minus(o.rest).after("", "at", "in", "on")) == 0:
		return Verdict{Doubtful, opposite}
	case sameVerb:
		return Verdict{}
	case len(denied) > 0 && denied.within(claim.topic()) && (n.changed || o.verb.term == "prefer" || n.verb.term == "prefer"):
		// "I wear glasses", then "I no longer need glasses".
		if lastingVerbs[o.verb.term] && n.verb.term != "prefer" || n.verb.term == "like" && o.verb.term != "prefer" {
			return Verdict{}
		}
		return replacesIf(n.negated && n.changed && holdingVerbs[o.verb.term] && (holdingVerbs[n.verb.term] && o.verb.term == be.term || owning[n.verb.term] || n.verb.term == "use"), opposite)
	}
	// One rule in two wordings: "never give vendors access", "vendors may have access".
	a, b := o.topic().without(permissionWords), n.topic().without(permissionWords)
	rule := func(c clause) bool { return len(c.subject) == 0 || c.verb.term == "allow" || c.all.says(modals) }
	if (rule(o) || rule(n)) && len(a) > 0 && len(b) > 0 && (a.equals(b) || min(len(a), len(b)) >= 2 && (a.within(b) || o.negated && b.within(a)) && o.negated) {
		return Verdict{Doubtful, opposite}
	}
	return Verdict{}
}

var (
	owning = stems(`have own`)
	modals = texts(`may can must should`)
	meats  = stems(`meat beef pork chicken steak bacon lamb`)
)

// untimed leaves out of a change the words that say when it happened.
func untimed(c clause) func(word) bool {
	return func(w word) bool {
		when := isTime(w) || isYear(w) || w.unit == "durat" || w.term == "durat" || w.text == "ago"
		return !(c.past && when || w.prep == "last" || w.prep == "since" || w.prep == "this" || w.text == "new")
	}
}

// dietChange knows that a vegetarian eats no meat.
func dietChange(o, n clause) Verdict {
	abstains := func(c clause) bool {
		return c.verb.term == be.term && !c.negated && (c.rest.at(0) == "vegetarian" || c.rest.at(0) == "vegan") && len(c.rest.after("")) == 1
	}
	eats := func(c clause) bool { return c.verb.term == "eat" && !c.negated && c.rest.after("").hasAny(meats) }
	if sameActor(o, n) && (abstains(o) && eats(n) || eats(o) && abstains(n)) {
		return replacesIf(n.changed, newState)
	}
	return Verdict{}
}

// ending finds that what the older clause holds was sold, left, cancelled or
// given up for something else.
func (p pair) ending(o, n clause) Verdict {
	switch {
	case o.ended && !n.ended && !n.negated && n.changed && sameActor(o, n) && len(o.rest) > 0 && o.rest.where(untimed(o)).within(n.topic()):
		return Verdict{Doubtful, opposite} // it has begun again
	case o.negated || o.ended || n.negated:
		return Verdict{}
	case len(n.former) > 0:
		return givenUp(o, n)
	case !n.ended:
		return Verdict{}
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
		return Verdict{}
	}
	if core := gone.without(tieNouns); len(core) > 0 {
		gone = core
	}
	held := slices.Concat(o.rest, phrase{o.verb})
	if lastingVerbs[o.verb.term] || !gone.within(held) {
		if object := gone.after(""); !lastingVerbs[o.verb.term] && object.some(isProper) && object.where(isProper).within(held) && object.head().proper {
			return Verdict{Doubtful, hasEnded}
		}
		return Verdict{}
	}
	// One leaves the office every day, and returns or loses what one still has.
	if n.verb.term == "leav" && (n.all.says(briefWords) || n.rest.some(func(w word) bool { return w.kind == clock })) {
		return Verdict{}
	}
	weak := n.verb.term == "lose" || n.verb.term == "return" || n.verb.term == "leav" && gone.some(isPlace) ||
		(n.verb.term == "finish" || n.verb.term == "complet") && !isGerund(o.verb) || o.rest.some(func(w word) bool { return w.kind == number && w.unit == gone.head().term })
	return replacesIf(!weak && (holdingVerbs[o.verb.term] || gone.has(o.verb.term)) && !o.past, hasEnded)
}

// subjectEnded is for "the offsite was cancelled" and "Rex died".
func subjectEnded(o, n clause) Verdict {
	switch verb := n.verb.term; {
	case n.subject.has(owner.term):
		if o.subject.has(owner.term) && verb == termOf("graduate") && (o.verb.term == termOf("study") || o.rest.has("student")) {
			return Verdict{Replaces, hasEnded}
		}
	case sameSubject(o.subject, n.subject):
		if verb == "cancel" || verb == "scrap" {
			return replacesIf(o.rest.some(isTime) || o.rest.some(isPlace) || states.divide(o.rest, phrase{n.verb}), hasEnded)
		}
		if states.divide(o.rest, phrase{n.verb}) {
			return Verdict{Replaces, newState}
		}
		if !lastingVerbs[o.verb.term] && (verb == "die" || !n.subject.some(isPerson)) {
			return Verdict{Doubtful, hasEnded}
		}
	case len(n.subject) > 0 && n.subject.within(o.rest) && holdingVerbs[o.verb.term] && (verb == "die" || !n.subject.some(isPerson)):
		return Verdict{Doubtful, hasEnded}
	}
	return Verdict{}
}

// givenUp is for "switched from Vim to Helix" and "Zustand instead of Redux".
func givenUp(o, n clause) Verdict {
	former := n.former.without(tieNouns)
	if len(former) == 0 {
		return Verdict{}
	}
	if o.subject.equals(former) && n.switched && n.verb.term == become.term { // "replaced my laptop with …"
		return replacesIf(o.verb.term == be.term && o.value().some(isProper) && o.rest[0].prep == "", leftBehind)
	}
	if !former.within(o.rest) && !(former.some(isProper) && former.where(isProper).within(o.rest)) || lastingVerbs[o.verb.term] || o.rest.has("born") {
		return Verdict{}
	}
	if value := n.value(); len(value) > 0 && value.within(o.rest) && !value.meets(former) {
		return Verdict{}
	}
	ours := n.subject.at(0) == "we" && !o.subject.some(isPerson) && !o.subject.says(roles)
	same := sameActor(o, n) || len(n.subject) > 0 && !n.subject.has(owner.term) && n.subject.within(o.topic()) && (o.subject.has(owner.term) || o.subject.within(n.subject))
	if !same && !ours || o.verb.term == be.term && len(o.rest.after("from")) > 0 {
		return Verdict{}
	}
	// "Slack for chat" is not ended by "Zoom instead of Slack for calls".
	if a, b := o.rest.after("for"), n.rest.after("for"); len(a) > 0 && len(b) > 0 && !a.meets(b) && !n.ended {
		return Verdict{}
	} else if len(a) == 0 && len(b) > 0 && !n.ended && !b.within(o.topic()) {
		same = false
	}
	fits := o.verb.term == n.verb.term || holdingVerbs[o.verb.term] && n.verb.term != "prefer" || n.verb.term == become.term && o.rest.some(isTime)
	return replacesIf(same && fits, leftBehind)
}
