package compare

import (
	"slices"
	"strings"
)

// An outline is what is left of some clauses without their grammar. People rarely
// tell of a change in the words that they first used, and then the parts of two
// clauses do not line up, though their outlines do.
type outline struct {
	clauses []clause
	all     phrase // every word
	words   phrase // those that say what it is about, and its values
}

func outlineOf(clauses ...clause) outline {
	out := outline{clauses: clauses}
	for _, c := range clauses {
		out.all = append(out.all, c.all...)
		for i, w := range c.all {
			if prepositions[c.all.at(i-1)] || c.all.at(i-1) == "last" {
				w.prep = c.all.at(i - 1)
			}
			if isContent(w) && !fillers[w.term] && !pronouns[w.text] && (w.proper || !movingVerbs[w.term] || !isPast(w)) {
				out.words = append(out.words, w)
			}
		}
	}
	return out
}

func (o outline) some(f func(clause) bool) bool { return slices.ContainsFunc(o.clauses, f) }

// changed reports whether it says that things were otherwise before.
func (o outline) changed() bool {
	return o.some(func(c clause) bool {
		return c.changed && !c.ended && (c.switched || !c.past) || c.all.has("instead") || c.all.has("now") ||
			c.past && !c.negated && (c.verb.term == "chang" || c.verb.term == "switch" || c.verb.term == "get" && c.all.has("new")) ||
			c.all.some(func(w word) bool { return w.text == "up" || w.text == "down" }) && c.all.has("to") && c.all.some(isFigure)
	})
}

// holds reports whether it tells of how things are, and not of one occasion.
func (o outline) holds() bool {
	return !o.all.says(briefWords) && !o.all.says(pastWords) &&
		(o.changed() || o.some(func(c clause) bool { return c.mood == holds || c.mood == fragment }))
}

func (o outline) negated() bool { return o.all.says(negations) }

// sameRoot reports whether two words are one, or forms of one, as "store" and "storage" are.
func sameRoot(a, b word) bool {
	if a.term == b.term {
		return true
	}
	if a.kind != plain || b.kind != plain || a.proper && b.proper || isPerson(a) || isPerson(b) || states.oppose(a.term, b.term) {
		return false
	}
	if kinds[a.term] != "" && kinds[a.term] == kinds[b.term] {
		return true
	}
	if len(a.term) > len(b.term) {
		a, b = b, a
	}
	tail, found := strings.CutPrefix(b.term, strings.TrimSuffix(a.term, "e"))
	return found && len(a.term) >= 4 && derivations[tail]
}

// derivations are what stemming leaves of the endings that make a noun or an adjective.
var derivations = texts(`t i ag er or li al ment up`)

// unlike returns the words that have no form in q, and like those that have.
func (p phrase) unlike(q phrase) phrase {
	return p.where(func(a word) bool { return !q.some(func(b word) bool { return sameRoot(a, b) }) })
}

func (p phrase) like(q phrase) phrase { return p.minus(p.unlike(q)) }

func isSomeone(w word) bool {
	return isPerson(w) || kinNouns[w.term] || partnerNouns[w.term] || roles[w.text] && !settingNouns[w.term]
}

// ofOthers reports whether two outlines are about different people, or hold at
// different times.
func ofOthers(o, n outline) bool {
	strangers := func(a, b outline) bool {
		first := a.clauses[0]
		// In "the doctor raised my dose", the dose is still mine.
		if first.past && len(first.all) > 1 && first.all[1:].says(ownWords) {
			return false
		}
		people := first.subject.where(isSomeone)
		apposed := len(people) == 2 && !first.all.has("'s")
		return len(people.unlike(b.all)) > 0 && (!apposed || !people.meets(b.all))
	}
	limits := func(a outline) phrase {
		return a.words.where(func(w word) bool { return scopeNouns[w.term] && w.prep != "" && w.prep != "last" })
	}
	a, b := limits(o), limits(n)
	return strangers(o, n) || strangers(n, o) || len(a) > 0 && len(b) > 0 && !a.meets(b) || labelledApart(o, n) ||
		!n.some(func(c clause) bool { return !apart(o.clauses[0], c) })
}

var ownWords = texts(`my our me us`)

// labelledApart reports whether two subjects have different ids, as "flat 3" and "flat 5" do.
func labelledApart(o, n outline) bool {
	a, b := o.clauses[0].subject.where(isFigure), n.clauses[0].subject.where(isFigure)
	return len(a) > 0 && len(b) > 0 && !a.meets(b)
}

// parallel reports whether two outlines have one subject and one verb, so that the
// rules for clauses have had their say.
func parallel(o, n outline) bool {
	a := o.clauses[0]
	return n.some(func(b clause) bool {
		return a.mood == b.mood && a.verb.term == b.verb.term && sameActor(a, b)
	})
}

// restated finds one plain statement in two constructions, such as the active and
// the passive. Every word that says something must be in both.
func (p pair) restated() bool {
	if len(p.older.clauses) != 1 || len(p.newer.clauses) != 1 {
		return false
	}
	a, b := p.older.clauses[0], p.newer.clauses[0]
	o, n := outlineOf(a), outlineOf(b)
	stands := func(c clause) bool {
		return (c.mood == holds || c.mood == fragment) && !c.changed && !c.vague && !c.additive
	}
	pointed := func(c clause) phrase { return c.all.where(func(w word) bool { return pointedWords[w.text] }) }
	x, y := o.words.without(namingWords), n.words.without(namingWords)
	if !stands(a) || !stands(b) || len(x) < 2 || len(x.unlike(y))+len(y.unlike(x)) > 0 || !pointed(a).equals(pointed(b)) || o.negated() != n.negated() {
		return false
	}
	if values := x.where(func(w word) bool { return isFigure(w) || isTime(w) }); len(values) > 1 && !inOrder(a, b) {
		return false
	}
	linking := func(c clause) bool { return c.verb.term == be.term || c.verb.term == have.term || c.mood == fragment }
	switch oneSubject := len(a.subject) > 0 && len(a.subject.like(b.subject)) > 0; {
	case !linking(a) && a.verb.term == b.verb.term: // who does it to whom
		return oneSubject == (a.passive == b.passive) && (!oneSubject || inOrder(a, b))
	case len(x.where(func(w word) bool { return isSomeone(w) && !kinNouns[w.term] })) > 1:
		return false
	case oneSubject && linking(a) && linking(b) && a.verb.term != b.verb.term: // to be a doctor is not to have one
		return !x.equals(y) && !x.some(isSomeone)
	}
	return !parallel(o, n) || inOrder(a, b)
}
