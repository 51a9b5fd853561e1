package compare

import (
	"slices"

	"github.com/hyphel-memory/hyphel/language"
)

// otherValue finds two clauses that say the same of one subject, but for a value.
func (p pair) otherValue(o, n clause) language.Verdict {
	if o.negated || n.negated || o.ended || n.ended {
		return language.Verdict{}
	}
	if v, settled := p.otherMeasure(o, n); settled {
		return v
	}
	// In "I keep notes in A" and "I moved my notes to B", the object has become the subject.
	moved := n.switched && len(n.subject) > 0 && o.subject.has(owner.term) && n.subject.within(o.topic().minus(o.subject))
	if one := sameActor(o, n) || moved || n.changed && shortened(o.subject, n.subject); !one {
		return language.Verdict{}
	}
	was, is := o.rest.where(untimed(o)).minus(n.topic()), n.rest.where(untimed(n)).minus(o.topic())
	if len(was) == 0 || len(is) == 0 || oneName(was, is) {
		return language.Verdict{}
	}
	// Two phrases of purpose that differ are two scopes.
	if a, b := was.after("for"), is.after("for"); len(a) > 0 && len(b) > 0 && o.rest[0].prep != "for" {
		return language.Verdict{}
	}
	copula := func(c clause) bool { return c.verb.term == be.term || c.verb.term == become.term }
	switch {
	case o.verb.term != n.verb.term && n.verb.term != become.term && o.verb.term != become.term:
		return p.doubtIf(n.changed && !manyVerbs[o.verb.term] && !manyVerbs[n.verb.term] && states.divide(was, is) && p.near(0.4), newState)
	case otherMove(o, n, was, is):
		return language.Verdict{}
	case lastingVerbs[o.verb.term] && o.verb.term != "want", manyVerbs[o.verb.term] && !n.switched && !o.passive && len(o.subject) > 0 && o.verb.term != "want":
		return language.Verdict{}
	case states.divide(was, is):
		return otherState(o, n, was, is)
	case copula(o) && copula(n):
		return p.otherComplement(o, n, was, is)
	}
	return p.otherObject(o, n, was, is)
}

// otherMove reports whether a change is plainly to something else than the older
// clause's value: "we host on AWS", and then "we moved to Oslo".
func otherMove(o, n clause, was, is phrase) bool {
	renames := n.verb.label == "renam" || n.verb.label == "rebrand"
	switch {
	case n.verb.term != become.term:
		return false
	case renames && (was.some(isFigure) || was[0].prep != "" && !o.states(named)):
		return true
	case o.verb.term == become.term && o.verb.label != n.verb.label && len(o.former) > 0 && len(n.former) == 0:
		return !rivals.divide(was, is) && !states.divide(was, is) && !o.rest.meets(n.rest)
	case len(n.former) > 0 && !n.former.meets(o.all), o.verb.term != be.term && renames != o.states(named) && n.verb.label != "chang":
		return true
	case n.subject.has(owner.term) || isPersonal(n):
		return o.verb.term != be.term && !rivals.divide(was, is) && !states.divide(was, is) && !o.rest.where(func(w word) bool { return !isFigure(w) }).meets(n.rest) &&
			(len(n.facts) > 0 || !mostlySoleVerbs[o.verb.term] && o.verb.term != "use" || o.passive)
	}
	return was[0].prep == "by" && !is.some(isPerson) && was.some(isPerson)
}

// otherState is for values that exclude each other, such as open and closed.
func otherState(o, n clause, was, is phrase) language.Verdict {
	unopposed := func(p, q phrase) phrase {
		return p.where(func(w word) bool { return len(states[w.term]) == 0 || !states.divide(phrase{w}, q) })
	}
	a, b := unopposed(was, is), unopposed(is, was)
	// Of two opposites, the second is the scope: "short names in small functions".
	if opposed := was.minus(a); !n.changed && len(opposed) > 1 && opposed[0].prep != opposed[len(opposed)-1].prep {
		return language.Verdict{}
	}
	if o.subject.hasAny(manyNouns) && len(o.subject) == 1 || len(a) > 0 && len(b) > 0 && (!n.changed || a.some(isProper) && b.some(isProper)) {
		return language.Verdict{} // "fluent in French", "a beginner in German"
	}
	if len(a)+len(b) > 0 && !n.changed {
		if len(b.after("")) < len(b) && o.verb.term != be.term {
			return language.Verdict{}
		}
		return newVerdict(language.Doubtful, newState)
	}
	// One can wear black and wear white, but not prefer both.
	sole := o.verb.term == be.term || o.verb.term == "prefer" || o.verb.term == "work" || len(o.subject) == 0 || o.passive || !isPersonal(o) ||
		o.rest.has("mode") || o.rest.has("tab") || o.rest.has("space")
	if !sole && !n.changed {
		return newVerdict(language.Doubtful, newState)
	}
	return replacesIf(len(a) == 0 || len(b) == 0 && n.switched, newState)
}

func isPersonal(c clause) bool {
	head := c.subject.head()
	return head.term == owner.term || isPerson(head) && (givenNames[head.text] || c.article == "") || roles[head.text] && head.text != "editor"
}

// otherComplement is for "X is A" and "X is B", which mostly are both true.
func (p pair) otherComplement(o, n clause, was, is phrase) language.Verdict {
	a, b := was[0].prep, is[0].prep
	located := func(prep string) bool {
		return slices.Contains([]string{"in", "at", "on", "under", "behind", "inside", "near"}, prep)
	}
	head := o.subject.head().term
	if head == "" || head == "there" || manyNouns[head] && !o.subject.hasAny(soleModifiers) && !o.subject.some(isFigure) && !n.switched || was.some(isTime) != is.some(isTime) {
		return language.Verdict{}
	}
	shared := o.rest.meets(n.rest)
	switch {
	case isPersonal(o):
		// "On the payments team", then "transferred to the search team".
		if n.changed && o.rest.after(a).head().term == n.rest.after(b).head().term && a != "" && (a == b || n.switched) && !o.rest.has(termOf("allergic")) {
			return replacesIf(n.switched, oneValue)
		}
		if o.verb.term == become.term && n.verb.term == become.term && rivals.divide(was, is) {
			return newVerdict(language.Replaces, newChoice)
		}
	case located(a) && len(o.rest.after("")) > 0 && (o.rest.after("").within(n.rest) || n.switched) && !was.some(isFigure):
		// "Available in French" and "popular in Spain" hold of many.
		return p.doubtIf(n.changed && !o.rest.has(termOf("available")), oneValue)
	case located(a) && (located(b) || b == "to" && n.switched && (n.verb.label != "chang" || is.some(isProper) || is.some(isFigure))):
		if was.some(isTime) && !n.changed { // a day and an hour
			return language.Verdict{}
		}
		if was.some(isPlace) && is.some(isPlace) && !n.changed && (sizeOf(was) == region) != (sizeOf(is) == region) {
			return p.doubtIf(p.alike(was.String(), is.String()) < 0.55, oneValue)
		}
		// "In the kitchen" and "in a drawer" may be one place.
		if was.some(isProper) != is.some(isProper) && !n.changed || was.some(isFigure) != is.some(isFigure) {
			return language.Verdict{}
		}
		return replacesIf(n.changed || was.some(isPlace) && is.some(isPlace) && sizeOf(was) == sizeOf(is), oneValue)
	case a != b && b != "to" && a != "to", describes(was), describes(is):
	case settingNouns[head] && (a == "" || a == "to" && o.switched):
		like := was.some(isProper) == is.some(isProper) && was.some(isFigure) == is.some(isFigure)
		if !like && !n.changed {
			return language.Verdict{}
		}
		return replacesIf(!p.synonymous(was, is) && (n.changed || len(was) <= 3 && len(is) <= 3 && !o.subject.hasAny(kinNouns)), oneValue)
	case kinNouns[head]:
	case n.switched:
		return replacesIf(was.some(isProper) && is.some(isProper) || rivals.divide(was, is), oneValue)
	case a == "" && was.head().proper && is.head().proper && !was.says(nationalities) && !is.says(nationalities), rivals.divide(was, is),
		was.head().kind == code && is.head().kind == code:
		return replacesIf(n.changed || rivals.divide(was, is) && !shared, oneValue)
	}
	return language.Verdict{}
}

// otherObject is for two objects of one verb.
func (p pair) otherObject(o, n clause, was, is phrase) language.Verdict {
	verb := o.verb.term
	if was.some(isTime) || is.some(isTime) && !n.past || was.some(isFigure) != is.some(isFigure) && !n.changed {
		return language.Verdict{}
	}
	aligned := was[0].prep == is[0].prep || n.switched || o.verb.term == become.term
	// Each has one differing phrase, so that no second difference is a scope.
	single := len(was.after(was[0].prep)) == len(was) && (len(is.after(is[0].prep)) == len(is) || n.changed && len(is.after("for")) == 0)
	if !aligned || !single && !n.changed {
		return language.Verdict{}
	}
	rival := rivals.divide(was, is)
	names := was.some(isProper) && is.some(isProper)
	kin := func(floor float32) bool { return rival || p.alike(was.String(), is.String()) >= floor }
	// The same purpose, as in "Jira for tickets" and "Linear for tickets".
	purpose := len(o.rest.after("for", "as")) > 0 && o.rest.after("for", "as").equals(n.rest.after("for", "as")) && was[0].prep == ""
	object := o.rest.after("").meets(n.rest) && was[0].prep != ""
	switch {
	case p.alike(p.older.text, p.newer.text) > 0.8 && p.synonymous(was, is):
	case verb == "prefer":
		if rival || purpose {
			return replacesIf(single && (rival || n.changed), newChoice)
		}
		if o.rest.meets(n.rest) && kin(0.3) || kin(0.35) || n.changed && kin(0.3) {
			return newVerdict(language.Doubtful, newChoice)
		}
	case soleVerbs[verb] && (o.passive || verb == "major" || verb == "host") && (was[0].prep != "" || o.passive):
		if n.verb.term == become.term && !rival && isPersonal(n) {
			return language.Verdict{}
		}
		if names || n.changed || verb == "major" {
			return replacesIf(single, oneValue)
		}
		return newVerdict(language.Doubtful, oneValue)
	case mostlySoleVerbs[verb] && (names || rival || n.changed && (object || !isPersonal(o) || kin(0.4))):
		if (verb == "go" || verb == "attend" || leadingVerbs[verb] && !o.passive || verb == "write" && !o.passive) && !n.changed {
			return language.Verdict{}
		}
		if n.verb.term == become.term && !rival && sameActor(o, n) && isPersonal(o) {
			return p.doubtIf(kin(0.35), newChoice)
		}
		return replacesIf(single && (n.changed && (verb != "go" || names) && (!leadingVerbs[verb] || o.passive || was[0].prep != "" && n.switched || was[0].prep == "" && rival && !isPersonal(o)) || o.passive && rival), oneValue)
	case n.changed && names && !manyVerbs[verb] && (o.passive || object) && means[was[0].prep] && !is.says(nationalities) && !is.some(isPlace):
		// "Bugs are tracked in Linear now", but one holds shares in many firms.
		return replacesIf(single && (o.passive || o.subject.at(0) == "we" || was[0].prep != "in" && was[0].prep != "on"), newChoice)
	case n.switched && names && len(n.subject) > 0 && n.subject.equals(o.rest.after("for")): // "switched payments to Adyen"
		return replacesIf(single, newChoice)
	case n.changed && len(o.subject) == 0 && (rival || was.says(nationalities) && is.says(nationalities)):
		return replacesIf(single && len(was) == len(is), newChoice) // a standing instruction
	case n.switched && was[0].prep != "" && holdingVerbs[verb] && o.rest.head().term == n.rest.head().term:
		return replacesIf(single, oneValue) // "works on the billing team", "moved to the search team"
	case purpose:
		return replacesIf(n.changed, newChoice)
	case n.switched && rival:
		return replacesIf(single && holdingVerbs[verb], newChoice)
	case n.changed && rival, len(o.subject) == 0 && rival, !isPersonal(o) && rival && verb == "use":
		return newVerdict(language.Doubtful, newChoice)
	case n.changed && verb != "work" && (holdingVerbs[verb] || verb == n.verb.term):
		return p.doubtIf(object || kin(0.4), newChoice)
	}
	return language.Verdict{}
}

// means lead who does a thing, or what it is done with.
var means = texts(`by with through via from in on`)

func (pair) doubtIf(doubt bool, reason string) language.Verdict {
	if doubt {
		return newVerdict(language.Doubtful, reason)
	}
	return language.Verdict{}
}
