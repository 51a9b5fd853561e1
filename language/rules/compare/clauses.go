package compare

import (
	"slices"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// A clause says one thing of one subject.
type clause struct {
	subject phrase // without determiners; "I" and "we" are the term "i"; empty in an instruction
	article string // the subject's first determiner
	verb    word   // "be" for a copula, and "become" for any change to a new value
	rest    phrase // the content words after the verb, each with its preposition
	former  phrase // what the clause says was given up: "from Vim", "instead of tea"
	scope   phrase // when or where it holds: "on weekends", "at work"
	all     phrase // every word, as it came

	mood     mood
	negated  bool
	passive  bool
	perfect  bool
	past     bool // it tells of a change, rather than of the state that followed
	changed  bool // it says that things were otherwise before
	switched bool // and that the new value takes the place of the old
	ended    bool // the verb ends the subject's tie to the object
	additive bool // "also", "another"
	vague    bool // the subject could be anyone: "he", "a customer", "my friend"
	hedged   bool // the change is under way or still to come

	facts []fact
}

type mood int

const (
	holds    mood = iota // a state, a habit or a rule that holds now
	happened             // an event, or a state of one occasion or of the past
	unreal               // a question, a hope, a guess or a quotation
	fragment             // no verb was found
)

// clauses cuts a text into clauses, and parses each. A text that is not English has none.
func clauses(text string, names []entities.Mention) (all []clause) {
	spans := sentence.Whole(text)
	sentences := make([]phrase, len(spans))
	for i, span := range spans {
		sentences[i] = scan(text, span, names)
	}
	if !english(slices.Concat(sentences...)) {
		return nil
	}
	for i, words := range sentences {
		asks := sentence.IsQuestion(spans[i].Of(text))
		for words = quantities(rephrase(words)); len(words) > 0; {
			end := slices.IndexFunc(words[:len(words)-1], func(w word) bool { return w.text == ";" }) + 1
			if end == 0 {
				end = len(words)
			}
			if words[:end].some(isContent) {
				all = appendClauses(all, words[:end], asks)
			}
			words = words[end:]
		}
	}
	return all
}

// appendClauses parses a sentence, or its part up to a semicolon.
func appendClauses(all []clause, s phrase, asks bool) []clause {
	first := len(all)
	supposed := asks || s.at(0) == "if" || s.at(0) == "unless" || s.at(0) == "when"
	corrects := s.at(0) == "update" && s.at(1) == ":" || s.at(0) == "correction" || s.at(0) == "actually"
	for _, piece := range split(unlabel(s)) {
		var before *clause
		if len(all) > 0 {
			before = &all[len(all)-1]
		}
		c := parse(piece, before, len(all) > first)
		// A hope or a quotation covers the rest of its sentence.
		if supposed || len(all) > first && before.mood == unreal && piece.at(0) != "but" {
			c.mood = unreal
		}
		c.changed = c.changed || corrects
		c.facts = c.attributes()
		all = append(all, c)
	}
	return all
}

// unlabel drops the words that only open a sentence, and reads "Occupation: nurse"
// and "retries=3" as sentences with "is".
func unlabel(s phrase) phrase {
	for len(s) > 2 && (s[0].kind == mark && s[0].text != `"` && s[0].text != "“" || openers[s.at(0)] && s.at(0) != "note" && s[1].kind == mark) {
		s = s[1:]
	}
	i := slices.IndexFunc(s, func(w word) bool { return w.text == ":" || w.text == "=" })
	if i < 1 || i > 6 || s[:i].says(auxiliaries) || s[:i].says(pronouns) && !s[:i].hasAny(periods) {
		return s
	}
	is := newWord("is")
	is.label = ":"
	return slices.Concat(s[:i], phrase{is}, s[i+1:])
}

// split cuts a sentence where a new clause starts. A reason ("because …") is left
// out, since it stands or falls with what it explains.
func split(s phrase) []phrase {
	var pieces []phrase
	start := 0
	for i := 1; i < len(s)-1; i++ {
		switch s.at(i) {
		case "because":
			return append(pieces, s[start:i])
		case "and", "but", ",", "so", "although", "though", "who", "which", "where", "—", "–", "-", "then":
			if i > start && startsClause(s[i+1:]) && findVerb(s[start:i]) >= 0 {
				pieces = append(pieces, s[start:i])
				start = i
			}
		}
	}
	return append(pieces, s[start:])
}

// startsClause reports whether words open with a verb, or a short subject and a verb.
func startsClause(words phrase) bool {
	for len(words) > 1 && (adverbs[words.at(0)] || words.at(0) == "never") {
		words = words[1:]
	}
	first := words[0]
	if auxiliaries[first.text] && first.kind == plain || personal[first.text] && len(words) > 1 && words[1].kind != mark {
		return true
	}
	if isVerb(first) && !first.proper && !isGerund(first) && len(words) > 1 && words[1].kind != mark {
		return true
	}
	end := slices.IndexFunc(words, func(w word) bool { return w.kind == mark || w.text == "and" || w.text == "but" })
	if end < 0 {
		end = len(words)
	}
	verb := findVerb(words[:end])
	return verb > 0 && verb <= 4 && verb < end-1 && (auxiliaries[words.at(verb)] || isVerb(words[verb]))
}

var personal = texts(`i we he she it they you`)

// findVerb returns where the verb group of a clause starts, or -1. There is no
// tagger: it goes by position, by the list of verbs and by endings.
func findVerb(words phrase) int {
	first := slices.IndexFunc(words, func(w word) bool { return !adverbs[w.text] && !negations[w.text] && w.kind != mark })
	if first < 0 {
		return -1
	}
	if personal[words.at(first)] && first+1 < len(words) && words.at(first+1) != "and" {
		return first + 1
	}
	aux := -1
	for i := first; i < len(words) && aux < 0; i++ {
		if i > first && (personal[words.at(i)] && words.at(i-1) != "and" || subordinators[words.at(i)]) {
			break
		}
		if auxiliaries[words.at(i)] && words[i].kind == plain && !words[i].proper && words.at(i-1) != "to" {
			aux = i
		}
	}
	lead := words[first]
	opens := isVerb(lead) && !isGerund(lead) && lead.name == ""
	// "Renewed my passport", "answer in French" and "stop using tabs" have no subject.
	unlisted := isPast(lead) && lead.name == "" && (ownWords[words.at(first+1)] || words.at(first+1) == "the")
	instruction := opens && aux < 0 && !inflected(lead) && instructing[lead.term] && first+1 < len(words) && (prepositions[words.at(first+1)] || isGerund(words[first+1]))
	if aux == first || unlisted || instruction || (words.at(first-1) == "always" || words.at(first-1) == "never") && aux < 0 || opens && (determiners[words.at(first+1)] && words.at(first+1) != "'s" || words.at(first+1) == "me") {
		return first
	}
	for i := first + 1; i < len(words) && (aux < 0 || i < aux-2); i++ {
		w, before := words[i], words[i-1]
		if !isVerb(w) || isGerund(w) || w.proper || determiners[before.text] || prepositions[before.text] {
			continue
		}
		sure := isPerson(before) || adverbs[before.text] && i-1 > first
		if aux >= 0 && !sure || opens && !sure && (i+1 == len(words) || !isPast(w) && inflected(lead) && !prepositions[words.at(i+1)]) {
			continue
		}
		nextIsVerb := i+1 < len(words) && w.text != "got" && isVerb(words[i+1]) && !words[i+1].proper && !isGerund(words[i+1]) && !sure &&
			(isPast(words[i+1]) || endsInS(w.text) && !endsInS(words.at(i+1)))
		if !nextIsVerb && (inflected(w) || endsInS(before.text) || sure || before.text == "i" || before.text == "not") {
			if opens && !inflected(lead) && !sure && !isPast(w) && i == first+1 && !measureVerbs[w.term] && instructing[lead.term] {
				break
			}
			return i
		}
	}
	switch {
	case aux >= 0:
		return aux
	case opens, first > 0 && (negations[words.at(first-1)] || words.at(first-1) == "always" || words.at(first-1) == "please"):
		return first
	}
	for i := first + 1; i < len(words)-1; i++ {
		if w := words[i]; isContent(w) && w.kind == plain && !w.proper && inflected(w) && !derived(w.text) && words[i-1].unit == "" && (isContent(words[i-1]) || adverbs[words.at(i-1)]) {
			return i
		}
	}
	return -1
}

var (
	subordinators = texts(`that when whenever while if unless which who`)
	// instructing verbs open an instruction far more often than a noun phrase.
	instructing = stems(`use keep give send write avoid make prefer stop run deploy allow include put show answer`)
)
