package corpus

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAScanInPartsKeepsTheBestAndOfTiesTheNewest(t *testing.T) {
	var c Corpus
	for range 3*leastPart + 77 {
		c.Add(nil, 0)
	}
	random := rand.New(rand.NewPCG(1, 2))
	bounds, done := c.NewBounds()
	defer done()
	admit := func(d Doc) bool { return d%3 != 0 }
	var want []Doc
	for d := Doc(len(c.Docs) - 1); d >= 0; d-- {
		if bounds[d] = uint16(1 + random.IntN(300)); d%7 == 0 {
			c.Remove(d)
		} else if admit(d) {
			want = append(want, d)
		}
	}
	slices.SortStableFunc(want, func(a, b Doc) int { return int(bounds[b]) - int(bounds[a]) })
	want = want[:shortlistLength(len(c.Docs), 10)]
	got := c.Query(nil, 0, nil).shortlist(Search{Bounds: bounds, Weight: 1, Limit: 10, Admit: admit})
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the shortlist has %d documents, and not the best %d", len(got), len(want))
	}
}

func TestAPanicInAPartReachesTheCaller(t *testing.T) {
	defer func() {
		if p := recover(); p != "broken" {
			t.Errorf("the caller got %v", p)
		}
	}()
	inParallel(8, func(int) { panic("broken") })
}

func TestOnlyATermThatNearlyAllHoldIsSkipped(t *testing.T) {
	var c Corpus
	for i := range 1000 {
		words := []string{"user", "user", []string{"tea", "coffee"}[i%2]}
		if i%100 == 0 {
			words = append(words, "oolong")
		}
		c.Add(words, 0)
	}
	c.Remove(100)
	whole := c.Query(nil, 0, []string{"oolong", "tea", "user"})
	rest, most := whole.WithoutCommonTerms()
	if len(rest.Terms) != 2 || c.countLive(c.PostingsOf("user")) != 999 || c.countLive(c.PostingsOf("coffee")) != 500 || c.countLive(c.PostingsOf("oolong")) != 9 {
		t.Fatalf("%d terms are left, or the living were miscounted", len(rest.Terms))
	}
	for d := range Doc(1000) {
		if lost := whole.BM25(d) - rest.BM25(d); lost <= 0 || lost > most {
			t.Fatalf("document %d lost %v, and the bound is %v", d, lost, most)
		}
	}
}
