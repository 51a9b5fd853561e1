package compare

import "slices"

// reworded looks for a conflict between statements whose clauses do not line up.
// With no grammar to go by, it retires only when the two say nothing else than
// one thing and a different measure or state of it.
func (p pair) reworded() Verdict {
	told := slices.DeleteFunc(slices.Clone(p.newer.clauses), func(c clause) bool { return c.mood == unreal || c.hedged })
	if len(told) == 0 || slices.ContainsFunc(told, func(c clause) bool { return c.additive }) {
		return Verdict{}
	}
	n := outlineOf(told...)
	// What happened before the older statement was told did not change it.
	if to := p.newer.about.To; told[0].past && !to.IsZero() && to.Before(p.older.said) && !told[0].switched {
		return Verdict{}
	}
	var verdict Verdict
	for _, c := range p.older.clauses {
		o := outlineOf(c)
		planned := c.mood == unreal && c.verb.term == "plan"
		if !o.holds() && !planned || c.ended || ofOthers(o, n) || slices.ContainsFunc(told, func(b clause) bool { return covers(b, c) }) {
			continue
		}
		v := undone(o, n).or(p.concluded(o, n))
		if !planned {
			v = v.or(p.remeasured(o, n)).or(restaged(o, n)).or(affirmed(o, n)).or(p.rechosen(o, n))
		}
		verdict = verdict.or(v.onlyIf(!c.vague && !told[0].vague))
	}
	return verdict.onlyIf(len(p.older.clauses) == 1 && len(p.newer.clauses) == 1)
}

func isMeasure(w word) bool { return measure(w) != "" }

// remeasured is for "the club has 40 members" and "there are 55 members in the club".
func (p pair) remeasured(o, n outline) Verdict {
	if !n.holds() || o.negated() || n.negated() || parallel(o, n) && !n.changed() {
		return Verdict{}
	}
	was, is := o.words.minus(n.words).where(isMeasure), n.words.minus(o.words).where(isMeasure)
	answers := func(a, b word) bool {
		units := a.unit == b.unit || a.unit == "" || b.unit == "" || sizes[a.unit] && sizes[b.unit] || n.words.has(a.unit) || o.words.has(b.unit)
		return measure(a) == measure(b) && a.kind == b.kind && (!isFigure(a) || units)
	}
	answered := was.where(func(a word) bool { return is.some(func(b word) bool { return answers(a, b) }) })
	a, b := o.words.minus(was).without(gaugeWords), n.words.minus(is).without(gaugeWords)
	shared := a.like(b).where(func(w word) bool { return !units[w.term] })
	if len(answered) == 0 || len(shared) == 0 || len(answered) > 1 && !answered.some(isTime) {
		return Verdict{}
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
	onlyOld, onlyNew = onlyOld.without(lightWords), onlyNew.without(lightWords)
	alike := p.alike(p.older.text, p.newer.text)
	switch {
	case n.changed():
		return p.doubtIf(len(onlyOld) == 0 || len(onlyNew) == 0 || alike >= 0.4, reason)
	case o.clauses[0].verb.term == n.clauses[0].verb.term && len(onlyOld) > 0 && len(onlyNew) > 0:
		return Verdict{} // one frame, with two things put in it
	case len(onlyOld) == 0 || len(onlyNew) == 0:
		return p.doubtIf(len(onlyOld)+len(onlyNew) <= len(shared) && (p.sense == nil || alike >= 0.45) || alike >= 0.6, reason)
	}
	return p.doubtIf(alike >= 0.65 && len(onlyOld)+len(onlyNew) <= len(shared)+2, reason)
}

var units = stems(`duration percent dollar euro pound yen kg km mg kb mb gb tb year old`)

// restaged is for "the wiki is private" and "we made the wiki public".
func restaged(o, n outline) Verdict {
	opposed := func(p, q phrase) phrase {
		return p.where(func(w word) bool { return !q.has(w.term) && states.divide(phrase{w}, q) })
	}
	stated := func(x outline) phrase {
		return slices.Concat(x.words, x.all.where(func(w word) bool { return w.text == "off" || w.text == "down" }))
	}
	was, is := opposed(stated(o), stated(n)), opposed(stated(n), stated(o))
	first := o.clauses[0]
	if len(was) != 1 || o.negated() || n.negated() || parallel(o, n) || n.all.says(briefWords) || !first.rest.has(was[0].term) && first.verb.term != was[0].term {
		return Verdict{}
	}
	a, b := o.words.minus(was), n.words.minus(is).without(lightWords)
	subject := first.subject.without(fillers)
	if len(subject) == 0 || len(subject.unlike(b).without(classNouns)) > 0 || n.clauses[0].subject.head().term != subject.head().term && !n.clauses[0].past && len(b.unlike(a)) > 0 {
		return Verdict{}
	}
	if len(a.unlike(b).without(classNouns)) > 0 && len(b.unlike(a)) > 0 {
		return Verdict{}
	}
	return replacesIf(first.verb.term == be.term && len(a.unlike(b).without(classNouns))+len(b.unlike(a)) == 0 && n.clauses[0].verb.term != be.term && n.clauses[0].past, newState)
}

// affirmed is for "the van has no insurance" and "the van is insured with Aviva".
func affirmed(o, n outline) Verdict {
	c := o.clauses[0]
	if !o.negated() || n.negated() || lastingVerbs[c.verb.term] || len(c.subject) == 0 || n.all.says(briefWords) {
		return Verdict{}
	}
	denied := o.words.minus(c.subject).without(owning)
	missing := denied.unlike(n.words)
	if len(denied) == 0 || len(missing) > 0 && (len(missing) > 1 || len(denied) == 1 || missing[0].term == denied[len(denied)-1].term || missing[0].term == c.verb.term && !n.changed()) {
		return Verdict{}
	}
	if len(c.subject.without(fillers).unlike(n.words)) > 0 || c.subject.has(owner.term) && !actedByOwner(n.clauses[0]) {
		return Verdict{}
	}
	if modifies(n.all, denied[len(denied)-1]) || n.some(func(b clause) bool {
		return wishVerbs[b.verb.term] || b.ended || len(b.scope) > 0 || b.mood == happened && !owning[c.verb.term] && !c.all.has("never")
	}) {
		return Verdict{}
	}
	return Verdict{Doubtful, opposite}
}

func actedByOwner(c clause) bool {
	return len(c.subject) == 0 || c.subject.has(owner.term) || c.subject.at(0) == "there"
}

// modifies reports whether a word only says which kind of the next is meant, as
// "bike" does in "bike lock".
func modifies(words phrase, noun word) bool {
	i := slices.IndexFunc(words, func(w word) bool { return akin(w, noun) })
	if i < 0 || i+1 == len(words) {
		return false
	}
	next := words[i+1]
	return next.text == "'s" || isContent(next) && next.kind == plain && !tieNouns[next.term] && !fillers[next.term] && !isPast(next) && !briefWords[next.text] && !isPast(words[i])
}

// undone is for "I am saving for a boat" and "I decided against the boat".
func undone(o, n outline) Verdict {
	old := o.clauses[0]
	if o.negated() || lastingVerbs[old.verb.term] {
		return Verdict{}
	}
	for _, c := range n.clauses {
		gone, ok := c.undoes()
		if !ok || len(gone) == 0 || !actedByOwner(c) && len(c.subject.unlike(o.all)) > 0 {
			continue
		}
		if len(gone.unlike(o.words)) == 0 && !(modifies(o.all, gone[len(gone)-1]) && !gone[len(gone)-1].proper && !isVerb(gone[len(gone)-1]) && len(rivals[gone[len(gone)-1].term]) == 0 && !old.rest.some(isProper)) {
			// "I no longer order from them" denies all that "I order boxes from them" says.
			denies := c.negated && c.changed && c.verb.term == old.verb.term && (sameActor(old, c) || len(c.subject) == 0 && old.subject.has(owner.term)) && !old.lists(c)
			return replacesIf(denies && len(c.scope) == 0, hasEnded)
		}
	}
	return Verdict{}
}

// undoes returns what a clause says is over.
func (c clause) undoes() (gone phrase, ok bool) {
	words := outlineOf(c).words.without(tieNouns).where(func(w word) bool { return !isTime(w) && !periods[w.term] && !isYear(w) && w.prep != "since" })
	off := c.verb.term == be.term && c.rest.at(0) == "off" || c.past && c.all.at(len(c.all)-1) == "off" || c.all.at(len(c.all)-2) == "off" && c.all.at(len(c.all)-1) == "."
	switch {
	case c.negated && (c.all.has("anymor") || c.all.has("sinc") || c.changed && !c.past):
	case c.negated:
		return nil, false
	case len(c.former) > 0:
		return c.former.without(tieNouns).without(fillers), true
	case off, c.past && undoings[c.verb.term]:
		words = words.without(undoings).without(lightWords)
	default:
		return nil, false
	}
	if rest := words.minus(c.subject); len(rest) > 0 {
		// What follows "and" or a reason is another matter.
		if i := slices.IndexFunc(c.all, func(w word) bool { return w.text == "and" || w.text == "," || w.text == "after" }); i > 0 {
			rest = rest.where(func(w word) bool { return c.all[:i].has(w.term) })
		}
		return rest, true
	}
	return words, true
}

// concluded is for "I am studying for the exam" and "I passed the exam".
func (p pair) concluded(o, n outline) Verdict {
	old := o.clauses[0]
	waits := isGerund(old.verb) && underWay[old.verb.term] || old.verb.term == be.term && old.rest.hasAny(underWay)
	if !waits || o.negated() || n.negated() {
		return Verdict{}
	}
	for _, c := range n.clauses {
		over := (c.past || c.all.some(isPast)) && c.all.some(func(w word) bool { return outcomes[w.term] && (isPast(w) || w.term == "birth") }) ||
			c.all.has("back") && c.all.has("from") || c.past && c.all.has("through")
		matter := o.words.minus(old.subject).without(underWay)
		if len(matter) == 0 || !isPersonal(old) && len(old.subject) > 0 {
			matter = o.words
		}
		object := outlineOf(c).words.without(outcomes).without(periods)
		born := old.rest.has("pregnant") && (c.all.has("birth") || c.all.has(termOf("baby")))
		if over && (born || len(matter.like(object)) > 0 && len(object.unlike(o.words)) <= len(object.like(o.words))-1+len(c.subject.without(fillers))) {
			return Verdict{Doubtful, hasEnded}
		}
	}
	return Verdict{}
}

// rechosen is for "our flour comes from Millbrook" and "our flour supplier is now Heron".
func (p pair) rechosen(o, n outline) Verdict {
	old := o.clauses[0]
	if o.negated() || n.negated() || !n.holds() || lastingVerbs[old.verb.term] && old.verb.term != "want" {
		return Verdict{}
	}
	value := func(w word) bool { return w.proper || w.kind == code || len(rivals[w.term]) > 0 }
	onlyOld, onlyNew := o.words.unlike(n.words), n.words.unlike(o.words)
	was, is := onlyOld.where(value), onlyNew.where(value)
	shared := o.words.like(n.words).without(lightWords)
	alike := p.alike(p.older.text, p.newer.text)
	// A shared name or "I" says whom it is about, and not what.
	matter := shared.where(func(w word) bool { return !isSomeone(w) && (!w.proper || !old.subject.has(w.term)) || soleNouns[w.term] })
	named := len(was) > 0 && len(is) > 0 && !oneName(was, is)
	spare := len(onlyOld.minus(was).without(lightWords))
	switch {
	case len(onlyOld) == 0 && len(matter) > 0 && n.all.has(termOf("name")) && n.changed(), // "X changed its name to Y"
		n.some(func(c clause) bool { return c.verb.label == "renam" && len(c.subject) > 0 && c.subject.within(o.words) }):
		return Verdict{Doubtful, oneValue}
	case len(matter) == 0, parallel(o, n) && manyVerbs[old.verb.term]:
		return Verdict{}
	case n.changed() && named:
		return p.doubtIf(spare <= len(matter) || alike >= 0.5, newChoice)
	case n.changed():
		// All that the older is about comes again, with something else said of it.
		subject := old.subject.without(fillers)
		whole := len(subject) > 0 && len(subject.unlike(n.words)) == 0 && !modifies(n.all, subject.head()) && len(old.rest) > 0 && old.rest[0].prep != "" && len(was) == 0 || len(matter) >= 2
		return p.doubtIf(whole && len(onlyOld) > 0 && len(onlyNew) > 0 && alike >= 0.55, someChange)
	}
	sole := shared.hasAny(soleModifiers) || shared.hasAny(settingNouns) || shared.hasAny(soleNouns)
	return p.doubtIf(named && sole && !parallel(o, n) && spare+len(onlyNew.minus(is).without(lightWords)) <= 1 && !n.all.has("a") && old.subject.where(isSomeone).within(n.all), oneValue)
}
