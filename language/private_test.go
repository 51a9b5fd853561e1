package language_test

import (
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
)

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
		var read restate.Tokenizer
		end, claims := 0, read.Claims(text)
		for _, span := range sentence.Split(text) {
			if span.Start < end || span.End <= span.Start || strings.TrimSpace(text[end:span.Start]) != "" {
				t.Fatalf("%v follows %d", span, end)
			}
			end = span.End
			restate.Compare(claims, read.Read(span.Of(text), true), 0.8)
		}
		if strings.TrimSpace(text[end:]) != "" {
			t.Fatalf("%q is in no sentence", text[end:])
		}
		language.MayOrder(text)
		language.ReadOffRecord(text)
		language.StanceOf(text)
		language.TellsOfEvent(text)
	})
}
