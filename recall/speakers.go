package recall

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/lazy"
)

// People speak of themselves as "I", and are asked about by name. So a question is
// put in the first person before it is compared with turns, and a turn in the third
// before the reranker reads it.

var word = lazy.Compile(`[\pL\pN]+(?:['’]\pL+)?`)

// hearSpeakers finds the speakers that a question names, and what it asks apart from
// them. In a conversation it is the others who say a speaker's name, so as a keyword
// the name would find the wrong side.
func (c *catalog) hearSpeakers(q *question) {
	q.speakers, q.spokenTerms, q.spokenTopic = nil, slices.Clone(q.terms), q.topic
	var names []string
	for speaker := range c.speakers {
		if name := strings.Fields(graph.NameKey(speaker)); len(name) > 0 && slices.Contains(q.words, name[0]) {
			q.speakers, names = append(q.speakers, speaker), append(names, name...)
			q.spokenTerms = slices.DeleteFunc(q.spokenTerms, oneOf(speaker))
		}
	}
	if q.onlySpeakers = len(q.spokenTerms) == 0 && len(q.speakers) > 0; q.onlySpeakers {
		q.spokenTerms = q.terms
	} else if len(names) > 0 {
		q.spokenTopic = inFirstPerson(q.topic, names)
	}
}

func inFirstPerson(text string, names []string) string {
	text = word.ReplaceAllStringFunc(text, func(w string) string {
		name, ending, _ := strings.Cut(strings.ReplaceAll(w, "’", "'"), "'")
		switch {
		case !slices.Contains(names, graph.NameKey(name)):
			return w
		case ending == "s":
			return "my"
		}
		return "I"
	})
	return strings.NewReplacer(" I I ", " I ", " I my ", " my ").Replace(text) // from a name of two words
}

// inThirdPerson names the speaker of a text in place of "I", or else in front of it.
func inThirdPerson(text, speaker string) string {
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

// tellsOfSpeaker reports whether a text is in the first person.
func tellsOfSpeaker(text string) bool {
	for w := range strings.FieldsSeq(text) {
		if _, own := ownWord(strings.TrimRight(w, ".,!?")); own || strings.EqualFold(w, "we") || strings.EqualFold(w, "our") {
			return true
		}
	}
	return false
}
