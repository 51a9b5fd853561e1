package recall

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/internal/terms"
)

func FuzzQuestion(f *testing.F) {
	for _, seed := range []string{"When did you tell İnes, last March?", "what happened between 30 February and 9999-12-31", `"a" AND (b*`} {
		f.Add(seed, uint8(1))
		f.Add(seed, uint8(255))
	}
	now := time.Date(2026, time.June, 15, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string, repeats uint8) {
		q := readQuestion(strings.Repeat(strings.ToValidUTF8(text, ""), int(repeats)), now)
		if len(q.text) > maxQuestion+1 || !utf8.ValidString(q.topic) {
			t.Errorf("%d bytes are searched for, with the topic %q", len(q.text), q.topic)
		}
		if near := q.nearness(q.now); near < 0 || near > 1 {
			t.Errorf("the present is %v near", near)
		}
	})
}

func FuzzPassage(f *testing.F) {
	f.Add("It rains. The ferry leaves at dawn!\n", "ferries", uint8(40))
	f.Add("日本語", "", uint8(255))
	f.Fuzz(func(t *testing.T, text, query string, repeats uint8) {
		text = strings.Repeat(strings.ToValidUTF8(text, ""), int(repeats))
		got := passage(text, terms.Asked(query))
		if len(got) > passageBytes || !utf8.ValidString(got) || !strings.Contains(text, got) || got == "" && text != "" {
			t.Errorf("%q is not a passage of the text", got)
		}
	})
}
