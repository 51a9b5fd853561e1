package language_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/language"
)

func sentencesOf(text string) (list []string) {
	for _, span := range language.Sentences(text) {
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
		" \n":                                        "",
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
		gone := slices.DeleteFunc(language.Sentences(text), func(s language.Span) bool { return s.Of(text) != "Gone." })
		if got := language.Without(text, gone); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestCutPrivate(t *testing.T) {
	for text, want := range map[string]string{
		"a <private>b</private> c <Private>d\ne</PRIVATE>": "a _ c _",
		"a <private>b <private>c</private> d</private> e":  "a _ e",
		"a <private>to the end":                            "a _",
		"a </private> b < c":                               "a </private> b < c",
	} {
		if got, _ := language.CutPrivate(text, "_"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzReading(f *testing.F) {
	for _, seed := range []string{"Remember that we're at 85,000k. It's \xff fine.", "don't remember this: <private>İ", "1.\n\u00a0é’s", strings.Repeat("é", 400)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var read language.Reader
		end, claims := 0, read.Claims(text)
		for _, span := range language.Sentences(text) {
			if span.Start < end || span.End <= span.Start || strings.TrimSpace(text[end:span.Start]) != "" {
				t.Fatalf("%v follows %d", span, end)
			}
			end = span.End
			language.Compare(claims, read.Read(span.Of(text), true), 0.8)
		}
		if strings.TrimSpace(text[end:]) != "" {
			t.Fatalf("%q is in no sentence", text[end:])
		}
		language.Orders(text)
		language.ReadOffRecord(text)
		language.StanceOf(text)
		language.TellsOfEvent(text)
	})
}
