package compare

import (
	"slices"
	"strings"
)

// otherValue finds two clauses that say the same of one subject, but for a value.
func (p pair) otherValue(o, n clause) Verdict {
	if o.negated || n.negated || o.ended || n.ended {
		return Verdict{}
	}
	if v, settled := p.otherMeasure(o, n); settled {
		return v
	}
	if !sameActor(o, n) && !(n.switched && len(n.subject) > 0 && o.subject.has(owner.term) && n.subject.within(o.topic().minus(o.subject))) {
		return Verdict{}
	}
	was, is := o.rest.where(untimed(o)).minus(n.topic()), n.rest.where(untimed(n)).minus(o.topic())
	if len(was) == 0 || len(is) == 0 || oneName(was, is) {
		return Verdict{}
	}
	// Two phrases of purpose that differ are two scopes.
	if a, b := was.after("for"), is.after("for"); len(a) > 0 && len(b) > 0 && o.rest[0].prep != "for" {
		return Verdict{}
	}
	copula := func(c clause) bool { return c.verb.term == be.term || c.verb.term == become.term }
	switch {
	case o.verb.term != n.verb.term && n.verb.term != become.term && o.verb.term != become.term:
		if n.changed && !manyVerbs[o.verb.term] && !manyVerbs[n.verb.term] && states.divide(was, is) {
			return Verdict{Doubtful, newState}
		}
		return Verdict{}
	case lastingVerbs[o.verb.term] && o.verb.term != "want", manyVerbs[o.verb.term] && !n.switched && !o.passive && len(o.subject) > 0 && o.verb.term != "want":
		return Verdict{}
	case states.divide(was, is):
		return otherState(o, n, was, is)
	case copula(o) && copula(n):
		return p.otherComplement(o, n, was, is)
	}
	return p.otherObject(o, n, was, is)
}

// otherState is for values that exclude each other, such as open and closed.
func otherState(o, n clause, was, is phrase) Verdict {
	unopposed := func(p, q phrase) phrase {
		return p.where(func(w word) bool { return len(states[w.term]) == 0 || !states.divide(phrase{w}, q) })
	}
	a, b := unopposed(was, is), unopposed(is, was)
	// Of two opposites, the second is the scope: "short names in small functions".
	if opposed := was.minus(a); !n.changed && len(opposed) > 1 && opposed[0].prep != opposed[len(opposed)-1].prep {
		return Verdict{}
	}
	if o.subject.hasAny(manyNouns) && len(o.subject) == 1 || len(a) > 0 && len(b) > 0 && (!n.changed || a.some(isProper) && b.some(isProper)) {
		return Verdict{} // "fluent in French", "a beginner in German"
	}
	if len(a)+len(b) > 0 && !n.changed {
		if len(b.after("")) < len(b) && o.verb.term != be.term {
			return Verdict{}
		}
		return Verdict{Doubtful, newState}
	}
	// One can wear black and wear white, but not prefer both.
	sole := o.verb.term == be.term || o.verb.term == "prefer" || o.verb.term == "work" || len(o.subject) == 0 || o.passive || !isPersonal(o) ||
		o.rest.has("mode") || o.rest.has("tab") || o.rest.has("space")
	if !sole && !n.changed {
		return Verdict{Doubtful, newState}
	}
	return replacesIf(len(a) == 0 || len(b) == 0 && n.switched, newState)
}

func isPersonal(c clause) bool {
	head := c.subject.head()
	return head.term == owner.term || isPerson(head) && (givenNames[head.text] || c.article == "") || roles[head.text] && head.text != "editor"
}

// otherComplement is for "X is A" and "X is B", which mostly are both true.
func (p pair) otherComplement(o, n clause, was, is phrase) Verdict {
	a, b := was[0].prep, is[0].prep
	located := func(prep string) bool {
		return slices.Contains([]string{"in", "at", "on", "under", "behind", "inside", "near"}, prep)
	}
	head := o.subject.head().term
	if head == "" || manyNouns[head] && !o.subject.hasAny(soleModifiers) && !o.subject.some(isFigure) && !n.switched || was.some(isTime) != is.some(isTime) {
		return Verdict{}
	}
	shared := o.rest.meets(n.rest)
	switch {
	case isPersonal(o):
		// "On the payments team", then "transferred to the search team".
		if n.changed && o.rest.after(a).head().term == n.rest.after(b).head().term && a != "" && (a == b || n.switched) && !o.rest.has(termOf("allergic")) {
			return replacesIf(n.switched, oneValue)
		}
		if o.verb.term == become.term && n.verb.term == become.term && rivals.divide(was, is) {
			return Verdict{Replaces, newChoice}
		}
	case located(a) && (located(b) || b == "to" && n.switched):
		// "In the kitchen" and "in a drawer" may be one place.
		if was.some(isProper) != is.some(isProper) && !n.changed || was.some(isFigure) != is.some(isFigure) {
			return Verdict{}
		}
		return replacesIf(n.changed || was.some(isPlace) && is.some(isPlace) && sizeOf(was) == sizeOf(is), oneValue)
	case a != b && b != "to" && a != "to", describes(was), describes(is):
	case settingNouns[head] && (a == "" || a == "to" && o.switched):
		like := was.some(isProper) == is.some(isProper) && was.some(isFigure) == is.some(isFigure)
		if !like && !n.changed {
			return Verdict{}
		}
		return replacesIf(!p.synonymous(was, is) && (n.changed || len(was) <= 3 && len(is) <= 3 && !o.subject.hasAny(kinNouns)), oneValue)
	case kinNouns[head]:
	case n.switched:
		return replacesIf(was.some(isProper) && is.some(isProper) || rivals.divide(was, is), oneValue)
	case a == "" && was.head().proper && is.head().proper && !was.says(nationalities) && !is.says(nationalities), rivals.divide(was, is),
		was.head().kind == code && is.head().kind == code:
		return replacesIf(n.changed || rivals.divide(was, is) && !shared, oneValue)
	}
	return Verdict{}
}

// otherObject is for two objects of one verb.
func (p pair) otherObject(o, n clause, was, is phrase) Verdict {
	verb := o.verb.term
	if was.some(isTime) || is.some(isTime) && !n.past || was.some(isFigure) != is.some(isFigure) && !n.changed {
		return Verdict{}
	}
	aligned := was[0].prep == is[0].prep || n.switched || o.verb.term == become.term
	// Each has one differing phrase, so that no second difference is a scope.
	single := len(was.after(was[0].prep)) == len(was) && (len(is.after(is[0].prep)) == len(is) || n.changed && len(is.after("for")) == 0)
	if !aligned || !single && !n.changed {
		return Verdict{}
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
		if o.rest.meets(n.rest) && kin(0.3) || kin(0.45) || n.changed && kin(0.3) {
			return Verdict{Doubtful, newChoice}
		}
	case soleVerbs[verb] && (o.passive || verb == "major" || verb == "host") && (was[0].prep != "" || o.passive):
		if names || n.changed || verb == "major" {
			return replacesIf(single, oneValue)
		}
		return Verdict{Doubtful, oneValue}
	case mostlySoleVerbs[verb] && (names || rival || n.changed && (object || !isPersonal(o) || kin(0.4))):
		if (verb == "go" || verb == "attend" || leadingVerbs[verb] && !o.passive || verb == "write" && !o.passive) && !n.changed {
			return Verdict{}
		}
		if n.verb.term == become.term && !rival && sameActor(o, n) && isPersonal(o) {
			return p.doubtIf(kin(0.35), newChoice)
		}
		return replacesIf(single && (n.changed && (verb != "go" || names) && (!leadingVerbs[verb] || o.passive) || o.passive && rival), oneValue)
	case purpose:
		return replacesIf(n.changed, newChoice)
	case n.switched && rival:
		return replacesIf(single && holdingVerbs[verb], newChoice)
	case n.changed && rival, len(o.subject) == 0 && rival, !isPersonal(o) && rival && verb == "use":
		return Verdict{Doubtful, newChoice}
	case n.changed && verb != "work" && (holdingVerbs[verb] || verb == n.verb.term):
		return p.doubtIf(object || kin(0.4), newChoice)
	}
	return Verdict{}
}

func (pair) doubtIf(doubt bool, reason string) Verdict {
	if doubt {
		return Verdict{Doubtful, reason}
	}
	return Verdict{}
}

// measure names what a word measures, or is empty if it is no number or time.
func measure(w word) string {
	switch {
	case w.kind == clock:
		return "clock"
	case w.kind == day:
		return "day"
	case frequencies[w.term]:
		return "frequency"
	case isFigure(w) && strings.ContainsAny(w.term, "0123456789") && !strings.Contains(w.term, "@"):
		return "figure"
	}
	return ""
}

var frequencies = stems(`hourly daily nightly weekly fortnightly monthly quarterly yearly`)

// otherMeasure finds a new number or time for the same thing. settled says that the
// clauses differ in such a value, so that no looser rule need be tried.
func (p pair) otherMeasure(o, n clause) (verdict Verdict, settled bool) {
	measured := func(w word) bool { return measure(w) != "" }
	told := func(c clause) phrase { // leaves out when a change happened, but not what it changed to
		return c.rest.where(func(w word) bool {
			return untimed(c)(w) || w.prep == "to" || c.switched && w.prep == "at" || w.prep == "for"
		})
	}
	or, nr := told(o), told(n)
	was, is := or.minus(nr).where(measured), nr.minus(or).where(measured)
	answers := func(a, b word) bool {
		if measure(a) == "figure" && measure(b) == "figure" {
			return a.unit == b.unit || a.unit == "" || b.unit == "" || sizes[a.unit] && sizes[b.unit]
		}
		return measure(a) == measure(b) || n.switched && (isTime(a) && isTime(b) || a.kind == clock && b.kind == number && b.unit == "")
	}
	answered := was.where(func(a word) bool { return is.some(func(b word) bool { return answers(a, b) }) })
	if len(answered) == 0 || len(was) == 1 && len(is) == 1 && (strings.HasPrefix(is[0].term, was[0].term+".") || strings.HasPrefix(was[0].term, is[0].term+".")) && was[0].label != "" {
		return Verdict{}, false
	}
	frame := func(c clause, rest phrase) phrase {
		return slices.Concat(c.subject, phrase{c.verb}, rest.where(func(w word) bool { return !measured(w) })).without(lightWords).without(sizes)
	}
	a, b := frame(o, or), frame(n, nr)
	if !sameActor(o, n) {
		// "My rent is 900" and "I pay 950 in rent" have one topic, though not one subject.
		so, sn := o.subject.without(lightWords), n.subject.without(lightWords)
		if len(so)+len(sn) == 0 || !so.within(b) || !sn.within(a) || isPersonal(o) && isPersonal(n) {
			// "The review has moved", after "the design review is on Monday".
			shorter := n.changed && len(sn) > 0 && sn.within(a) && n.subject.head().term == o.subject.head().term && !isPersonal(o)
			return p.doubtIf(shorter, newTime), true
		}
	}
	onlyOld, onlyNew := a.minus(b), b.minus(a)
	if sameSubject(o.subject, n.subject) { // though one may name it more fully
		onlyOld, onlyNew = onlyOld.minus(o.subject), onlyNew.minus(n.subject)
	}
	if n.changed {
		onlyOld = onlyOld.without(periods).where(func(w word) bool {
			return !or.some(func(f word) bool { return f.unit == w.term }) || is.some(func(f word) bool { return f.unit != "" })
		})
	}
	if len(onlyOld) > 0 && len(onlyNew) > 0 {
		return Verdict{}, !n.changed
	}
	if lastingVerbs[o.verb.term] || o.subject.hasAny(manyNouns) && len(o.subject) == 1 && !n.changed {
		return Verdict{}, true
	}
	sure := len(onlyOld)+len(onlyNew) == 0 || n.changed && (len(onlyOld) == 0 && len(onlyNew.after("for")) == 0 || len(onlyOld) == 1 && onlyOld[0].term == o.verb.term)
	if !sure && !n.changed && (len(onlyNew) > 0 || isPersonal(o)) {
		return Verdict{}, true
	}
	if answered.some(isTime) {
		return p.otherTime(o, n, was, is).onlyIf(sure), true
	}
	// "I have a 5-year-old son" and "I have a 9-year-old son" are two sons.
	if i := slices.IndexFunc(o.all, func(w word) bool { return w.term == was[0].term }); !n.changed && (o.all.at(i-1) == "a" || o.all.at(i-1) == "an") && o.verb.term != be.term {
		return Verdict{}, true
	}
	// With no word of change, two figures that differ are two rows of a table, and a code is an id.
	if !n.changed && (len(answered) > 1 || was[0].kind == code && o.verb.term != be.term && was[0].label == "" || was[0].label != "" && isPersonal(o) && !isVersion(o.all, was[0]) && !(stageNouns[was[0].label] && o.verb.term == be.term) || isGerund(o.verb)) {
		return p.doubtIf(len(answered) > 1 && was[0].label == "" && o.verb.term == be.term, newNumber), true
	}
	many := was[0].label != "" && manyVerbs[o.verb.term] || isYear(was[0]) && o.verb.term != be.term
	if many && !n.changed {
		return Verdict{}, true
	}
	return replacesIf(sure && len(answered) == len(was), newNumber), true
}

var (
	sizes = stems(`kb mb gb tb`)
	// stageNouns number the steps that a person is at one of.
	stageNouns = stems(`grade year level size`)
)

// otherTime is for one thing at two times, which may well happen at both.
func (p pair) otherTime(o, n clause, was, is phrase) Verdict {
	days := was.some(func(w word) bool { return w.kind == day })
	clocks := was.some(func(w word) bool { return w.kind == clock }) && is.some(func(w word) bool { return w.kind == clock })
	habit := was.some(func(w word) bool { return w.kind == day && endsInS(w.text) }) || o.all.has(termOf("every"))
	switch {
	case n.changed:
		return Verdict{Replaces, newTime}
	case isGerund(o.verb), o.verb.term == have.term, len(o.subject) == 0 && o.verb.term == "remind", days && clocks && (habit || o.verb.term != be.term):
		return Verdict{}
	case days && (isPersonal(o) && o.verb.term != be.term || len(o.rest.after("").where(func(w word) bool { return !isTime(w) }).without(lightWords)) > 0):
		return p.doubtIf(habit, newTime)
	case days && isPersonal(o):
		return Verdict{}
	case occasionNouns[o.subject.head().term] && !habit && !p.older.about.To.IsZero() && p.older.about.To.Before(p.newer.said):
		// The first is over, so this is likely the next one.
		return p.doubtIf(len(o.subject) > 1 || !days, newTime)
	}
	return replacesIf(!isPersonal(o) || len(o.rest.after("")) == 0, newTime)
}
