package language

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// A Stance says how far a message is about its sender.
type Stance int

// The stances.
const (
	Impersonal Stance = iota // anyone might send it
	Personal                 // it speaks of the sender's own things, people or plans
	Recalling                // it asks for a fact about those
)

var (
	// A recommendation depends on the sender's tastes.
	asksForChoice = lazy.Compile(sentence.LeadIn + `(?:can you |could you |please )?(?:(?:find|choose|pick|book|order|get|buy) (?:me|us)|recommend|suggest|plan)\b|\b(?:should|can|shall) i (?:eat|cook|order|buy|wear|read|watch)\b`)
	// In "how do I boil an egg", I is anyone.
	anyonesTask = lazy.Compile(`\bhow (?:do|can|should|would|could) (?:i|we)\b`)
	ownFact     = lazy.Compile(`\b(?:my|mine|our|ours|we|us|(?:which|what|who) .* me|(?:did|do|am|was|have|had|can't|cant|don't|dont) i|i'm|im|i've|ive|i (?:am|was|have|had|\w+ed|said|told|got|went|use|like|need))\b`)
	seeksFact   = lazy.Compile(sentence.LeadIn + `(?:(?:in|at|on|to|for|from|with) )?(?:what|what's|whats|when|when's|whens|where|where's|wheres|who|who's|whos|whose|which|why|how|did|do|does|am|is|are|was|were|have|has|` +
		`(?:can you |could you |please )?(?:remind me|tell me|remember|recall))\b`)
)

// StanceOf reads a message to an assistant.
func StanceOf(text string) Stance {
	const maxSentences = 20
	spans := sentence.Split(text)
	var own, seeks, chooses bool
	for _, span := range spans[:min(len(spans), maxSentences)] {
		sentence := strings.ReplaceAll(strings.ToLower(span.Of(text)), "’", "'")
		if chooses = chooses || asksForChoice.MatchString(sentence); anyonesTask.MatchString(sentence) {
			own = own || ownFact.MatchString(anyonesTask.ReplaceAllString(sentence, ""))
			continue
		}
		own, seeks = own || ownFact.MatchString(sentence), seeks || seeksFact.MatchString(opening(sentence))
	}
	switch {
	case own && seeks:
		return Recalling
	case own, chooses:
		return Personal
	}
	return Impersonal
}
