package compare

import (
	"slices"

	"github.com/hyphel-memory/hyphel/language"
)

// permissionWords say no more than that something may be done or had.
var permissionWords = stems(`allow give grant get have use do be i`)

// reversal finds a clause that denies what the other asserts.
func (p pair) reversal(o, n clause) language.Verdict {
	if v := stronger(dietChange(o, n), doneWithout(o, n)); v.Relation != language.Unrelated || o.negated == n.negated || o.ended || n.ended {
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
			return language.Verdict{} // tomato juice is not tomatoes
		}
		if o.negated { // "I eat fish at parties" may be an exception to "I don't eat fish"
			return replacesIf(n.changed || claim.rest.within(denied), opposite)
		}
		return replacesIf(len(denied) > 0 || len(o.rest) == 0 || n.changed, opposite)
	case sameVerb && n.negated && n.changed && len(o.rest) > 0 && o.rest.within(denied) && len(denied.minus(o.rest).after("", "at", "in", "on")) == 0:
		return newVerdict(language.Doubtful, opposite)
	case sameVerb:
		return language.Verdict{}
	case len(denied) > 0 && denied.within(claim.topic()) && (n.changed || o.verb.term == "prefer" || n.verb.term == "prefer"):
		// "I wear glasses", then "I no longer need glasses".
		if lastingVerbs[o.verb.term] && n.verb.term != "prefer" || n.verb.term == "like" && o.verb.term != "prefer" {
			return language.Verdict{}
		}
		return replacesIf(n.negated && n.changed && holdingVerbs[o.verb.term] && (holdingVerbs[n.verb.term] && o.verb.term == be.term || owning[n.verb.term] || n.verb.term == "use"), opposite)
	}
	// One rule in two wordings: "never give vendors access", "vendors may have access".
	a, b := o.topic().without(permissionWords), n.topic().without(permissionWords)
	rule := func(c clause) bool { return len(c.subject) == 0 || c.verb.term == "allow" || c.all.says(modals) }
	if (rule(o) || rule(n)) && len(a) > 0 && len(b) > 0 && (a.equals(b) || min(len(a), len(b)) >= 2 && (a.within(b) || o.negated && b.within(a)) && o.negated) {
		return newVerdict(language.Doubtful, opposite)
	}
	return language.Verdict{}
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
		dates := c.past && when || w.prep == "last" || w.prep == "since" || w.prep == "this"
		return !dates && w.text != "new"
	}
}

// dietChange knows that a vegetarian eats no meat.
func dietChange(o, n clause) language.Verdict {
	abstains := func(c clause) bool {
		return c.verb.term == be.term && !c.negated && (c.rest.at(0) == "vegetarian" || c.rest.at(0) == "vegan") && len(c.rest.after("")) == 1
	}
	eats := func(c clause) bool { return c.verb.term == "eat" && !c.negated && c.rest.after("").hasAny(meats) }
	if sameActor(o, n) && (abstains(o) && eats(n) || eats(o) && abstains(n)) {
		return replacesIf(n.changed, newState)
	}
	return language.Verdict{}
}

// doneWithout is for "tea with sugar" and "tea without sugar".
func doneWithout(o, n clause) language.Verdict {
	no := set{"no": true}
	if o.negated || n.negated || o.rest.has("no") == n.rest.has("no") || o.verb.term != n.verb.term || !sameActor(o, n) ||
		!o.rest.without(no).equals(n.rest.without(no)) {
		return language.Verdict{}
	}
	return replacesIf(n.changed, opposite)
}
