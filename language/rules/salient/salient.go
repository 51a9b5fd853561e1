// Package salient finds, with no LLM, what in a user's message will matter later:
// facts, preferences, decisions, plans, deadlines and things done.
//
// It reads English by rules, one message at a time, and keeps the user's own
// words. It would rather miss a fact than propose junk, so a statement is kept
// only if it has a known shape. Whether a fact is new, and whether to store it,
// are left to the caller.
package salient

import (
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities"
)

// The bounds on one message.
const (
	maxFacts     = 12
	maxProse     = 16 << 10 // bytes of the user's own prose that are read
	maxSentences = 200
	maxSentence  = 500 // bytes; a longer one is no short statement
	maxNote      = 4 << 10
)

// The categories.
const (
	open       = ""
	note       = "note"
	reminder   = "reminder"
	preference = "preference"
	plain      = "fact"
)

// A Fact is a statement that stands alone.
type Fact struct {
	Content string
	// Category is "note", "reminder", "preference" or "fact", or empty to have it inferred.
	Category string
	// FromContext is set if the category comes from the fact's place in a stand-up's notes.
	FromContext bool
}

// A NameFinder returns the names in a text.
type NameFinder func(text string) []entities.Mention

// Find returns what is worth keeping of a message that was said at a time: at
// most 12 facts, in the message's order. It takes time linear in the length of
// text, and is safe for concurrent use.
func Find(text string, said time.Time, names NameFinder) []Fact {
	lines := prose(strings.ToValidUTF8(text, " "))
	r := reading{said: said, names: names}
	if !r.standup(lines) {
		r.message(lines)
	}
	return r.facts
}

// Category returns "reminder" or "preference" if the first sentence of a text has the
// shape of one, and otherwise nothing.
func Category(text string, said time.Time, names NameFinder) string {
	first := sentences([]string{text[:min(len(text), maxSentence+1)]})
	if len(first) == 0 {
		return open
	}
	r := reading{said: said, names: names, wantsHelp: helpRequest.MatchString(first[0])}
	sentence := statement(first[0])
	category, _ := r.match(categoryRules, sentence, true)
	if category != open && (unreal.MatchString(sentence) || hearsay.MatchString(sentence)) {
		return open
	}
	return category
}

// A reading is the state of one pass over a message.
type reading struct {
	said  time.Time
	names NameFinder
	facts []Fact

	wantsHelp bool   // the message asks the assistant to do or explain something
	previous  string // the sentence before, where a pronoun's antecedent is
	follows   bool   // the last fact came from that sentence
}

func (r *reading) keep(fact Fact) {
	same := func(f Fact) bool { return strings.EqualFold(f.Content, fact.Content) }
	if len(r.facts) < maxFacts && !slices.ContainsFunc(r.facts, same) {
		r.facts = append(r.facts, fact)
	}
}

func (r *reading) message(lines []string) {
	all := sentences(lines)
	r.wantsHelp = slices.ContainsFunc(all, helpRequest.MatchString)
	for _, spoken := range all {
		sentence := WithoutLeadIn(spoken)
		if len(r.facts) == maxFacts || makeBelieve.MatchString(sentence) {
			return
		}
		before := len(r.facts)
		sentence = r.sentence(sentence)
		if len(r.facts) == before && isDictated(spoken, sentence) && !unreal.MatchString(sentence) {
			r.keep(Fact{Content: sentence})
		}
		r.previous, r.follows = sentence, len(r.facts) > before
	}
}

// sentence keeps what one sentence states, and returns it with its subject resolved.
func (r *reading) sentence(sentence string) string {
	sentence = r.resolved(statement(sentence))
	if sentence == "" || unreal.MatchString(sentence) || hearsay.MatchString(sentence) || r.join(sentence) {
		return sentence
	}
	// A statement may follow a remark, as in "That makes sense, and I moved to Oslo".
	for _, start := range clauseStarts(sentence) {
		text := WithoutLeadIn(sentence[start:])
		if category, ok := r.classify(text, start == 0); ok {
			r.keep(Fact{Content: r.withoutAside(text), Category: category})
			break
		}
	}
	return sentence
}
