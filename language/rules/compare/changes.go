package compare

import "slices"

// readChange turns the many ways to tell of a change into a few: a negation, a
// plain verb with a new value, "become", or an ending.
func (c *clause) readChange() {
	c.readOpposites()
	c.changed = c.changed || len(c.former) > 0 && c.verb.term != "prefer"
	c.switched = len(c.former) > 0 || c.all.has("instead")
	object := c.rest.after("")
	verb := c.verb.term
	// Only a finished change counts, or one under way. "The shop closes at six" is none.
	told := c.past || c.passive || isGerund(c.verb) || c.all.has("will") || len(c.subject) == 0 && (verb == "stop" || verb == "switch")
	hedged := isGerund(c.verb) || c.all.has("will")
	switch {
	case !told:
		c.changed = c.changed || c.rest.has("new") && (verb == be.term || verb == have.term)
		return
	case c.negated && c.perfect && !c.passive && c.all.has("sinc") && !movingVerbs[verb] && !endingVerbs[verb]: // "has not smoked since May"
		c.rest, c.past = c.rest.where(func(w word) bool { return w.prep != "since" }), false
		c.changed, c.hedged = true, true // it may be a pause
		return
	case c.negated:
		if movingVerbs[verb] || endingVerbs[verb] {
			c.mood = happened
		}
		return
	case (verb == "stop" || verb == "quit" || verb == "finish" || verb == "start" || verb == "resum") && len(object) > 0 && isGerund(object[0]):
		c.verb, c.rest, c.negated = object[0], c.rest[1:], verb != "start" && verb != "resum"
	case movingVerbs[verb] && c.readMove():
	case endingVerbs[verb] && (c.past || !c.passive || len(c.rest) == 0):
		c.ended = true
		if len(c.rest.after("for")) > 0 && len(object) > 0 { // "left Acme for Borel"
			c.former = object
		}
	case !c.past:
		return
	case !c.readStart():
		// "I ran again" and "I recently visited Rome" are events all the same.
		c.changed = false
		if verb != be.term && (!c.passive || !c.all.has("now")) {
			c.mood = happened
		}
		return
	}
	c.changed, c.hedged = true, hedged
}

// readOpposites reads "hate" as "not like", "ban" as "not allow" and "avoid" as "not use".
func (c *clause) readOpposites() {
	switch {
	case hateVerbs[c.verb.term]:
		c.verb, c.negated = newWord("like"), !c.negated
	case banVerbs[c.verb.term]:
		c.verb, c.negated = newWord("allowed"), !c.negated
	case c.verb.term == "avoid" && len(c.rest) > 0 && isGerund(c.rest[0]):
		c.verb, c.rest, c.negated = c.rest[0], c.rest[1:], !c.negated
	case c.verb.term == "avoid":
		c.verb, c.negated = newWord("use"), !c.negated
	}
}

// readMove reads "moved X from A to B", "replaced A with B" and their like.
func (c *clause) readMove() bool {
	verb, object := c.verb.term, c.rest.after("")
	target := "to"
	if verb == "replac" || verb == "swap" || verb == "trade" {
		if i := slices.IndexFunc(c.rest, func(w word) bool { return w.prep == "with" || w.prep == "by" || w.prep == "for" }); i >= 0 {
			target = c.rest[i].prep
		}
		c.former, c.rest, object = object, c.rest.minus(object), nil
		if c.passive {
			c.former, c.subject = c.subject, phrase{owner}
		}
	}
	if verb == "rebrand" || verb == "renam" || verb == "rewrit" || verb == "relicens" {
		if i := slices.IndexFunc(c.rest, func(w word) bool { return w.prep == "as" || w.prep == "in" || w.prep == "under" }); i >= 0 && len(c.rest.after("to")) == 0 {
			target = c.rest[i].prep
		}
	}
	if len(c.rest.after(target, "into", "until")) == 0 {
		if verb == "renam" || verb == "promot" {
			target = ""
		} else if !c.rest.some(isTime) || verb != "reschedul" {
			return len(c.former) > 0
		}
	} else if len(object) > 0 && !c.passive {
		// The object is what changed. It belongs to the subject, unless it has an owner of
		// its own, as in "the doctor raised my dose".
		if lead := c.all.at(c.all.index(object[0].term) - 1); lead == "my" || lead == "our" || lead == "the" && (c.subject.at(0) == "they" || c.subject.some(isSomeone)) {
			c.subject, c.vague = nil, false
		}
		c.subject, c.article = slices.Concat(c.subject.minus(phrase{owner}), object), ""
		c.rest = c.rest.minus(object)
	}
	c.former = append(c.former, c.rest.after("from")...)
	c.rest = c.rest.where(func(w word) bool { return w.prep != "from" })
	for i, w := range c.rest {
		if w.prep == target || w.prep == "into" || w.prep == "until" {
			c.rest[i].prep = "to"
		}
	}
	c.verb, c.switched = word{text: c.verb.text, term: become.term, label: verb}, true
	return true
}

// readStart reports whether a verb in the past tense begins a state, and reads it as that state.
func (c *clause) readStart() bool {
	var first word
	if len(c.rest) > 0 {
		first = c.rest[0]
	}
	state := first.prep == "" && (len(states[first.term]) > 0 || describing[first.term])
	switch c.verb.term {
	case "go", "get", "turn":
		if state && len(c.rest.after("")) == 1 || c.verb.term == "turn" && first.kind == number {
			c.verb = be
			return true
		}
		if c.verb.term == "get" && movingVerbs[first.term] && isPast(first) || endingVerbs[first.term] && isPast(first) {
			c.verb, c.rest, c.passive = first, c.rest[1:], true
			c.readChange()
			return true
		}
		if c.verb.term != "get" || !c.all.has("a") && !c.all.has("an") {
			return false
		}
		fallthrough
	case "buy", "adopt":
		c.verb = word{text: c.verb.text, term: have.term}
	case "take", "accept", "land", "find":
		return c.rest.has(termOf("job")) || c.verb.term == "find"
	case be.term: // "has been fixed", but not "was down on Monday"
		if first.prep == "" && (first.term == "cancel" || first.term == "abandon") {
			c.verb, c.rest, c.passive, c.ended = first, c.rest[1:], true, true
		}
		return state && isPast(first) || c.all.has("been") && state
	case "start", "join", "hire", termOf("marry"), "enrol", "learn":
	default:
		// "We enabled caching" says that caching is enabled.
		if object := c.rest.after(""); len(states[c.verb.term]) > 0 && len(object) > 0 && settingVerbs[c.verb.term] {
			c.subject, c.article, c.rest, c.verb = object, "", append(phrase{c.verb}, c.rest.minus(object)...), be
			return true
		}
		return false
	}
	return true
}

var settingVerbs = stems(`enable disable fix repair resolve reopen approve reject pause resume archive lock unlock merge`)

// cues returns the words that an older statement on the same matter may use.
func (c clause) cues() []string {
	var cues []string
	for _, f := range c.facts {
		cues = append(cues, attributeCues[f.attribute]...)
	}
	switch c.verb.term {
	case "like":
		cues = append(cues, "like", "love", "enjoy", "hate", "dislike")
	case "allow":
		cues = append(cues, "allowed", "banned", "forbidden")
	case "eat":
		cues = append(cues, "vegetarian", "vegan")
	}
	for _, w := range c.rest {
		if c.verb.term == be.term || c.verb.term == "prefer" || c.changed {
			cues = append(cues, states.others(w.term)...)
		}
		if c.switched || c.verb.term == "prefer" {
			cues = append(cues, rivals.others(w.term)...)
		}
	}
	return cues
}

// inSameVoice puts two clauses with one verb in the passive, if either is in it:
// "we track bugs in Jira" becomes "bugs are tracked in Jira".
func inSameVoice(o, n clause) (clause, clause) {
	if o.verb.term != n.verb.term || o.passive == n.passive {
		return o, n
	}
	return o.inPassive(), n.inPassive()
}

func (c clause) inPassive() clause {
	object := c.rest.after("")
	if c.passive || len(object) == 0 {
		return c
	}
	rest := c.rest.minus(object)
	for _, w := range c.subject.minus(phrase{owner}) {
		w.prep = "by"
		rest = append(rest, w)
	}
	c.subject, c.rest, c.passive = object, rest, true
	return c
}
