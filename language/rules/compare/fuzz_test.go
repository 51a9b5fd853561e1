package compare

import (
	"testing"

	"github.com/hyphel-memory/hyphel/language"
)

func FuzzJudge(f *testing.F) {
	for _, r := range rows(f)[:50] {
		f.Add(r.First, r.Second)
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		older, newer := read(t, first, january), read(t, second, june)
		newer.Cues()
		for _, similarity := range []language.Similarity{nil, func(string, string) float32 { return 0.9 }} {
			if v := Judge(older, newer, similarity); (v.Reason == "") != (v.Relation == language.Unrelated) {
				t.Errorf("judged %d for the reason %q", v.Relation, v.Reason)
			}
		}
	})
}
