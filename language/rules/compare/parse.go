package compare

import "slices"

var (
	owner  = newWord("i")
	be     = newWord("be")
	become = newWord("become")
	have   = newWord("have")
)

// parse reads one clause. before is the clause that came before it, if any, whose
// subject it may take over; joined says that the two are in one sentence.
func parse(words phrase, before *clause, joined bool) clause {
	if joined || words.at(0) == "but" || words.at(0) == "and" {
		words = words[min(1, len(words)-1):]
	}
	c := clause{all: words}
	// "On weekends I …" and "For Atlas, we …" are read as if the scope came last.
	if i := frontedEnd(words); i > 0 {
		words = slices.Concat(words[i:], words[:i])
	}
	at := findVerb(words)
	switch {
	case at >= 0:
		c.readSubject(words[:at])
		c.readRest(c.readVerb(words[at:], words[:at]))
	case len(words) > 0 && describing[words[0].term]:
		c.subject, c.verb = phrase{owner}, be
		c.readRest(words)
	default:
		c.mood = fragment
		c.readRest(words)
		return c
	}
	switch {
	case before != nil && (len(c.subject) == 0 && joined || c.vague && personal[c.subject.at(0)]):
		it := c.subject.at(0) == "it"
		c.subject, c.article, c.vague = before.subject, before.article, before.vague
		if it && isPersonal(*before) { // "I renewed my passport, it expires in May"
			c.subject, c.article = before.rest.after(""), ""
			c.vague = len(c.subject) == 0 || !before.all.says(ownWords)
		}
		if joined && !inflected(c.verb) && c.verb.term != be.term && before.mood == happened && before.all.says(pastWords) && !words.says(changeWords) {
			c.mood = happened
		}
	case len(c.subject) == 0 && (inflected(words[at]) || copulas[words.at(at)] && words.at(at) != "be" || words.at(at) == "can" || c.negated && words.has("anymor") || isGerund(c.verb)):
		c.subject = phrase{owner}
	}
	c.changed = c.changed || words.says(changeWords) || c.subject.has("new")
	c.additive = c.additive || words.some(func(w word) bool {
		return additiveWords[w.text] && w.unit != "floor" && w.unit != "grade" && w.unit != "year"
	})
	c.subject = c.subject.without(newOrCurrent)
	if c.subject.at(0) == "there" && len(c.rest) > 1 && c.rest[0].kind == number { // a count
		c.vague = false
	}
	c.readChange()
	c.readMood()
	return c
}

var (
	newOrCurrent = stems(`new current`)
	// describing words open a text that is about the owner: "Allergic to nuts".
	describing = stems(`allergic vegetarian vegan pescatarian married single engaged afraid fluent interested unemployed`)
)

// frontedEnd returns the length of a prepositional phrase that opens a clause.
func frontedEnd(words phrase) int {
	if !prepositions[words.at(0)] && words.at(0) != "last" && !briefWords[words.at(0)] {
		return 0
	}
	return slices.IndexFunc(words, func(w word) bool { return w.text == "," || w.text == "i" || w.text == "we" })
}

func (c *clause) readSubject(words phrase) {
	prep := ""
	for i, w := range words {
		switch {
		case w.text == "this" && len(c.subject) > 0, words.at(i-1) == "this" && len(c.subject) > 0 && w.term == "year":
		case negations[w.text], w.text == "nobody":
			c.negated = true
		case determiners[w.text]:
			if c.article == "" && len(c.subject) == 0 {
				c.article = w.text
			}
		case prepositions[w.text]:
			prep = w.text
		case isContent(w):
			w.prep = prep
			c.subject = append(c.subject, w)
		}
	}
	named := c.subject.some(isProper) || c.subject.some(isFigure) || c.subject.hasAny(soleModifiers)
	switch c.article {
	case "a", "an", "another", "some", "his", "her", "their", "its":
		c.vague = true
	case "this", "that", "these", "those":
		c.vague = !c.subject.hasAny(periods)
	default:
		c.vague = pronouns[c.subject.at(0)] && c.subject[0].term != owner.term && c.subject.at(0) != "you" ||
			!named && len(c.subject) == 1 && manyNouns[c.subject[0].term] && roles[c.subject.at(0)]
	}
	if len(c.subject) == 1 && c.subject.at(0) == "you" {
		c.subject = nil
	}
}

// readVerb reads the auxiliaries and the verb, and returns the words after them.
func (c *clause) readVerb(words, subject phrase) phrase {
	var aux word // the last one
	var perfect, wasPast bool
	i := 0
	for ; i < len(words); i++ {
		w := words[i]
		if negations[w.text] {
			c.negated = !c.negated
		} else if auxiliaries[w.text] && w.kind == plain && (aux.text == "" || aux.term != be.term || w.text == "being") {
			perfect = perfect || aux.term == have.term
			wasPast = wasPast || w.text == "was" || w.text == "were" || w.text == "did" || w.text == "had" && aux.text == ""
			aux = w
		} else if !adverbs[w.text] || w.text == "up" {
			break
		}
	}
	c.perfect = perfect
	var next word
	if i < len(words) {
		next = words[i]
	}
	verbal := next.kind == plain && next.text != "" && !next.proper && isContent(next)
	switch {
	case aux.term == be.term:
		c.verb, c.past = be, wasPast || perfect && len(states[next.term]) > 0
		state := len(states[next.term]) > 0 && !prepositions[words.at(i+1)] || describing[next.term] || aux.label == ":" || i+1 == len(words) && !isVerb(next)
		if verbal && !state && (isPast(next) || banVerbs[next.term] || isGerund(next) && (isVerb(next) || len(subject) == 1)) {
			c.verb, c.passive, c.past = next, !isGerund(next), wasPast || perfect && !isGerund(next)
			i++
		}
	case aux.term == have.term && (!verbal || !isPast(next)):
		c.verb, c.past = have, wasPast
	case aux.text != "" && !verbal:
		c.verb, c.past = aux, wasPast
	case i < len(words):
		c.verb, c.past = next, wasPast || isPast(next) && (aux.text == "" || aux.term == have.term)
		if (next.text == "set" || next.text == "cut") && len(c.subject) == 0 {
			c.past = false
		}
		// "I have lived here since May" still holds.
		if aux.term == have.term && (next.term == "live" || next.term == "work") && (words.has("sinc") || words.has("durat")) {
			c.past = false
		}
		i++
	}
	return words[i:]
}

// readRest sorts the words after the verb into values, scope and what was given up.
func (c *clause) readRest(words phrase) {
	prep, into := "", &c.rest
	for i, w := range words {
		last := i+1 == len(words) || !words[i+1:].some(func(w word) bool { return isContent(w) || determiners[w.text] })
		switch {
		case w.text == "insteadof", w.text == "not" && len(c.rest) > 0 && !last,
			c.verb.term == "prefer" && len(c.rest) > 0 && (w.text == "over" || w.text == "to" && c.rest[0].prep == ""):
			prep, into = "", &c.former
		case negations[w.text]:
			c.negated = c.negated != (len(c.rest) == 0)
			if len(c.rest) > 0 {
				c.rest = append(c.rest, word{text: w.text, term: "no", prep: prep})
			}
		case w.text == "up" && last && c.verb.term == be.term && len(c.rest) == 0:
			c.rest = append(c.rest, newWord("online"))
		case movingVerbs[c.verb.term] && !last && (w.text == "off" || w.text == "onto"):
			prep = map[string]string{"off": "from", "onto": "to"}[w.text]
		case prepositions[w.text] && w.kind == plain && (!last || w.text != "on"):
			into = &c.rest
			if w.text != "of" || len(c.rest) == 0 || soleNouns[c.rest[len(c.rest)-1].term] || !c.rest[len(c.rest)-1].proper && c.rest[len(c.rest)-1].kind == plain {
				prep = w.text
			}
			if conditions[prep] {
				into = &c.scope
			}
			if w.text == "without" {
				c.rest = append(c.rest, word{text: w.text, term: "no", prep: prep})
			}
		case (w.text == "last" || w.text == "this" || w.text == "next") && i+1 < len(words) && (periods[words[i+1].term] || words[i+1].kind == day):
			prep = w.text
		case isContent(w) && !briefWords[w.text] || w.text == "on":
			w.prep = prep
			if scopeNouns[w.term] && !w.proper && c.verb.term != be.term && (prep != "" && prep != "to" || words.at(i-1) == "every") && len(c.rest) > 0 && prep != "last" && prep != "this" {
				c.scope = append(c.scope, w)
			} else {
				*into = append(*into, w)
			}
		}
	}
}

// conditions lead a phrase that limits a clause.
var conditions = texts(`when whenever while if unless during except after before`)

// readMood decides whether the clause holds now.
func (c *clause) readMood() {
	modal := func(text string) bool {
		return c.all.some(func(w word) bool { return w.text == text && w.kind == plain })
	}
	person := c.subject.has(owner.term) || c.subject.some(isPerson) || c.subject.says(roles)
	quoted := c.all.at(0) == `"` || c.all.at(0) == "“"
	switch {
	case c.mood != holds:
	case c.all.says(unrealWords), quoted, modal("may") && (person || c.switched || c.verb.term == be.term),
		modal("should") && c.subject.has(owner.term), modal("will") && (person || c.ended),
		unrealVerbs[c.verb.term] && len(c.subject) > 0 && !c.passive,
		(c.verb.term == "want" || c.verb.term == "need" || c.verb.term == "decid") && len(c.rest) > 0 && c.rest[0].prep == "to" && !c.negated && c.all.hasAny(movingVerbs):
		c.mood = unreal
	case c.all.says(pastWords), c.subject.has("old"), c.past && !c.changed, c.past && c.all.says(negations) && !c.all.has("anymor"):
		c.mood = happened
	case !c.past && !c.switched && (c.all.says(briefWords) || len(c.rest.after("this", "next").where(func(w word) bool { return person || w.kind != day })) > 0):
		c.mood = happened
	}
	c.hedged = c.hedged || modal("will") && c.switched || c.all.has("temporarili")
}
