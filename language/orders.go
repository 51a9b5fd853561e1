package language

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lazy"
)

const polite = `(?is)^(?:(?:hey|hi|yo|ok|okay|oh|um|uh|right|anyway|also|and|so|just|btw|by the way|one more thing),? )*((?:can|could|would|will) (?:you|u) )?(?:(?:please|pls|plz|kindly|also|just),? )*`

var (
	rememberCue = lazy.Compile(polite + `(?:remember|don['’]?t forget|do not forget)(?:\s+this\s*:|\s+that\s*[:,]?\s|\s*[:,]|\s)\s*(.+)$`)
	remindCue   = lazy.Compile(polite + `(?:remind me|set a reminder)[,:]?\s+(?:([^.!?\n]*?),?\s+)??(to|that|about|of)\s+(.+)$`)
	reminderCue = lazy.Compile(`^(?:please )?(?:remind (?:me|us)|reminder\b|(?:remember|don't forget|do not forget) to|to-?do\b)`)
	privacyCue  = lazy.Compile(`(?i)(?:^|[,;.(—–-] *|,? (?:and|but) )(?:(?:and|but|please|pls|just) )*(?:keep|mark) (?:it|this|that)(?: one)? (?:as )?(?:private|secret|confidential|sensitive)(?:,? (?:please|pls))?(?:[).,:!]|$)`)
	asksCue     = lazy.Compile(`(?i)^(?:again,? )?(?:what|whats|when|where|who|whom|whose|which|why|how|if|whether)\b`)
	thanksCue   = lazy.Compile(`(?i),?\s+(?:please|thanks|thank you)[.!?]*$`)
	// Only these surely start a sentence in lower case by accident; "npm" does not.
	functionWord = lazy.Compile(`^(?:i|my|we|our|the|a|an|he|she|they|his|her|their|it|this|there|you|your|on|in|at|every|never|always)\b[^.]`)
)

// An Order tells an assistant, in plain language, to store something.
type Order struct {
	Content  string
	Reminder bool
	// Topic says that it is "Remind me about…", which with no time in it is a question.
	Topic bool
}

// Capitalised gives a text's first word a capital, unless it has one somewhere.
func Capitalised(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if letters := []rune(text); word == strings.ToLower(word) && len(letters) > 0 {
		return string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return text
}

// AsSentence gives a capital to a text that was cut from a sentence, if its first word surely takes one.
func AsSentence(text string) string {
	if functionWord.MatchString(text) {
		return Capitalised(text)
	}
	return text
}

func withoutThanks(text string) string {
	return strings.TrimSpace(strings.TrimRight(thanksCue.ReplaceAllString(text, ""), "? "))
}

// ReadOrder reads a message that is all one order: "Remember that…" or "Remind me…".
func ReadOrder(text string, said time.Time) (Order, bool) {
	if m := remindCue.FindStringSubmatch(text); m != nil && !asksCue.MatchString(m[2]) {
		joint := strings.ToLower(m[3])
		o := Order{Content: withoutThanks(m[4]), Reminder: true, Topic: joint == "about" || joint == "of"}
		if m[2] != "" { // the time came first
			if len(times.Find(o.Content, said)) > 0 { // and must still, to be told from the other
				return Order{Content: Capitalised(m[2]) + ": " + o.Content, Reminder: true, Topic: o.Topic}, true
			}
			o.Content = strings.TrimRight(o.Content, ".!") + " " + m[2]
		}
		if o.Content = AsSentence(o.Content); joint != "that" {
			o.Content = Capitalised(o.Content)
		}
		return o, o.Content != ""
	}
	m := rememberCue.FindStringSubmatch(text)
	if m == nil || m[1] == "" && strings.HasSuffix(text, "?") {
		return Order{}, false
	}
	rest := withoutThanks(m[2])
	if task, found := strings.CutPrefix(rest, "to "); found {
		return Order{Content: Capitalised(strings.TrimSpace(task)), Reminder: true}, true
	}
	// "Remember when we met" reminisces, and "remember that when it rains…" does not.
	reminisces := asksCue.MatchString(rest) && !strings.Contains(strings.ToLower(text[:len(text)-len(m[2])]), "that")
	return Order{Content: AsSentence(rest)}, !reminisces && !isPronoun(rest)
}

func isPronoun(text string) bool {
	return slices.Contains([]string{"", "that", "this", "me", "it"}, strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })))
}

// maxOrderBytes is how much of a message's start and end is read for orders. What lies
// between them in a longer one was pasted.
const maxOrderBytes = 4 << 10

// WithoutPrivacyOrder returns a text less any "and keep it private". If it has none, it is unchanged.
func WithoutPrivacyOrder(text string) string {
	if !containsAny(text, "eep ", "ark ") || !privacyCue.MatchString(text) {
		return text
	}
	return strings.TrimLeft(privacyCue.ReplaceAllString(text, ""), " ,.:;")
}

// OrdersReminder reports whether a text opens by asking for a reminder.
func OrdersReminder(text string) bool { return reminderCue.MatchString(opening(text)) }

// MayOrder is a quick test for a message that may ask to have something remembered, or kept private.
func MayOrder(text string) bool {
	return containsAny(strings.ToLower(Ends(text, maxOrderBytes)), "remember", "rember", "memor", "forget", "in mind", "for future", "next time", "make a note", "note that", "private", "confidential", "sensitive")
}

// Ends returns the start and the end of a text that is longer than most bytes, or else all of it.
func Ends(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most/2]+"\n"+text[len(text)-most/2:], "")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
