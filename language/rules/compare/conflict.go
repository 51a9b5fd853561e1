package compare

import (
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/language"
)

// A pair is two statements under judgement.
type pair struct {
	older, newer Statement
	similarity   language.Similarity
}

// alike is the similarity of two texts, or 0 without a model.
func (p pair) alike(a, b string) float32 {
	if p.similarity == nil || a == "" || b == "" {
		return 0
	}
	return p.similarity(a, b)
}

// near reports whether the two statements are at least so alike, or may be, for want
// of a model.
func (p pair) near(floor float32) bool {
	return p.similarity == nil || p.similarity(p.older.text, p.newer.text) >= floor
}

const year = 365 * 24 * time.Hour

// conflict returns Replaces if the newer statement ends or repeats every clause of
// the older, Doubtful if it may end any, and otherwise Unrelated.
func (p pair) conflict() language.Verdict {
	var verdict language.Verdict
	sure, whole := true, true
	for _, o := range p.older.clauses {
		var v language.Verdict
		for _, n := range p.newer.clauses {
			v = stronger(v, p.clash(o, n))
		}
		// A text that restates a clause does not end it, whatever else it says.
		if slices.ContainsFunc(p.newer.clauses, func(n clause) bool { return covers(n, o) }) {
			continue
		}
		verdict = stronger(verdict, v)
		sure = sure && v.Relation != language.Doubtful
		whole = whole && v.Relation != language.Unrelated
	}
	if verdict.Relation == language.Replaces && !whole {
		return newVerdict(language.Doubtful, partlyTrue)
	}
	return onlyIf(verdict, sure)
}

// clash says whether the newer clause n ends the older clause o.
func (p pair) clash(o, n clause) language.Verdict {
	if v := usedTo(o, n); v.Relation != language.Unrelated {
		return v
	}
	if o.mood != holds || n.mood != holds || o.vague || n.vague || n.additive && !n.negated {
		return language.Verdict{}
	}
	if len(o.scope) > 0 && len(n.scope) > 0 && !o.scope.meets(n.scope) || otherInSeries(o, n) || apart(o, n) {
		return language.Verdict{}
	}
	// A change of long ago is history: the older statement was told after it.
	var age time.Duration
	if n.past && !p.newer.about.To.IsZero() && !n.rest.after("to").some(isTime) && !n.rest.after("to").some(isYear) {
		age = p.older.said.Sub(p.newer.about.To)
	}
	if age > 4*year || n.hedged && p.newer.about.From.After(p.newer.said) && !n.rest.after("to").some(isTime) {
		return language.Verdict{}
	}
	v, settled := p.clashOfFacts(o, n)
	if !settled {
		v = stronger(stronger(stronger(stronger(v, p.reversal(o, n)), p.ending(o, n)), p.otherValue(inSameVoice(o, n))), succession(o, n))
		if v.Relation == language.Unrelated {
			v = p.unexplainedChange(o, n)
		}
	}
	// What holds only at some times is an exception to a rule, not its end.
	if len(n.scope) > 0 && len(o.scope) == 0 && (!n.past || n.scope[0].prep != "after") {
		if !n.changed || n.negated {
			return language.Verdict{}
		}
		v = onlyIf(v, false)
	}
	otherScope := len(o.scope) > 0 && !o.scope.equals(n.scope) && !n.negated && !n.ended
	otherOwner := o.article == "my" && n.article == "the" || o.article == "the" && n.article == "my"
	dated := o.past && !p.older.about.To.IsZero() && !o.rest.after("to").some(isTime) // it stays true that it happened then
	return onlyIf(v, !n.hedged && age < year && !otherScope && (!otherOwner || n.changed) && !dated && !o.lists(n))
}

// lists reports whether c names several things, of which n leaves some out.
func (c clause) lists(n clause) bool {
	for i, w := range c.all {
		if (w.text == "and" || w.text == "or" || w.text == "," && !c.all[i:].some(isPlace) && !c.states(home)) && i > 0 && i+1 < len(c.all) {
			left, right := c.rest.where(func(w word) bool { return c.all[:i].has(w.term) }), c.rest.where(func(w word) bool { return c.all[i:].has(w.term) })
			if len(left) > 0 && len(right) > 0 && !right.some(isTime) && (!left.meets(n.all) || !right.meets(n.all)) {
				return true
			}
		}
	}
	return false
}

// otherInSeries reports whether two clauses give one noun different ids, as in
// "issue 210" and "issue 215".
func otherInSeries(o, n clause) bool {
	return o.all.some(func(a word) bool {
		return a.label != "" && isFigure(a) && !n.all.has(a.term) && !numberedNouns[a.label] && !isVersion(o.all, a) &&
			n.all.some(func(b word) bool { return isFigure(b) && b.label == a.label && !o.all.has(b.term) })
	}) && !n.changed
}

// isVersion reports whether a figure follows the name of a program.
func isVersion(words phrase, figure word) bool {
	return words.some(func(w word) bool {
		return w.term == figure.label && (w.name == "app" || w.name == "service" || w.name == "thing" || len(rivals[w.term]) > 0)
	})
}

// sameSubject reports whether two subjects are one. "My sister Ana" is both "my
// sister" and "Ana", but "Ana's sister" is neither.
func sameSubject(a, b phrase) bool {
	if a.equals(b) {
		return true
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 || !b.within(a) {
		return false
	}
	if len(a) == 2 && (roles[a[0].text] || kinNouns[a[0].term]) && a[1].proper {
		return true
	}
	extra := a.minus(b)
	return len(extra) == 1 && (extra[0].term == "project" && b.some(isProper) || classNouns[extra[0].term] && b[0].kind == code)
}

// shortened reports whether short is long without what follows its noun, as "the
// lift" is to "the lift in our building".
func shortened(long, short phrase) bool {
	return len(short) > 0 && len(long) > len(short) && long.after("").equals(short)
}

// sameActor is sameSubject, and also lets an instruction be about what "we" do, and
// "Ana and I" be about either.
func sameActor(o, n clause) bool {
	ours := func(c clause) bool { return len(c.subject) == 0 || c.subject.at(0) == "we" }
	return sameSubject(o.subject, n.subject) || ours(o) && ours(n) ||
		len(o.subject) == 1 && len(n.subject) == 2 && o.subject.within(n.subject) && n.all.at(1) == "and"
}

// topic returns the subject, the verb and the rest.
func (c clause) topic() phrase {
	return slices.Concat(c.subject, phrase{c.verb}, c.rest)
}

// unexplainedChange raises a doubt where the newer clause tells of a change that no rule
// could place, and means much the same as the older.
func (p pair) unexplainedChange(o, n clause) language.Verdict {
	if !n.changed || !sameActor(o, n) || lastingVerbs[o.verb.term] || o.ended || o.negated && (n.negated || n.ended) {
		return language.Verdict{}
	}
	// Another object of the same verb is one more, not a change.
	if o.verb.term == n.verb.term && (manyVerbs[o.verb.term] || n.negated) || owning[o.verb.term] && owning[n.verb.term] {
		return language.Verdict{}
	}
	if len(n.rest) > 0 && n.rest.equals(o.rest) && o.changed && !n.negated && !n.ended { // one change, told twice
		return language.Verdict{}
	}
	// To sell a cello case is not to give up the cello.
	elsewhere := len(n.rest.after("")) > 0 && !n.rest.after("").meets(o.all) && n.rest.meets(o.all)
	if n.ended && (n.passing() || elsewhere || o.rest.some(func(w word) bool { return modifies(n.all, w) && !modifies(o.all, w) })) {
		return language.Verdict{}
	}
	// Two texts about one named subject are alike by its name alone.
	floor := float32(0.5)
	if !o.subject.has(owner.term) && len(o.subject) > 0 {
		floor = 0.62
	}
	if p.alike(p.older.text, p.newer.text) < floor || !o.rest.meets(n.rest) && p.alike(o.predicate(), n.predicate()) < 0.35 {
		return language.Verdict{}
	}
	return newVerdict(language.Doubtful, someChange)
}

// predicate returns the words that say something of the subject.
func (c clause) predicate() string {
	return c.all.minus(c.subject).where(func(w word) bool { return isContent(w) }).String()
}
