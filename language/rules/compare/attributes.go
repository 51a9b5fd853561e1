package compare

import (
	"slices"
	"strings"
)

// A fact is a clause read as the value of an attribute that a person or a thing
// has only one of, whatever the wording.
type fact struct {
	holder    phrase
	attribute attribute
	value     phrase // empty when the clause says only that there is none
	denied    bool   // the clause says that it is not, or no longer, this value
}

type attribute int

const (
	home attribute = iota
	employer
	occupation
	partner
	standing // single, dating, engaged or married
	named
	office // the holder is a role, such as "CTO of Acme", and the value is who has it
)

var attributeCues = map[attribute][]string{
	home:       strings.Fields("live based home address location moved"),
	employer:   strings.Fields("work job employer employed company joined unemployed"),
	occupation: strings.Fields("work job occupation role profession"),
	partner:    strings.Fields("married wife husband partner girlfriend boyfriend dating engaged"),
	standing:   strings.Fields("single married dating engaged"),
	named:      strings.Fields("name called"),
	office:     strings.Fields("manager boss reports leads"),
}

// attributes returns the facts that the clause states.
func (c clause) attributes() []fact {
	if c.mood != holds {
		return nil
	}
	facts := slices.Concat(c.homes(), c.jobs(), c.partners(), c.names(), c.roleFacts())
	for i := range facts {
		facts[i].denied = facts[i].denied || c.negated
	}
	return facts
}

// possessor returns whose attribute the subject is, if it is one of nouns: the owner
// in "my address is", and Ana in "Ana's address is".
func (c clause) possessor(nouns set) (phrase, bool) {
	if c.verb.term != be.term && c.verb.term != become.term || !nouns[c.subject.head().term] {
		return nil, false
	}
	if holder := c.subject.without(nouns); len(holder) > 0 {
		return holder, true
	}
	return phrase{owner}, c.article != "the"
}

// value returns what a copula or a change gives its subject.
func (c clause) value() phrase {
	if len(c.rest) == 0 {
		return nil
	}
	return c.rest.after(c.rest[0].prep).without(newOrCurrent)
}

var (
	homeNouns       = stems(`home address location city residence`)
	employerNouns   = stems(`employer company workplace`)
	occupationNouns = stems(`occupation career`)
	nameNouns       = stems(`name`)
)

func (c clause) homes() []fact {
	holder, value := c.subject, phrase(nil)
	located := c.rest.after("in", "at", "on", "near", "outside")
	switch whose, ok := c.possessor(homeNouns); {
	case ok && (c.rest.some(isPlace) || c.rest.some(isProper) && (c.rest.some(isFigure) || c.rest[0].prep != "")):
		holder, value = whose, c.rest.after("", "in", "at", "to")
	case c.verb.term == "live", c.verb.term == "base", c.verb.term == termOf("located"), c.verb.term == "settl" && c.ended:
		value = located
	case c.verb.term == "rent" && c.rest.after("").hasAny(dwellings) && located.some(isPlace) && !c.all.has("out"):
		value = located
	case c.verb.label == "move" || c.verb.label == termOf("relocate"):
		to := c.rest.after("to")
		unlisted := to.some(isProper) && !to.some(func(w word) bool {
			return !w.proper || w.name == "app" || w.name == "service" || w.name == "org" || w.name == "project"
		})
		if to.some(isPlace) || to.hasAny(dwellings) || unlisted && !to.some(func(w word) bool { return len(rivals[w.term]) > 0 }) {
			value = slices.Concat(to, located)
		}
	case c.ended && c.verb.term == "leav" && c.rest.after("").some(isPlace):
		return nil // leaving a town may be a trip: the rules for endings weigh it
	}
	value = value.where(func(w word) bool { return !isTime(w) && !isYear(w) })
	if len(value) == 0 {
		return nil
	}
	return []fact{{holder: holder, attribute: home, value: value}}
}

func isYear(w word) bool {
	return w.kind == number && len(w.term) == 4 && (strings.HasPrefix(w.term, "19") || strings.HasPrefix(w.term, "20")) && w.unit == ""
}

func (c clause) jobs() []fact {
	if holder, ok := c.possessor(employerNouns); ok && c.value().some(isProper) && (c.rest[0].prep == "" || c.switched) {
		return []fact{{holder: holder, attribute: employer, value: c.value()}}
	}
	if holder, ok := c.possessor(occupationNouns); ok && (c.value().says(occupations) || c.article == "" && len(c.rest) > 0) {
		return []fact{{holder: holder, attribute: occupation, value: c.value()}}
	}
	at, role, object := c.rest.after("at", "for"), c.rest.after("as"), c.rest.after("")
	switch verb := c.verb.term; {
	case verb == "work" && !c.rest.some(func(w word) bool { return w.prep == "on" && !isTime(w) }), verb == "start" && len(object) == 0, verb == "teach":
	case verb == termOf("employ") && c.passive, verb == "hire" && c.passive:
		at = c.rest.after("at", "by")
	case c.rest.has(termOf("job")) && !c.ended && verb != "like" && (c.past || verb == have.term):
		at = c.rest.after("at", "with")
	case verb == "join" && object.some(isProper) && !object.hasAny(clubNouns):
		at = object
	case verb == be.term && occupations[object.head().text]:
		role, at = object, c.rest.after("at", "for", "of").where(func(w word) bool { return w.prep == "at" || w.name == "org" })
	case c.verb.label == "promot", verb == become.term && occupations[c.value().head().text]:
		role = c.value()
	case verb == become.term && c.value().some(func(w word) bool { return w.name == "org" }) && c.verb.label == "move":
		at = c.value()
	case c.ended && c.former != nil && c.verb.term == "leav":
	case c.ended && (verb == "retir" && len(c.rest.after("", "from")) == 0 || object.has(termOf("job")) && len(object) == 1 && len(at) == 0),
		verb == be.term && (object.at(0) == "unemployed" || object.at(0) == "retired"):
		return []fact{{holder: c.subject, attribute: employer}, {holder: c.subject, attribute: occupation}}
	default:
		return nil
	}
	var facts []fact
	at = at.where(func(w word) bool { return !isTime(w) && w.unit != "durat" && w.term != "durat" && !scopeNouns[w.term] })
	if len(at) > 0 {
		facts = append(facts, fact{holder: c.subject, attribute: employer, value: at})
	}
	if role = role.without(newOrCurrent); len(role) > 0 {
		facts = append(facts, fact{holder: c.subject, attribute: occupation, value: role})
	}
	return facts
}

// relationshipStages maps the words for a relationship to its stage.
var relationshipStages = map[string]string{"single": "single", "separated": "single", "widowed": "single", "dating": "dating",
	"girlfriend": "dating", "boyfriend": "dating", "engaged": "engaged", "fiance": "engaged", "fiancee": "engaged",
	"fiancé": "engaged", "fiancée": "engaged", "married": "married", "wife": "married", "husband": "married", "spouse": "married"}

func (c clause) partners() []fact {
	stage, holder, other := relationshipStages[c.verb.text], c.subject, c.rest.after("", "to", "with", "from").where(isProper)
	if whose, ok := c.possessor(partnerNouns); ok {
		if len(c.value()) == 0 || len(c.value()) > len(c.rest.after("").where(isProper)) {
			return nil
		}
		stage, holder = relationshipStages[c.subject.head().text], whose
	} else if object := c.rest.after(""); stage == "" {
		if stage = relationshipStages[object.head().text]; stage == "" || c.verb.term != be.term && c.verb.term != have.term || len(object) > 1 {
			return nil
		}
		if partnerNouns[object.head().term] && c.verb.term == be.term { // "Jon is my husband"
			holder, other = phrase{owner}, c.subject
		}
	}
	couples := [][2]phrase{{holder, other}}
	if i := slices.IndexFunc(c.all, func(w word) bool { return w.text == "and" }); i > 0 && len(holder) == 2 {
		couples = [][2]phrase{{holder[:1], holder[1:]}, {holder[1:], holder[:1]}}
	}
	var facts []fact
	for _, couple := range couples {
		if stage != "" {
			facts = append(facts, fact{holder: couple[0], attribute: standing, value: phrase{newWord(stage)}})
		}
		if len(couple[1]) > 0 {
			facts = append(facts, fact{holder: couple[0], attribute: partner, value: couple[1], denied: stage == "single"})
		}
	}
	return facts
}

func (c clause) names() []fact {
	holder, ok := c.possessor(nameNouns)
	value := c.value()
	switch {
	case ok && value.some(isProper):
	case c.passive && (c.verb.term == "call" || c.verb.term == "name"), c.verb.label == "renam", c.verb.label == "rebrand":
		holder = c.subject
	case c.verb.term == be.term && len(c.rest) > 0 && c.rest[0].prep == "named":
		holder = c.subject
	case c.verb.term == "call" && len(c.subject) == 0 && value.at(0) == "me" && len(value) > 1 && value[1].proper:
		holder, value = phrase{owner, c.verb}, value[1:]
	case c.verb.term == "go" && c.subject.has(owner.term) && len(value) > 0 && value[0].prep == "by" && value[0].proper:
		holder = phrase{owner, newWord("call")}
	default:
		return nil
	}
	return []fact{{holder: holder, attribute: named, value: value}}
}

// roleFacts reads who or what has a role: "my manager is Helen", "Ravi is the CTO of
// Acme", "Ines leads Atlas", "green is my favourite colour".
func (c clause) roleFacts() []fact {
	role := c.rest.after("", "of", "at", "for", "on").without(newOrCurrent).where(func(w word) bool { return !isTime(w) })
	indefinite := c.all.has("a") || c.all.has("an")
	sole := func(p phrase) bool { return soleNouns[p.head().term] || p.hasAny(soleModifiers) }
	someone := func(p phrase) bool { return len(p) > 0 && len(p.where(isPerson)) == len(p) }
	post := func(p phrase) bool {
		return !p.hasAny(manyNouns) && !p.hasAny(kinNouns) && !p.hasAny(partnerNouns) && !p.hasAny(settingNouns) && !p.some(isProper)
	}
	holder, value := role, c.subject
	switch copula := c.verb.term == be.term || c.verb.term == become.term; {
	case c.verb.term == "report" && c.rest.after("to").some(isProper):
		holder, value = append(c.subject.minus(phrase{owner}), newWord("manager")), c.rest.after("to")
	case c.switched && len(c.rest.after("as")) > 0 && sole(c.rest.after("as")) && c.subject.has(owner.term): // "switched to Zed as my editor"
		holder, value = c.rest.after("as").without(newOrCurrent), c.rest.after("to")
	case copula && sole(c.subject) && len(c.rest) > 0 && (c.rest[0].prep == "" || c.switched) && (c.value().some(isProper) || c.subject.hasAny(soleModifiers)):
		holder, value = c.subject, c.value()
	case copula && sole(role) && role[0].prep == "" && !indefinite && (len(role) > 1 || c.all.has("my") || c.all.has("our")):
	case copula && len(role) > 0 && role[0].prep == "" && c.article == "" && someone(c.subject) && (c.all.has("my") || c.all.has("our")) && !indefinite && post(role):
	case copula && (c.article == "my" || c.article == "our") && len(c.rest) > 0 && c.rest[0].prep == "" && someone(c.rest) && post(c.subject):
		holder, value = c.subject, c.rest
	case leadingVerbs[c.verb.term] && !c.passive && !indefinite && (c.subject.some(isPerson) || len(c.subject) == 1 && c.article == "" && c.subject[0].proper || c.subject.has(owner.term)) &&
		len(role) > 0 && !role.some(isFigure) && (c.all.has("the") || c.all.has("our") || c.verb.term != "run" && c.verb.term != "own" && !endsInS(role.head().text) || role.some(func(w word) bool { return w.name == "project" })):
		holder = append(role.after(""), newWord("leading"), word{term: "doing"})
	case leadingVerbs[c.verb.term] && c.passive && c.rest.after("by").some(isProper):
		holder, value = append(slices.Clone(c.subject), newWord("leading"), word{term: "doing"}), c.rest.after("by")
	default:
		return nil
	}
	holder = slices.Clone(holder)
	for i, w := range holder {
		if w.term == termOf("boss") {
			holder[i].term = termOf("manager")
		}
	}
	return []fact{{holder: holder, attribute: office, value: value}}
}
