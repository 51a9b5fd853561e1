package compare

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
)

// likeness finds that one of two statements that do not conflict says all of the other.
func (p pair) likeness() language.Verdict {
	if p.otherOccasion() {
		return language.Verdict{}
	}
	switch more, less := coversAll(p.newer.clauses, p.older.clauses), coversAll(p.older.clauses, p.newer.clauses); {
	case more && less:
		return newVerdict(language.Same, saysTheSame)
	case more:
		return newVerdict(language.Detail, saysMore)
	case less:
		return newVerdict(language.Gist, saysLess)
	case p.restated(), p.paraphrase():
		return newVerdict(language.Same, saysTheSame)
	}
	return language.Verdict{}
}

// otherOccasion reports whether two statements tell of events on different days.
func (p pair) otherOccasion() bool {
	a, b := p.older.about, p.newer.about
	passing := func(c clause) bool { return c.mood != holds || c.verb.term == have.term || isGerund(c.verb) }
	if len(p.older.clauses) > 0 && !slices.ContainsFunc(p.older.clauses, passing) {
		return false
	}
	if !a.To.IsZero() && !b.To.IsZero() {
		return !a.From.Before(b.To) || !b.From.Before(a.To)
	}
	// With no day named, "I went for a run" told a week later is another run.
	event := func(c clause) bool {
		return c.mood == happened && c.past && c.verb.term != be.term && !c.passive && !c.rest.some(isProper)
	}
	return slices.ContainsFunc(p.older.clauses, event) && p.newer.said.Sub(p.older.said).Abs().Hours() > 20
}

func coversAll(these, those []clause) bool {
	return !slices.ContainsFunc(those, func(b clause) bool {
		return !slices.ContainsFunc(these, func(a clause) bool { return covers(a, b) })
	})
}

// covers reports whether a says all that b does.
func covers(a, b clause) bool {
	if a.mood != b.mood || a.negated != b.negated || a.ended != b.ended || a.hedged != b.hedged || !a.scope.equals(b.scope) {
		return false
	}
	if coversFacts(a, b) {
		return true
	}
	sameVerb := a.verb.term == b.verb.term || owning[a.verb.term] && owning[b.verb.term] ||
		a.verb.term == become.term && (b.verb.term == be.term || b.verb.term == "use")
	if !sameVerb || !sameSubject(a.subject, b.subject) || !b.subject.within(a.subject) || !inOrder(a, b) {
		return false
	}
	if !b.rest.within(a.rest) || !b.former.within(a.former) || a.additive && !b.additive && a.rest.minus(b.rest).says(additiveWords) {
		return false
	}
	if a.rest.within(b.rest) {
		return a.mood == holds || a.all.where(isQualifier).equals(b.all.where(isQualifier))
	}
	if a.changed && len(b.rest) > 0 && a.rest[0].proper && !b.rest.has(a.rest[0].term) && !a.all.has("and") {
		return false // "is Dev now, Ruth left" does not say that it is Ruth
	}
	// More words narrow a denial, and "tomato juice" is no detail of "tomatoes".
	object, part := a.rest.after(""), b.rest.after("")
	return !a.negated && a.mood != fragment && !a.vague && !a.rest.minus(b.rest).has("no") && !a.rest.minus(b.rest).has("off") &&
		(len(part) == 0 || part.has(object.head().term) || object.head().proper || object.head().kind != plain || a.all.has("and") || a.all.has(","))
}

func isQualifier(w word) bool {
	return unrealWords[w.text] || pastWords[w.text] || w.text == "?" || w.text == "if" || w.text == "will"
}

// coversFacts reports whether b says nothing but facts that a states too.
func coversFacts(a, b clause) bool {
	unsaid := b.rest.where(untimed(b)).without(tieNouns)
	for _, f := range b.facts {
		if !slices.ContainsFunc(a.facts, func(g fact) bool {
			return g.attribute == f.attribute && g.denied == f.denied && g.holder.equals(f.holder) && f.value.within(g.value) && (len(f.value) > 0) == (len(g.value) > 0)
		}) {
			return false
		}
		unsaid = unsaid.minus(f.value).minus(f.holder)
	}
	return len(b.facts) > 0 && unsaid.within(a.all) && b.former.within(a.former) && (len(unsaid) == len(b.rest.where(untimed(b)).without(tieNouns).minus(b.facts[0].value)) || len(b.facts) > 1 || b.facts[0].attribute == office) && b.rest.where(isTime).within(a.rest)
}

// inOrder reports whether the words that two clauses share play the same parts in
// both: "from Rome to Oslo" is not "from Oslo to Rome".
func inOrder(a, b clause) bool {
	exact := func(c, other clause) phrase {
		return c.rest.where(func(w word) bool { return (w.proper || isFigure(w)) && other.rest.has(w.term) })
	}
	if !slices.EqualFunc(exact(a, b), exact(b, a), func(x, y word) bool { return x.term == y.term }) {
		return false
	}
	loose := func(prep string) bool {
		return prep == "" || prep == "in" || prep == "at" || prep == "on" || prep == "of"
	}
	for _, side := range [][2]phrase{{a.rest, b.rest}, {a.scope, b.scope}} {
		for _, y := range side[1] {
			if side[0].has(y.term) && !side[0].some(func(x word) bool {
				return x.term == y.term && (x.prep == y.prep || loose(x.prep) && loose(y.prep) || a.switched && x.prep == "to")
			}) {
				return false
			}
		}
	}
	return true
}

// paraphrase asks the model about two clauses that differ only in ordinary words.
func (p pair) paraphrase() bool {
	if len(p.older.clauses) != 1 || len(p.newer.clauses) != 1 {
		return false
	}
	o, n := p.older.clauses[0], p.newer.clauses[0]
	if o.mood != holds || n.mood != holds || o.negated != n.negated || o.ended != n.ended || !o.scope.equals(n.scope) ||
		!o.former.equals(n.former) || !sameSubject(o.subject, n.subject) || !inOrder(o, n) || p.alike(p.older.text, p.newer.text) < 0.85 {
		return false
	}
	a, b := o.topic().minus(n.topic()).without(lightWords), n.topic().minus(o.topic()).without(lightWords)
	if len(a) == 0 && len(b) == 0 {
		return !owning[o.verb.term] == !owning[n.verb.term] || o.rest.has(termOf("allergy"))
	}
	return !a.says(roles) && !b.says(roles) && !a.hasAny(verbs) && !b.hasAny(verbs) && p.synonymous(a, b)
}

// unparsed compares texts that are long or not English by their terms alone. It can
// tell that two are nearly one text, but not whether the difference matters.
func (p pair) unparsed() language.Verdict {
	la, lb := len(p.older.text), len(p.newer.text)
	if min(la, lb)*2 < max(la, lb) || p.otherOccasion() {
		return language.Verdict{}
	}
	bare := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;!。、，", r) })
	}
	if slices.Equal(bare(flatten(p.older.text)), bare(flatten(p.newer.text))) {
		return newVerdict(language.Same, saysTheSame)
	}
	if p.similarity != nil && p.similarity(p.older.text, p.newer.text) < 0.7 {
		return language.Verdict{}
	}
	a, b := setOf(terms.Of(p.older.text)), setOf(terms.Of(p.newer.text))
	shared, figures := 0, false
	for term := range a {
		if b[term] {
			shared++
		} else if strings.ContainsAny(term, "0123456789") {
			figures = true // two of a series, for all that can be told
		}
	}
	return p.doubtIf(!figures && shared >= 3 && shared*10 >= max(len(a), len(b))*8, nearlyAlike)
}
