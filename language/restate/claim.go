// Package restate tells whether a sentence says what another text says, from hashes of their words.
// Who may be shown the sentence is left to package audience.
package restate

import (
	"encoding/json"
	"slices"

	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// A Claim is what a text states, in a form that can be looked for in sentences. It
// holds hashes of the text's words, and none of the words.
type Claim struct {
	words   []word // the content words, each once, in order
	negated bool
	// ofUser says that the user is its subject, or that it has none.
	ofUser bool
}

// mostClaims limits the claims of one long text.
const mostClaims = 200

// Claims returns what a text states: a claim for each sentence that has enough words to be
// recognised, and for a short text one for the whole.
func (r *Tokenizer) Claims(text string) (claims []Claim) {
	const shortText = 3 // sentences
	spans, least := sentence.Split(text), 2
	if len(spans) > shortText {
		least = 3
	} else if whole := claimOf(r.Read(text, false)); len(whole.words) > 0 {
		claims = append(claims, whole)
	}
	if len(spans) == 1 {
		return claims
	}
	for _, span := range spans[:min(len(spans), mostClaims)] {
		if c := claimOf(r.Read(span.Of(text), false)); len(c.words) >= least {
			claims = append(claims, c)
		}
	}
	return claims
}

func claimOf(s Sentence) Claim {
	c := Claim{ofUser: isOfUser(s.words)}
	for _, w := range s.words {
		switch {
		case w.class == negation:
			c.negated = true
		case w.class == content && c.find(w.key) < 0:
			c.words = append(c.words, w)
		}
	}
	c.markRevealing()
	return c
}

// isOfUser reports whether a statement opens with the user, or with no subject, as
// "Lives in Porto" does.
func isOfUser(words []word) bool {
	for i, w := range words {
		switch w.class {
		case speaker, theUser:
			return true
		case content, another:
			isSubject := slices.ContainsFunc(words[i:], func(w word) bool { return w.class == auxiliary })
			return w.class == content && w.traits&(isValue|isPerson) == 0 && !isSubject && (i == 0 || words[0].class != filler)
		}
	}
	return false
}

// markRevealing decides which uncommon words give the claim away. A name does only if
// nothing else does: in "Tiago has asthma" the secret is not Tiago.
func (c Claim) markRevealing() {
	uncommon := 0
	for _, w := range c.words {
		if w.traits&isUncommon != 0 {
			uncommon++
		}
	}
	if len(c.words) >= 4 && 3*uncommon > 2*len(c.words) {
		return // it is in another language, whose everyday words are not listed
	}
	for _, names := range []traits{0, isName} {
		for i, w := range c.words {
			if w.traits&isUncommon != 0 && w.traits&isName == names {
				c.words[i].traits |= isRevealing
			}
		}
		if slices.ContainsFunc(c.words, func(w word) bool { return w.traits&isRevealing != 0 }) {
			return
		}
	}
}

func (c Claim) find(key Key) int {
	return slices.IndexFunc(c.words, func(w word) bool { return w.key == key })
}

// Keys yields the keys of a claim's words, each with its share of their weight.
func (c Claim) Keys(yield func(Key, float32) bool) {
	total := c.weight()
	for _, w := range c.words {
		if !yield(w.key, w.weight()/total) {
			return
		}
	}
}

func (c Claim) weight() (sum float32) {
	for _, w := range c.words {
		sum += w.weight()
	}
	return sum
}

func (w word) weight() float32 {
	if w.traits&(isValue|isRevealing) != 0 {
		return 2
	}
	return 1
}

// storedClaim is a claim in JSON. Each word is its key and its traits.
type storedClaim struct {
	Words   [][2]uint32 `json:"words"`
	Negated bool        `json:"negated,omitempty"`
	OfUser  bool        `json:"of_user,omitempty"`
}

// MarshalJSON leaves out the words' order and endings, so the claim that is read back
// can match as [Resembles] at most, never as [States].
func (c Claim) MarshalJSON() ([]byte, error) {
	stored := storedClaim{Negated: c.negated, OfUser: c.ofUser}
	for _, w := range c.words {
		stored.Words = append(stored.Words, [2]uint32{uint32(w.key), uint32(w.traits)})
	}
	slices.SortFunc(stored.Words, func(a, b [2]uint32) int { return slices.Compare(a[:], b[:]) })
	return json.Marshal(stored)
}

// UnmarshalJSON reads what [Claim.MarshalJSON] wrote.
func (c *Claim) UnmarshalJSON(raw []byte) error {
	var stored storedClaim
	if err := json.Unmarshal(raw, &stored); err != nil {
		return err
	}
	*c = Claim{negated: stored.Negated, ofUser: stored.OfUser}
	for _, w := range stored.Words {
		c.words = append(c.words, word{key: Key(w[0]), traits: traits(w[1])})
	}
	return nil
}
