package compare

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/language"
)

// reworded looks for a conflict between statements whose clauses do not line up.
// With no grammar to go by, it retires only when the two say nothing else than
// one thing and a different measure or state of it.
func (p pair) reworded() language.Verdict {
	told := slices.DeleteFunc(slices.Clone(p.newer.clauses), func(c clause) bool { return c.mood == unreal || c.hedged })
	if len(told) == 0 || slices.ContainsFunc(told, func(c clause) bool { return c.additive }) {
		return language.Verdict{}
	}
	n := outlineOf(told...)
	// What happened before the older statement was told did not change it.
	if to := p.newer.about.To; told[0].past && !to.IsZero() && to.Before(p.older.said) && !told[0].switched {
		return language.Verdict{}
	}
	var verdict language.Verdict
	for _, c := range p.older.clauses {
		o := outlineOf(c)
		planned := c.mood == unreal && c.verb.term == "plan"
		notYet := c.negated && c.perfect && c.mood == happened
		if !o.holds() && !planned && !notYet || c.ended || ofOthers(o, n) || slices.ContainsFunc(told, func(b clause) bool { return covers(b, c) }) {
			continue
		}
		v := stronger(undone(o, n), p.concluded(o, n))
		if !planned {
			v = stronger(stronger(stronger(stronger(v, p.remeasured(o, n)), restaged(o, n)), affirmed(o, n)), p.rechosen(o, n))
		}
		verdict = stronger(verdict, onlyIf(v, !c.vague && !told[0].vague))
	}
	return onlyIf(verdict, len(p.older.clauses) == 1 && len(p.newer.clauses) == 1)
}

func isMeasure(w word) bool { return measure(w) != "" }

// remeasured is for "the club has 40 members" and "there are 55 members in the club".
func (p pair) remeasured(o, n outline) language.Verdict {
	if !n.holds() || o.negated() || n.negated() || parallel(o, n) && !n.changed() {
		return language.Verdict{}
	}
	was, is := o.words.minus(n.words).where(isMeasure), n.words.minus(o.words).where(isMeasure)
	answers := func(a, b word) bool {
		units := oneQuantity(a, b, o.all) || n.words.has(a.unit) || o.words.has(b.unit)
		return measure(a) == measure(b) && a.kind == b.kind && (!isFigure(a) || units)
	}
	answered := was.where(func(a word) bool { return is.some(func(b word) bool { return answers(a, b) }) })
	a, b := o.words.minus(was).without(gaugeWords), n.words.minus(is).without(gaugeWords)
	shared := a.like(b).where(func(w word) bool { return !units[w.term] })
	if len(answered) == 0 || len(shared) == 0 || len(answered) > 1 && !answered.some(isTime) {
		return language.Verdict{}
	}
	// A unit that one side leaves out is no difference.
	onlyOld, onlyNew := a.unlike(b).without(units), b.unlike(a).without(units)
	reason := newNumber
	if answered.some(isTime) {
		reason = newTime
	}
	if len(onlyOld)+len(onlyNew) == 0 {
		// A thing can happen on two days, and a code may be the id of another.
		recurs := answered.some(isTime) && (answered[0].kind == day || a.hasAny(occasionNouns)) && !n.changed() && !a.has("due") && !a.has(termOf("deadline"))
		return replacesIf(!recurs && len(was) == len(answered) && len(is) == len(was) && was[0].kind != code && !isYear(was[0]), reason)
	}
	if !n.changed() && !answered.some(isTime) && (answered[0].unit == "") != (is[0].unit == "") && len(shared.minus(o.clauses[0].subject)) == 0 &&
		len(onlyOld)+len(onlyNew) > 0 && o.clauses[0].verb.term != n.clauses[0].verb.term && len(shared) == 1 {
		return language.Verdict{} // "Rex is 4" and "Rex weighs 28 kg"
	}
	onlyOld, onlyNew = onlyOld.without(lightWords), onlyNew.without(lightWords)
	// "The beta starts on 5 May", and then "the beta has slipped to 2 June".
	if moved := n.clauses[0]; moved.switched && !isPersonal(moved) && len(onlyNew.without(periods)) == 0 && len(was) == len(answered) && is.within(moved.rest.after("to")) &&
		len(onlyOld.without(periods).minus(phrase{o.clauses[0].verb})) == 0 && !lastingVerbs[o.clauses[0].verb.term] {
		return newVerdict(language.Replaces, reason)
	}
	alike := p.alike(p.older.text, p.newer.text)
	switch {
	case n.changed():
		return p.doubtIf((len(onlyOld) == 0 || len(onlyNew) == 0) && p.near(0.25) || alike >= 0.4, reason)
	case otherActivity(o, n):
		return language.Verdict{}
	case o.clauses[0].verb.term == n.clauses[0].verb.term && len(onlyOld) > 0 && len(onlyNew) > 0:
		return language.Verdict{} // one frame, with two things put in it
	case len(onlyOld) == 0 || len(onlyNew) == 0:
		return p.doubtIf(len(onlyOld)+len(onlyNew) <= len(shared) && (p.similarity == nil || alike >= 0.45) || alike >= 0.6, reason)
	}
	return p.doubtIf(alike >= 0.65 && len(onlyOld)+len(onlyNew) <= len(shared)+2, reason)
}

var units = stems(`duration percent dollar euro pound yen kg km mg kb mb gb tb year old`)

// restaged is for "the wiki is private" and "we made the wiki public".
func restaged(o, n outline) language.Verdict {
	opposed := func(p, q phrase) phrase {
		return p.where(func(w word) bool { return !q.has(w.term) && states.divide(phrase{w}, q) })
	}
	stated := func(x outline) phrase {
		return slices.Concat(x.words, x.all.where(func(w word) bool { return w.text == "off" || w.text == "down" }))
	}
	was, is := opposed(stated(o), stated(n)), opposed(stated(n), stated(o))
	first := o.clauses[0]
	if len(was) != 1 || o.negated() || n.negated() || parallel(o, n) || n.all.says(briefWords) || !first.rest.has(was[0].term) && first.verb.term != was[0].term {
		return language.Verdict{}
	}
	a, b := o.words.minus(was), n.words.minus(is).without(lightWords)
	subject := first.subject.without(fillers)
	if len(subject) == 0 || len(subject.unlike(b).without(classNouns)) > 0 || n.clauses[0].subject.head().term != subject.head().term && !n.clauses[0].past && len(b.unlike(a)) > 0 {
		return language.Verdict{}
	}
	if len(a.unlike(b).without(classNouns)) > 0 && len(b.unlike(a)) > 0 {
		return language.Verdict{}
	}
	return replacesIf(first.verb.term == be.term && len(a.unlike(b).without(classNouns))+len(b.unlike(a)) == 0 && n.clauses[0].verb.term != be.term && n.clauses[0].past, newState)
}

// affirmed is for "the van has no insurance" and "the van is insured with Aviva".
func affirmed(o, n outline) language.Verdict {
	c := o.clauses[0]
	if !o.negated() || n.negated() || lastingVerbs[c.verb.term] || len(c.subject) == 0 || n.all.says(briefWords) {
		return language.Verdict{}
	}
	denied := o.words.minus(c.subject).without(owning)
	missing := denied.unlike(n.words)
	if len(denied) == 0 || len(missing) > 0 && (len(missing) > 1 || len(denied) == 1 || missing[0].term == denied[len(denied)-1].term || missing[0].term == c.verb.term && !n.changed()) {
		return language.Verdict{}
	}
	if len(c.subject.without(fillers).unlike(n.words)) > 0 || c.subject.has(owner.term) && !actedByOwner(n.clauses[0]) {
		return language.Verdict{}
	}
	if modifies(n.all, denied[len(denied)-1]) || n.some(func(b clause) bool {
		return wishVerbs[b.verb.term] || b.ended || len(b.scope) > 0 || b.mood == happened && !owning[c.verb.term] && !c.perfect
	}) {
		return language.Verdict{}
	}
	return newVerdict(language.Doubtful, opposite)
}

func actedByOwner(c clause) bool {
	return len(c.subject) == 0 || c.subject.has(owner.term) || c.subject.at(0) == "there"
}

// modifies reports whether a word only says which kind of the next is meant, as
// "bike" does in "bike lock".
func modifies(words phrase, noun word) bool {
	i := slices.IndexFunc(words, func(w word) bool { return sameRoot(w, noun) })
	if i < 0 || i+1 == len(words) {
		return false
	}
	next := words[i+1]
	return next.text == "'s" || isContent(next) && next.kind == plain && !tieNouns[next.term] && !fillers[next.term] && !isPast(next) && !briefWords[next.text] && !isPast(words[i])
}

// rechosen is for "our flour comes from Millbrook" and "our flour supplier is now Heron".
func (p pair) rechosen(o, n outline) language.Verdict {
	old := o.clauses[0]
	if o.negated() || n.negated() || !n.holds() && !redone(o, n) || lastingVerbs[old.verb.term] && old.verb.term != "want" {
		return language.Verdict{}
	}
	value := func(w word) bool { return w.proper || w.kind == code || len(rivals[w.term]) > 0 }
	onlyOld, onlyNew := o.words.unlike(n.words), n.words.unlike(o.words)
	was, is := onlyOld.where(value), onlyNew.where(value)
	shared := o.words.like(n.words).without(lightWords)
	alike := p.alike(p.older.text, p.newer.text)
	// A shared name or "I" says whom it is about, and not what.
	matter := shared.where(func(w word) bool {
		return !isSomeone(w) && (!w.proper || !old.subject.has(w.term)) || soleNouns[w.term]
	})
	if !sameActor(old, n.clauses[0]) && old.subject.has(owner.term) && len(matter) == 1 { // "I live in Rome", "our docs live in Notion"
		matter = matter.minus(phrase{old.verb})
	}
	named := len(was) > 0 && len(is) > 0 && !oneName(was, is)
	spare := len(onlyOld.minus(was).without(lightWords))
	switch {
	case len(onlyOld) == 0 && len(matter) > 0 && n.all.has(termOf("name")) && n.changed(), // "X changed its name to Y"
		n.some(func(c clause) bool {
			return c.verb.label == "renam" && c.subject.some(isProper) && c.subject.within(o.words)
		}):
		return newVerdict(language.Doubtful, oneValue)
	case redone(o, n):
		return newVerdict(language.Doubtful, someChange)
	case len(matter) == 0, parallel(o, n) && (manyVerbs[old.verb.term] || old.verb.term == be.term && old.rest.meets(n.clauses[0].rest.after("")) && len(was) > 0 && was[0].prep != ""),
		old.passive && n.clauses[0].passive && otherActivity(o, n) && !rivals.divide(was, is):
		return language.Verdict{}
	case n.changed() && named:
		return p.doubtIf(spare <= len(matter) && p.near(0.35) || alike >= 0.5, newChoice)
	case n.changed():
		// All that the older is about comes again, with something else said of it.
		subject := old.subject.without(fillers)
		whole := len(subject) > 0 && len(subject.unlike(n.words)) == 0 && !modifies(n.all, subject.head()) && len(old.rest) > 0 && old.rest[0].prep != "" && len(was) == 0 || len(matter) >= 2
		return p.doubtIf((whole && alike >= 0.55 || alike >= 0.65) && len(onlyOld) > 0 && len(onlyNew) > 0, someChange)
	}
	sole := shared.hasAny(soleModifiers) || shared.hasAny(settingNouns) || shared.hasAny(soleNouns)
	return p.doubtIf(named && sole && p.near(0.45) && !parallel(o, n) && spare+len(onlyNew.minus(is).without(lightWords)) <= 1 && !n.all.has("a") && old.subject.where(isSomeone).within(n.all), oneValue)
}

// redone reports whether an event did again what the older statement tells of, as
// "repainted" does to "painted", or took it from one name to another.
func redone(o, n outline) bool {
	return n.some(func(c clause) bool {
		again, found := strings.CutPrefix(c.verb.term, "re")
		from := c.rest.after("from")
		passed := len(from) > 0 && from.some(isProper) && from.within(o.words) && c.rest.after("to").some(isProper) &&
			len(outlineOf(c).words.minus(from).like(o.words).where(func(w word) bool { return !isSomeone(w) })) > 0
		return c.past && (passed || found && len(again) >= 4 && o.words.has(again) && len(c.rest.after("").unlike(o.words)) <= 1)
	})
}
