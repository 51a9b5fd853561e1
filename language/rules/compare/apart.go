package compare

import "slices"

// apart reports whether two clauses are about different things, sides of a thing or
// times, however alike their words are.
func apart(o, n clause) bool {
	return otherKind(o, n) || otherEnd(o, n) || otherDays(o, n) || otherDrink(o, n) || otherDrink(n, o)
}

// otherKind is for "the design review" and "the code review", and for "the launch"
// and "the launch party".
func otherKind(o, n clause) bool {
	a, b := o.subject.after("").without(fillers), n.subject.after("").without(fillers)
	if len(a) == 0 || len(b) == 0 || sameSubject(o.subject, n.subject) {
		return false
	}
	if a.head().term == b.head().term {
		return len(a.unlike(n.all)) > 0 && len(b.unlike(o.all)) > 0
	}
	part := func(whole, other phrase, c clause) bool {
		head := other.head()
		return whole.within(other) && !head.proper && head.kind == plain && len(phrase{head}.unlike(c.all)) > 0 && !lightWords[head.term] && !settingNouns[head.term]
	}
	return o.verb.term == n.verb.term && !n.changed && (part(a, b, o) || part(b, a, n))
}

// openings and closings name the two ends of something that lasts.
var (
	openings = stems(`start begin open depart checkin earliest minimum`)
	closings = stems(`end finish close arrive land checkout latest maximum due deadline expire`)
)

// otherEnd is for "the course starts in May" and "the course ends in July".
func otherEnd(o, n clause) bool {
	opens := func(c clause) bool { return c.all.hasAny(openings) && !c.all.hasAny(closings) }
	closes := func(c clause) bool { return c.all.hasAny(closings) && !c.all.hasAny(openings) }
	return o.rest.minus(n.all).some(isMeasure) && n.rest.minus(o.all).some(isMeasure) && !n.ended && (opens(o) && closes(n) || closes(o) && opens(n))
}

// otherDays is for "on weekdays" and "on Saturdays".
func otherDays(o, n clause) bool {
	outside := func(a, b clause) bool {
		weekend := b.all.has("saturday") || b.all.has("sunday")
		midweek := b.all.some(func(w word) bool { return slices.Contains(weekdays[:5], w.term) })
		return a.scope.has("weekday") && weekend && !midweek || a.scope.has("weekend") && midweek && !weekend
	}
	return !n.switched && (outside(o, n) || outside(n, o))
}

// otherActivity is for "I run 20 km a week" and "I cycle 60 km a week".
func otherActivity(o, n outline) bool {
	a, b := o.clauses[0], n.clauses[0]
	telling := func(c clause) bool {
		return c.verb.term != "" && (!lightWords[c.verb.term] || c.verb.term == "run" && isPersonal(c))
	}
	return sameActor(a, b) && telling(a) && telling(b) && !sameRoot(a.verb, b.verb)
}

var alcohols = stems(`alcohol wine beer cider whisky gin vodka spirits cocktails`)

// otherDrink knows that one who does not drink still drinks tea.
func otherDrink(bare, full clause) bool {
	return bare.verb.term == "drink" && full.verb.term == "drink" && len(bare.rest.after("")) == 0 &&
		len(full.rest.after("")) > 0 && !full.rest.hasAny(alcohols)
}
