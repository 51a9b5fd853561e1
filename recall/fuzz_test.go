package recall

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/internal/terms"
)

func FuzzPassage(f *testing.F) {
	f.Add("It rains. The ferry leaves at dawn!\n", "ferries", uint8(40))
	f.Add("日本語", "", uint8(255))
	f.Fuzz(func(t *testing.T, text, query string, repeats uint8) {
		text = strings.Repeat(strings.ToValidUTF8(text, ""), int(repeats))
		got := Passage(text, terms.Asked(query), passageBytes)
		if len(got) > passageBytes || !utf8.ValidString(got) || !strings.Contains(text, got) || got == "" && text != "" {
			t.Errorf("%q is not a passage of the text", got)
		}
	})
}
