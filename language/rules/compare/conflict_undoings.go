package compare

import (
	"slices"

	"github.com/hyphel-memory/hyphel/language"
)

// undone is for "I am saving for a boat" and "I decided against the boat".
func undone(o, n outline) language.Verdict {
	old := o.clauses[0]
	if o.negated() || lastingVerbs[old.verb.term] || old.rest.has("no") {
		return language.Verdict{}
	}
	for _, c := range n.clauses {
		gone, ok := c.undoes()
		if !ok || len(gone) == 0 || !actedByOwner(c) && len(c.subject.unlike(o.all)) > 0 {
			continue
		}
		last := gone[len(gone)-1]
		onlyAKind := modifies(o.all, last) && !last.proper && !isVerb(last) && len(rivals[last.term]) == 0 && !old.rest.some(isProper)
		if len(gone.unlike(o.words)) == 0 && !onlyAKind {
			// "I no longer order from them" denies all that "I order boxes from them" says.
			denies := c.negated && c.changed && c.verb.term == old.verb.term && (sameActor(old, c) || len(c.subject) == 0 && old.subject.has(owner.term)) && !old.lists(c)
			return replacesIf(denies && len(c.scope) == 0 && c.rest.where(isTime).within(o.all), hasEnded)
		}
	}
	return language.Verdict{}
}

// undoes returns what a clause says is over.
func (c clause) undoes() (gone phrase, ok bool) {
	words := outlineOf(c).words.without(tieNouns).where(func(w word) bool { return !isTime(w) && !periods[w.term] && !isYear(w) && w.prep != "since" })
	off := c.verb.term == be.term && c.rest.at(0) == "off" || c.past && c.all.at(len(c.all)-1) == "off" || c.all.at(len(c.all)-2) == "off" && c.all.at(len(c.all)-1) == "."
	switch {
	case c.negated && (c.all.has("anymor") || c.all.has("sinc") || c.changed && !c.past):
	case c.negated, c.passing():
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
func (p pair) concluded(o, n outline) language.Verdict {
	old := o.clauses[0]
	waits := isGerund(old.verb) && underWay[old.verb.term] || old.verb.term == be.term && old.rest.hasAny(underWay)
	if !waits || o.negated() || n.negated() {
		return language.Verdict{}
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
			return newVerdict(language.Doubtful, hasEnded)
		}
	}
	return language.Verdict{}
}
