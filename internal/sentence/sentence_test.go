package sentence_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/sentence"
)

func sentencesOf(text string) (list []string) {
	for _, span := range sentence.Split(text) {
		list = append(list, span.Of(text))
	}
	return list
}

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"I met Capt. Nakamura. He sails!":            "I met Capt. Nakamura.|He sails!",
		"i live in porto. my dog is rex.  ok?":       "i live in porto.|my dog is rex.|ok?",
		"See example.com/a?b=1 and v2.5, e.g. today": "See example.com/a?b=1 and v2.5, e.g. today",
		"J. K. Rowling wrote it. So did I. Really":   "J. K. Rowling wrote it.|So did I.|Really",
		"Plan:\r\n1. Pack\r\n\r\n2. Go\n":            "Plan:|1. Pack|2. Go",
		"我住在北京。我有一只猫。":                               "我住在北京。|我有一只猫。",
		"Acme Inc. pays at 9 a.m. on Jan. 5. Good":   "Acme Inc. pays at 9 a.m. on Jan. 5.|Good",
		"I take vitamin D. My U.S. doctor said to":   "I take vitamin D.|My U.S. doctor said to",
		" \n": "",
	} {
		if got := strings.Join(sentencesOf(text), "|"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestARunOnSentenceIsCutAtItsClauses(t *testing.T) {
	clause := "and then we went on and on about the weather and the tides,"
	for _, part := range sentencesOf(strings.Repeat(clause+" ", 20)) {
		if len(part) > 320 || !strings.HasSuffix(part, "tides,") {
			t.Errorf("got %q", part)
		}
	}
}

func TestWithoutKeepsTheLayoutOfWhatIsLeft(t *testing.T) {
	for text, want := range map[string]string{
		"One. Gone. Two.": "One. Two.", "Gone. One.\nTwo.": "One.\nTwo.", "One. Gone.\n\nTwo. Gone.": "One.\n\nTwo.", "Gone. Gone.": "",
	} {
		gone := slices.DeleteFunc(sentence.Split(text), func(s sentence.Span) bool { return s.Of(text) != "Gone." })
		if got := sentence.Without(text, gone); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestQuestions(t *testing.T) {
	for text, want := range map[string]bool{
		"whats my name": true, "ok, when is the train": true, "Did Sarah call": true, "You moved?!": true, "几点？": true,
		"Will is my brother": false, "When I was young I rowed": false, "Did some yoga": false, "Have to run": false, "": false,
	} {
		if sentence.IsQuestion(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
