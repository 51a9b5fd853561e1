package language

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

var word = lazy.Compile(`[\pL\pN]+(?:['’]\pL+)?`)

// InFirstPerson puts "I" or "my" in place of each word that is a name, so that a question
// about someone reads like what they said. isName gets a word as written, without "'s".
func InFirstPerson(text string, isName func(word string) bool) string {
	text = word.ReplaceAllStringFunc(text, func(w string) string {
		name, ending, _ := strings.Cut(strings.ReplaceAll(w, "’", "'"), "'")
		switch {
		case !isName(name):
			return w
		case ending == "s":
			return "my"
		}
		return "I"
	})
	return strings.NewReplacer(" I I ", " I ", " I my ", " my ").Replace(text) // from a name of two words
}

// InThirdPerson names the speaker of a text in place of "I", or else in front of it.
func InThirdPerson(text, speaker string) string {
	named := word.ReplaceAllStringFunc(text, func(w string) string {
		if rest, own := ownWord(w); own {
			return speaker + rest
		}
		return w
	})
	if named == text {
		return speaker + ": " + text
	}
	return named
}

// ownWord reports whether a word stands for its speaker, and what follows a name in its place.
func ownWord(w string) (rest string, own bool) {
	if len(w) > len("I’ve") {
		return "", false
	}
	switch strings.ToLower(strings.ReplaceAll(w, "’", "'")) {
	case "i", "me":
		return "", true
	case "my", "mine":
		return "'s", true
	case "i'm", "im":
		return " is", true
	case "i've", "ive":
		return " has", true
	case "i'll":
		return " will", true
	case "i'd":
		return " would", true
	}
	return "", false
}

// FirstPerson reports whether a text is in the first person.
func FirstPerson(text string) bool { return hasOwnWord(text, "we", "our") }

// SpeaksOfSelf reports whether a text is in the first person singular.
func SpeaksOfSelf(text string) bool { return hasOwnWord(text) }

func hasOwnWord(text string, more ...string) bool {
	for w := range strings.FieldsSeq(text) {
		if _, own := ownWord(strings.TrimRight(w, ".,!?")); own || slices.Contains(more, strings.ToLower(w)) {
			return true
		}
	}
	return false
}
