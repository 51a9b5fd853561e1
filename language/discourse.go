package language

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// openingBytes is enough of a text to tell how it joins what came before.
const openingBytes = 80

var (
	pointsBack = lazy.Compile(sentence.LeadIn + `(?:it|its|it's|that|that's|thats|those|they|they're|their|he|he's|hes|she|she's|shes|his|her|both)\b`)
	corrects   = lazy.Compile(sentence.LeadIn + `(?:no\b|nope|nah|wait|sorry|oops|whoops|actually|correction|(?:scratch|scrap|strike) that|make (?:that|it)|i meant?\b|my (?:bad|mistake)|` +
		`hang on|hold on|on second thoughts?|change of plans?|never ?mind)|^\*\w`)
	requests = lazy.Compile(sentence.LeadIn + `(?:please )?(?:(?:can|could|would|will) you|any|write|give|tell|show|explain|suggest|recommend|list|help|translate|summari[sz]e)\b`)
)

func opening(text string) string {
	return strings.ReplaceAll(strings.ToLower(text[:min(len(text), openingBytes)]), "’", "'")
}

// PointsBack reports whether a text opens with a pronoun for something that was said before.
func PointsBack(text string) bool { return pointsBack.MatchString(opening(text)) }

// Corrects reports whether a text opens by taking back what was said before.
func Corrects(text string) bool { return corrects.MatchString(opening(text)) }

// Asks reports whether a sentence is a question or a request.
func Asks(text string) bool { return sentence.IsQuestion(text) || requests.MatchString(opening(text)) }

// TellsOfEvent reports whether a text tells of something that happened, or that was
// happening as it was said.
func TellsOfEvent(text string) bool {
	const enough = 400 // bytes
	text = strings.ToValidUTF8(text[:min(len(text), enough)], "")
	return times.InThePast(text) || underWay.MatchString(opening(text))
}

var underWay = lazy.Compile(`\b(?:i'm|im|i am|we're|we are|is|are) (?:\w+ly |now |just |still )?\w{2,}ing\b|\b(?:just|recently|new)\b`)

// Plain returns the start of a message in lower case, without punctuation.
func Plain(text string) string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text[:min(len(text), 1000)]))
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n.,;:!?\"", r) }), " ")
}
