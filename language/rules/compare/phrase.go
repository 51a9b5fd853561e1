package compare

import (
	"slices"
	"strings"
)

// A word is one token of a text.
type word struct {
	text    string // in lower case
	term    string // what is compared: a stem, its usual synonym, or a number in digits
	kind    kind
	name    string // the type of the name that it is part of, if any
	proper  bool   // it is part of a name, or has a capital inside a sentence
	ordinal bool   // of a number: it is "3rd" or "third"
	unit    string // of a number: the term of what it counts
	label   string // of a number that identifies rather than counts: the term before it
	prep    string // the preposition that governs it; empty in an object
}

type kind int

const (
	plain  kind = iota
	mark        // punctuation
	number      // 12, 3.5, 40k, third
	code        // INV-204, jo@example.com, 120/80
	clock       // 9:30, 4pm
	day         // Tuesday, March, the 3 of "3 March"
)

// A phrase is words in their order. Most of its methods treat it as a set of terms.
type phrase []word

// at returns the text of a word, or "" past either end.
func (p phrase) at(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].text
}

// head returns the word that a noun phrase is about: the last before any preposition.
func (p phrase) head() word {
	var head word
	for _, w := range p {
		if w.prep != p[0].prep {
			break
		}
		head = w
	}
	return head
}

func (p phrase) some(f func(word) bool) bool { return slices.ContainsFunc(p, f) }

func (p phrase) has(term string) bool {
	return p.some(func(w word) bool { return w.term == term })
}

// index returns where a term first stands, or -1.
func (p phrase) index(term string) int {
	return slices.IndexFunc(p, func(w word) bool { return w.term == term })
}

func (p phrase) hasAny(terms set) bool {
	return p.some(func(w word) bool { return terms[w.term] })
}

func (p phrase) says(texts set) bool {
	return p.some(func(w word) bool { return texts[w.text] })
}

func (p phrase) where(f func(word) bool) phrase {
	var kept phrase
	for _, w := range p {
		if f(w) {
			kept = append(kept, w)
		}
	}
	return kept
}

// after returns the words that one of the prepositions governs.
func (p phrase) after(preps ...string) phrase {
	return p.where(func(w word) bool { return slices.Contains(preps, w.prep) })
}

func (p phrase) minus(q phrase) phrase {
	return p.where(func(w word) bool { return !q.has(w.term) })
}

func (p phrase) without(terms set) phrase {
	return p.where(func(w word) bool { return !terms[w.term] })
}

func (p phrase) within(q phrase) bool {
	return !p.some(func(w word) bool { return !q.has(w.term) })
}

func (p phrase) equals(q phrase) bool { return p.within(q) && q.within(p) }

func (p phrase) meets(q phrase) bool {
	return p.some(func(w word) bool { return q.has(w.term) })
}

func (p phrase) String() string {
	texts := make([]string, len(p))
	for i, w := range p {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

func isProper(w word) bool { return w.proper }
func isTime(w word) bool   { return w.kind == clock || w.kind == day }
func isFigure(w word) bool { return w.kind == number || w.kind == code }
func isPerson(w word) bool { return w.name == "person" }
func isPlace(w word) bool  { return w.name == "place" }

// A set holds words or terms. The sets of this package are never written to
// after they are built.
type set map[string]bool

// texts returns the set of the words in list, as they are written.
func texts(list string) set { return setOf(strings.Fields(list)) }

func setOf(words []string) set {
	s := set{}
	for _, w := range words {
		s[w] = true
	}
	return s
}

// stems returns the set of the terms of the words in list.
func stems(list string) set {
	s := set{}
	for w := range strings.FieldsSeq(list) {
		s[termOf(w)] = true
	}
	return s
}

func distinct(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}
