package compare

import "testing"

func FuzzJudge(f *testing.F) {
	for _, r := range rows(f)[:50] {
		f.Add(r.First, r.Second)
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		older, newer := read(first, january), read(second, june)
		newer.Cues()
		for _, sense := range []Sense{nil, func(string, string) float32 { return 0.9 }} {
			if v := Judge(older, newer, sense); (v.Reason == "") != (v.Relation == Unrelated) {
				t.Errorf("judged %s for the reason %q", v.Relation, v.Reason)
			}
		}
	})
}
