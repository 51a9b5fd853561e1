package compare

import (
	"strings"

	"github.com/hyphel-memory/hyphel/language"
)

// clashOfFacts compares the single-valued attributes of two clauses. settled says
// that they speak of the same attribute, so that no looser rule need be tried.
func (p pair) clashOfFacts(o, n clause) (verdict language.Verdict, settled bool) {
	var employerStays, employerLeft bool
	for _, a := range o.facts {
		for _, b := range n.facts {
			if a.attribute != b.attribute || !sameSubject(a.holder, b.holder) {
				continue
			}
			v := p.clashOfValues(a, b, o, n)
			settled = settled || v.Relation != language.Unrelated || a.attribute != office && !o.rest.some(isFigure) && !states.divide(o.rest, n.rest)
			if a.attribute == employer {
				employerStays, employerLeft = v.Relation == language.Unrelated, v.Relation != language.Unrelated
			}
			verdict = stronger(verdict, v)
		}
	}
	if verdict.Relation == language.Unrelated {
		return verdict, settled
	}
	// "A designer at Acme" is still at Acme after "I am now a manager".
	if verdict.Reason == oneOccupation && o.states(employer) && !employerStays && !employerLeft {
		return newVerdict(language.Doubtful, partlyTrue), true
	}
	// "I live in Porto with my wife and two cats" says more than where.
	return onlyIf(verdict, len(o.rest.after("with", "named")) == 0 || verdict.Reason == onePartner || o.rest.after("with", "named").within(n.rest)), true
}

func (c clause) states(a attribute) bool {
	for _, f := range c.facts {
		if f.attribute == a {
			return true
		}
	}
	return false
}

var attributeReasons = map[attribute]string{home: oneHome, employer: oneEmployer, occupation: oneOccupation,
	partner: onePartner, standing: onePartner, named: oneValue, office: oneValue}

func (p pair) clashOfValues(a, b fact, o, n clause) language.Verdict {
	reason := attributeReasons[a.attribute]
	agree := oneName(a.value, b.value)
	switch {
	case len(a.value) == 0 && len(b.value) == 0, a.denied && b.denied:
		return language.Verdict{}
	case len(a.value) == 0 || len(b.value) == 0:
		if a.denied || b.denied {
			return language.Verdict{}
		}
		return replacesIf(a.attribute != named, hasEnded)
	case a.denied != b.denied:
		if !agree {
			return language.Verdict{}
		}
		denial, claim := b.value, a.value
		if a.denied {
			denial, claim = a.value, b.value
		}
		return replacesIf(denial.within(claim), opposite)
	case agree && (a.attribute != occupation || !n.changed || a.value.equals(b.value) || b.value.within(a.value)):
		return language.Verdict{}
	}
	switch a.attribute {
	case home:
		return p.otherHome(a.value, b.value, n.changed)
	case employer:
		// "At a bank" and "at Barclays" may be one employer.
		if a.value.some(isProper) != b.value.some(isProper) && !n.changed {
			return language.Verdict{}
		}
		return replacesIf(n.changed && n.verb.term != "join" || a.value.some(isProper) && b.value.some(isProper) && !a.value.meets(b.value), reason)
	case occupation:
		if a.value.says(coders) && b.value.says(coders) && !n.changed && !states.divide(a.value, b.value) {
			return language.Verdict{}
		}
		// People are several things at once, unless they speak of their job as such.
		asJob := func(c clause) bool { return c.verb.term != be.term || c.subject.hasAny(occupationNouns) }
		return replacesIf(n.changed || asJob(o) && asJob(n) && !a.value.meets(b.value), reason)
	case named:
		return replacesIf(n.changed || !a.holder.hasAny(kinNouns) && !a.holder.hasAny(manyNouns), reason)
	case office:
		return p.otherHolder(a, b, n)
	default:
		return newVerdict(language.Replaces, reason)
	}
}

func (p pair) otherHome(a, b phrase, moved bool) language.Verdict {
	an, bn := a.where(isProper), b.where(isProper)
	if len(an) == 0 || len(bn) == 0 { // "in Paris" and "in a small flat"
		switch {
		case moved:
			return replacesIf(len(an) == 0 && len(bn) == 0, oneHome)
		case len(an) == 0 && len(bn) == 0 && a.hasAny(dwellings) && b.hasAny(dwellings):
			return newVerdict(language.Doubtful, oneHome)
		}
		return language.Verdict{}
	}
	streets := a.some(isFigure) && b.some(isFigure)
	if !streets && oneName(an, bn) {
		if moved && !a.within(b) && !b.within(a) {
			return newVerdict(language.Doubtful, oneHome)
		}
		return language.Verdict{}
	}
	// One place may lie in the other, unless both are of one size.
	switch sa, sb := sizeOf(a), sizeOf(b); {
	case sa == sb:
		return replacesIf(moved || streets || !an.meets(bn), oneHome)
	case moved:
		return replacesIf(sa != region && (sb == region || sb == town || sa != town), oneHome)
	case sa == region || sb == region: // the model finds a town near to its own country
		return p.doubtIf(p.alike(an.String(), bn.String()) < 0.55, oneHome)
	}
	return newVerdict(language.Doubtful, oneHome)
}

const (
	street = iota
	unlisted
	town
	region
)

// sizeOf says how large the smallest place in a phrase is.
func sizeOf(p phrase) int {
	names := p.where(isProper)
	small := names.where(func(w word) bool { return !regions[w.text] })
	switch {
	case p.some(isFigure) || names.hasAny(dwellings):
		return street
	case len(small) == 0, places[names.String()] && regions[names.head().text]:
		return region
	case !small.says(districts) && (places[small.String()] || small.says(places)):
		return town
	}
	return unlisted
}

func (p pair) otherHolder(a, b fact, n clause) language.Verdict {
	if a.holder.has("doing") { // two people may run one thing
		return replacesIf(n.changed, oneHolder)
	}
	if a.holder.hasAny(manyNouns) && !a.holder.hasAny(soleNouns) && !n.changed && !a.holder.has(termOf("favorite")) {
		return newVerdict(language.Doubtful, oneValue)
	}
	if !a.holder.hasAny(soleNouns) && !a.holder.hasAny(soleModifiers) { // a post that several may hold
		return replacesIf(n.changed, oneHolder)
	}
	if describes(a.value) || describes(b.value) {
		return language.Verdict{}
	}
	// "My manager is Helen" and "my manager is French" name no second manager.
	if a.value.some(isProper) != b.value.some(isProper) && !n.changed {
		return newVerdict(language.Doubtful, oneValue)
	}
	if b.value.says(nationalities) != a.value.says(nationalities) && !a.holder.hasAny(soleModifiers) {
		return language.Verdict{}
	}
	return replacesIf(!p.synonymous(a.value, b.value), oneValue)
}

var nationalities = texts(`american australian brazilian british canadian chinese dutch english french german greek indian
	irish italian japanese korean mexican nigerian polish portuguese russian scottish spanish swedish swiss turkish`)

// describes reports whether a value is a remark on its subject rather than a name for it.
func describes(value phrase) bool {
	last := value.head()
	if value.some(isProper) || value.some(isFigure) || len(states[last.term]) > 0 && !isPast(last) && !qualities[last.term] {
		return false
	}
	for _, suffix := range []string{"ful", "ous", "ive", "able", "ible", "less", "ed"} {
		if len(last.text) > len(suffix)+3 && strings.HasSuffix(last.text, suffix) {
			return true
		}
	}
	return qualities[last.term]
}

// synonymous reports whether the model takes two values for one. Names are left
// out, since it finds any two of them alike.
func (p pair) synonymous(a, b phrase) bool {
	a, b = a.minus(b), b.minus(a)
	exact := func(w word) bool { return w.proper || w.kind != plain }
	return !a.some(exact) && !b.some(exact) && !states.divide(a, b) && !rivals.divide(a, b) && p.alike(a.String(), b.String()) > 0.72
}

// oneName reports whether two values may be the same: one holds the other, or is
// its initials or its start, as with "Helen" and "Helen Park", or "Rob" and "Robert".
func oneName(a, b phrase) bool {
	if a.within(b) || b.within(a) {
		return true
	}
	x, y := a.minus(b), b.minus(a)
	return shortFor(x, y) || shortFor(y, x)
}

func shortFor(short, long phrase) bool {
	if len(short) != 1 || short[0].kind != plain || long.some(isFigure) {
		return false
	}
	s := short[0].text
	if len(long) == 1 {
		return len(s) >= 3 && strings.HasPrefix(long[0].text, s) && s != "java" || len(s) == 2 && long[0].proper && strings.HasPrefix(long[0].text, s[:1]) && strings.Contains(long[0].text, s[1:]) && !givenNames[s]
	}
	initials := ""
	for _, w := range long {
		initials += w.text[:min(1, len(w.text))]
	}
	return s == initials || len(s) == len(initials)+1 && strings.HasPrefix(s, initials) && short[0].proper && !givenNames[s]
}
