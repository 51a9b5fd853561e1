package recall

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAScanInPartsKeepsTheBestAndOfTiesTheNewest(t *testing.T) {
	var c corpus
	for range 3*leastPart + 77 {
		c.add(nil, 0)
	}
	random := rand.New(rand.NewPCG(1, 2))
	leads, done := c.newLeads()
	defer done()
	admit := func(d doc) bool { return d%3 != 0 }
	var want []doc
	for d := doc(len(c.docs) - 1); d >= 0; d-- {
		if leads[d] = uint16(1 + random.IntN(300)); d%7 == 0 {
			c.remove(d)
		} else if admit(d) {
			want = append(want, d)
		}
	}
	slices.SortStableFunc(want, func(a, b doc) int { return int(leads[b]) - int(leads[a]) })
	want = want[:shortlistLength(len(c.docs), 10)]
	got := c.probe(nil, 0, nil).shortlist(search{leads: leads, weight: 1, limit: 10, admit: admit})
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
	inParts(8, func(int) { panic("broken") })
}

func TestOnlyATermThatNearlyAllHoldIsSkipped(t *testing.T) {
	var c corpus
	for i := range 1000 {
		words := []string{"user", "user", []string{"tea", "coffee"}[i%2]}
		if i%100 == 0 {
			words = append(words, "oolong")
		}
		c.add(words, 0)
	}
	c.remove(100)
	whole := c.probe(nil, 0, []string{"oolong", "tea", "user"})
	rest, most := whole.withoutCommon()
	if len(rest.terms) != 2 || c.living(c.postingsOf("user")) != 999 || c.living(c.postingsOf("coffee")) != 500 || c.living(c.postingsOf("oolong")) != 9 {
		t.Fatalf("%d terms are left, or the living were miscounted", len(rest.terms))
	}
	for d := range doc(1000) {
		if lost := whole.keywords(d) - rest.keywords(d); lost <= 0 || lost > most {
			t.Fatalf("document %d lost %v, and the bound is %v", d, lost, most)
		}
	}
}
