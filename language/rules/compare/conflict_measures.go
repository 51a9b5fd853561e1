package compare

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/language"
)

// measure names what a word measures, or is empty if it is no number or time.
func measure(w word) string {
	switch {
	case w.kind == clock:
		return "clock"
	case w.kind == day && slices.Contains(weekdays, w.term):
		return "weekday"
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
func (p pair) otherMeasure(o, n clause) (verdict language.Verdict, settled bool) {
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
			return oneQuantity(a, b, o.all)
		}
		return measure(a) == measure(b) || n.changed && a.kind == day && b.kind == day || n.switched && (isTime(a) && isTime(b) || a.kind == clock && b.kind == number && b.unit == "")
	}
	answered := was.where(func(a word) bool { return is.some(func(b word) bool { return answers(a, b) }) })
	if len(answered) == 0 || len(was) == 1 && len(is) == 1 && (strings.HasPrefix(is[0].term, was[0].term+".") || strings.HasPrefix(was[0].term, is[0].term+".")) && was[0].label != "" {
		return language.Verdict{}, false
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
	if !anchored(o, n, a, b) {
		return language.Verdict{}, false
	}
	// "At 4 on Saturdays" is an exception to "at 6".
	if weekday := func(w word) bool { return measure(w) == "weekday" }; !answered.some(weekday) && or.some(weekday) != nr.some(weekday) && !n.switched {
		return p.doubtIf(n.changed, newTime), true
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
		return language.Verdict{}, !n.changed
	}
	if lastingVerbs[o.verb.term] || o.subject.hasAny(manyNouns) && len(o.subject) == 1 && o.verb.term == be.term && !n.changed {
		return language.Verdict{}, true
	}
	sure := len(onlyOld)+len(onlyNew) == 0 || n.changed && (len(onlyOld) == 0 && len(onlyNew.after("for")) == 0 || len(onlyOld) == 1 && onlyOld[0].term == o.verb.term)
	if unit := is[0].unit; answered[0].unit == "" && unit != "" && !units[unit] && !o.all.has(unit) {
		sure = false // it counts something that the older one never named
	}
	if !sure && !n.changed && (len(onlyNew) > 0 || isPersonal(o)) {
		return language.Verdict{}, true
	}
	if answered.some(isTime) {
		return onlyIf(p.otherTime(o, n, was, is), sure), true
	}
	// "I have a 5-year-old son" and "I have a 9-year-old son" are two sons.
	if i := slices.IndexFunc(o.all, func(w word) bool { return w.term == was[0].term }); !n.changed && (o.all.at(i-1) == "a" || o.all.at(i-1) == "an") && o.verb.term != be.term {
		return language.Verdict{}, true
	}
	// With no word of change, two figures that differ are two rows of a table, and a code is an id.
	if !n.changed && (len(answered) > 1 || was[0].kind == code && o.verb.term != be.term && was[0].label == "" || was[0].label != "" && isPersonal(o) && !isVersion(o.all, was[0]) && (!stageNouns[was[0].label] || o.verb.term != be.term) || isGerund(o.verb)) {
		return p.doubtIf(len(answered) > 1 && was[0].label == "" && o.verb.term == be.term, newNumber), true
	}
	many := was[0].label != "" && manyVerbs[o.verb.term] && (o.verb.term != "need" || !isVersion(o.all, was[0])) || isYear(was[0]) && o.verb.term != be.term && !closings[o.verb.term]
	if many && !n.changed {
		return language.Verdict{}, true
	}
	rough := (o.all.says(roughWords) || n.all.says(roughWords)) && !n.changed // "about 80" may be 82
	return replacesIf(sure && !rough && len(answered) == len(was), newNumber), true
}

var (
	roughWords = texts(`about around roughly approximately almost over under least`)
	sizes      = stems(`kb mb gb tb`)
	// stageNouns number the steps that a person is at one of.
	stageNouns = stems(`grade year level size`)
)

// oneQuantity reports whether the newer figure b can stand where a does in older.
func oneQuantity(a, b word, older phrase) bool {
	switch {
	case a.unit != "" && a.unit == b.unit:
		return true
	case a.ordinal != b.ordinal, b.label != "" && a.label == "" && !older.has(b.label): // "Pixel 9" counts nothing
		return false
	}
	return a.unit == "" || b.unit == "" || sizes[a.unit] && sizes[b.unit]
}

// anchored reports whether two measures are of one thing, going by the frames a and b
// around them. That one person is the subject of both is not enough.
func anchored(o, n clause, a, b phrase) bool {
	if !isPersonal(o) || !isPersonal(n) {
		return true
	}
	topic := func(p phrase) phrase { return p.minus(o.subject).minus(n.subject).without(periods) }
	a, b = topic(a), topic(b)
	if len(a.like(b).without(units)) > 0 {
		return true
	}
	linking := func(c clause) bool { return c.verb.term == be.term || c.verb.term == become.term }
	// What is left is units, and a verb such as "weigh".
	x, y := a.minus(phrase{o.verb}), b.minus(phrase{n.verb})
	labelled := func(w word) bool { return w.label != "" }
	return x.equals(y) && o.rest.some(labelled) == n.rest.some(labelled) && (o.verb.term == n.verb.term || linking(o) && linking(n) || len(x) > 0 && (linking(o) || linking(n)))
}

// otherTime is for one thing at two times, which may well happen at both.
func (p pair) otherTime(o, n clause, was, is phrase) language.Verdict {
	days := was.some(func(w word) bool { return w.kind == day })
	clocks := was.some(func(w word) bool { return w.kind == clock }) && is.some(func(w word) bool { return w.kind == clock })
	habit := was.some(func(w word) bool { return w.kind == day && endsInS(w.text) }) || o.all.has(termOf("every"))
	switch {
	case n.changed:
		return newVerdict(language.Replaces, newTime)
	case isGerund(o.verb), o.verb.term == have.term, len(o.subject) == 0 && o.verb.term == "remind", days && clocks && (habit || o.verb.term != be.term):
		return language.Verdict{}
	case days && (isPersonal(o) && o.verb.term != be.term || len(o.rest.after("").where(func(w word) bool { return !isTime(w) }).without(lightWords)) > 0):
		return p.doubtIf(habit, newTime)
	case days && isPersonal(o):
		return language.Verdict{}
	case occasionNouns[o.subject.head().term] && !habit && !p.older.about.To.IsZero() && p.older.about.To.Before(p.newer.said):
		// The first is over, so this is likely the next one.
		return p.doubtIf(len(o.subject) > 1 || !days, newTime)
	}
	return replacesIf(!isPersonal(o) || len(o.rest.after("")) == 0, newTime)
}
