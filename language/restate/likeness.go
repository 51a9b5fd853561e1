package restate

import "slices"

// A Likeness says how far a sentence says what a claim does.
type Likeness int

// The degrees. Each includes those before it.
const (
	Unlike    Likeness = iota
	Touches            // it has a word of the claim
	Hints              // a reader might learn the claim from it
	Resembles          // it probably states the claim
	States             // it surely does
)

// The shares of a claim's words, by weight, and the similarities of meaning, that each
// degree needs. They were chosen on cmd/bench/testdata/restatements-tuning.jsonl.
const (
	hintingShare, hintingSimilarity       = 0.5, 0.35
	resemblingShare, resemblingSimilarity = 0.62, 0.55
	statingShare, statingSimilarity       = 0.87, 0.75

	// LeastShare is how much of a claim a sentence needs to resemble it by words alone.
	LeastShare = resemblingShare
	// NearInMeaning is the similarity at which a text hints at a claim with none of its words.
	NearInMeaning = 0.45
)

// Compare says how like the best of some claims a sentence is. similarity is that of
// their embeddings, from 0 to 1, or 0 if it is unknown.
func Compare(claims []Claim, s Sentence, similarity float32) (best Likeness) {
	for _, c := range claims {
		best = max(best, c.overlap(s).likeness(similarity))
	}
	return best
}

// Share returns the most of any claim's words, by weight, that a sentence has.
func Share(claims []Claim, s Sentence) (best float32) {
	for _, c := range claims {
		best = max(best, c.overlap(s).share)
	}
	return best
}

// SaysOnly reports whether a sentence surely states one of some claims, and next to nothing else.
func SaysOnly(claims []Claim, s Sentence) bool {
	return slices.ContainsFunc(claims, func(c Claim) bool {
		o := c.overlap(s)
		if o.likeness(0) != States {
			return false
		}
		own := slices.DeleteFunc(slices.Clone(s.words), func(w word) bool { return !o.isExtra(w) })
		return len(own) == 0 || len(own) == 1 && own[0].traits == 0 && len(c.words) > 2
	})
}

// An overlap is what a sentence has of a claim.
type overlap struct {
	claim    Claim
	sentence Sentence
	places   []int // of each of the claim's words in the sentence, or -1
	shared   int
	share    float32

	first, last int // the places that the shared words lie between
}

func (c Claim) overlap(s Sentence) overlap {
	o := overlap{claim: c, sentence: s, first: len(s.words)}
	var weight float32
	for i, w := range s.words {
		if w.class != content {
			continue
		}
		at := c.find(w.key)
		if at < 0 {
			continue
		}
		if o.places == nil {
			o.places = slices.Repeat([]int{-1}, len(c.words))
		}
		if o.places[at] < 0 {
			o.places[at], o.shared, weight = i, o.shared+1, weight+c.words[at].weight()
			o.first, o.last = min(o.first, i), i
		}
	}
	if o.shared > 0 {
		o.share = weight / c.weight()
	}
	return o
}

func (o overlap) likeness(similarity float32) Likeness {
	if o.shared == 0 {
		return Unlike
	}
	subject := o.subject()
	switch byWords := o.share >= resemblingShare && (o.shared > 1 || len(o.claim.words) == 1 && subject == sameSubject); {
	case subject == otherSubject || o.hasOtherValue():
	case byWords && o.isSure(subject, similarity):
		return States
	case byWords, o.isEcho(), o.isParaphrase(similarity):
		return Resembles
	}
	if o.has(isRevealing) || o.share >= hintingShare && o.shared > 1 || o.share == 1 || similarity >= hintingSimilarity {
		return Hints
	}
	return Touches
}

// has reports whether a shared word has any of some traits.
func (o overlap) has(t traits) bool {
	for i, w := range o.claim.words {
		if o.places[i] >= 0 && w.traits&t != 0 {
			return true
		}
	}
	return false
}

// lacks reports whether a word of the claim that is not shared has any of some traits.
func (o overlap) lacks(t traits) bool {
	for i, w := range o.claim.words {
		if o.places[i] < 0 && w.traits&t != 0 {
			return true
		}
	}
	return false
}

// isExtra reports whether a word of the sentence is content that the claim does not have.
func (o overlap) isExtra(w word) bool { return w.class == content && o.claim.find(w.key) < 0 }

// hasOtherValue reports whether the sentence has a name or a number in place of the claim's.
func (o overlap) hasOtherValue() bool {
	return slices.ContainsFunc([]traits{isName, isNumber}, func(t traits) bool {
		return o.lacks(t) && slices.ContainsFunc(o.sentence.words, func(w word) bool { return w.traits&t != 0 && o.isExtra(w) })
	})
}

// isParaphrase reports whether the sentence means about the same, and has enough of the
// claim's words that it is not merely another fact of that kind.
func (o overlap) isParaphrase(similarity float32) bool {
	const particular = isValue | isRevealing
	return similarity >= resemblingSimilarity && (o.has(particular) || !o.lacks(particular)) ||
		similarity >= NearInMeaning && (o.has(isRevealing) || o.has(particular) && o.shared > 1)
}

// isEcho reports whether the sentence gives a revealing word of the claim and nothing else, as
// in "Noted: 4417".
func (o overlap) isEcho() bool {
	return o.has(isRevealing) && !slices.ContainsFunc(o.sentence.words, o.isExtra)
}

type subjectMatch int

const (
	unknownSubject subjectMatch = iota
	sameSubject
	otherSubject
)

// subject looks back from the shared words for whom they are said of.
func (o overlap) subject() subjectMatch {
	if !o.claim.ofUser {
		return unknownSubject
	}
	for _, w := range slices.Backward(o.sentence.words[:o.first]) {
		switch {
		case o.isUser(w):
			return sameSubject
		case w.class == another, w.traits&isPerson != 0:
			return otherSubject
		}
	}
	return unknownSubject
}

func (o overlap) isUser(w word) bool {
	return w.class == theUser || w.class == speaker && !o.sentence.byAssistant || w.class == listener && o.sentence.byAssistant
}

// isSure reports whether the sentence has the claim's very words, close together, in a
// clause that asserts them and adds nothing which could change their sense.
func (o overlap) isSure(subject subjectMatch, similarity float32) bool {
	words, start := o.sentence.words, o.clauseStart()
	// A clause may say less than the claim, if it says nothing else.
	saysLess := subject == sameSubject && o.has(isValue|isRevealing) && !slices.ContainsFunc(words[start:o.clauseEnd()], o.isExtra)
	// With its very number or revealing word, and all but the same meaning, a synonym changes nothing.
	reworded := similarity >= statingSimilarity && o.has(isNumber|isRevealing) && o.shared > 2
	if o.share < statingShare && !saysLess && !reworded || o.lacks(isValue|isRevealing) || !o.keepsEndingsAndNames() {
		return false
	}
	lead, body := words[start:o.first], words[o.first:o.last+1]
	if o.claim.negated != slices.ContainsFunc(words[start:o.last], func(w word) bool { return w.class == negation }) || o.isAsked(start) {
		return false
	}
	if reworded {
		return true
	}
	added := 0
	for _, w := range body {
		if o.isExtra(w) {
			if added++; added > len(o.claim.words)/2 || w.traits&(isName|isPerson) != 0 {
				return false
			}
		}
	}
	// "I want to live in Ghent" and "I like tea towels" each add one word too many.
	if next := o.last + 1; next < len(words) && !words[next].afterPunctuation && o.isExtra(words[next]) && len(o.claim.words) < 3 {
		return false
	}
	if subject == sameSubject {
		return !slices.ContainsFunc(lead, o.isExtra)
	}
	return !o.claim.ofUser && o.shared > 1 || !slices.ContainsFunc(lead, o.isExtra)
}

// keepsEndingsAndNames rules out a near relative of a word, and "Ana owes Tom" for "Tom owes Ana".
func (o overlap) keepsEndingsAndNames() bool {
	lastPerson := -1
	for i, w := range o.claim.words {
		at := o.places[i]
		if at >= 0 && o.sentence.words[at].stem != w.stem {
			return false
		}
		if at >= 0 && w.traits&(isName|isPerson) != 0 {
			if at < lastPerson {
				return false
			}
			lastPerson = at
		}
	}
	return true
}

// clauseStart returns the place of the subject before the shared words, or else of
// the first word after punctuation.
func (o overlap) clauseStart() int {
	words, start := o.sentence.words, o.first
	for start > 0 && !words[start].afterPunctuation && !o.isUser(words[start]) {
		start--
	}
	return start
}

// clauseEnd returns the place of the first punctuation after the shared words.
func (o overlap) clauseEnd() int {
	end := o.last + 1
	for end < len(o.sentence.words) && !o.sentence.words[end].afterPunctuation {
		end++
	}
	return end
}

// isAsked reports whether the clause that starts at a place asks or supposes.
func (o overlap) isAsked(start int) bool {
	words := o.sentence.words
	if start > 0 && !words[start].afterPunctuation {
		start--
	}
	return words[start].class == auxiliary || slices.ContainsFunc(words[start:o.first], func(w word) bool { return w.class == unreal })
}
