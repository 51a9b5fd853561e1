package rank

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/language/reader/readertest"
)

func FuzzQuestion(f *testing.F) {
	for _, seed := range []string{"When did you tell İnes, last March?", "what happened between 30 February and 9999-12-31", `"a" AND (b*`} {
		f.Add(seed, uint8(1))
		f.Add(seed, uint8(255))
	}
	now, reader := time.Date(2026, time.June, 15, 12, 0, 0, 0, time.UTC), readertest.WithoutModel(f)
	f.Fuzz(func(t *testing.T, text string, repeats uint8) {
		q, err := ReadQuestion(t.Context(), reader, strings.Repeat(strings.ToValidUTF8(text, ""), int(repeats)), now)
		if err != nil || len(q.Text) > 4001 || !utf8.ValidString(q.Topic) {
			t.Errorf("%d bytes are searched for, with the topic %q (%v)", len(q.Text), q.Topic, err)
		}
		if near := q.nearness(q.now); near < 0 || near > 1 {
			t.Errorf("the present is %v near", near)
		}
	})
}
