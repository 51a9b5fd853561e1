package topk_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/topk"
)

func TestTheFirstAreThoseOfAFullSort(t *testing.T) {
	top := topk.Top[int]{Limit: 5, Order: cmp.Compare[int]}
	for _, n := range rand.Perm(100) {
		top.Add(n)
	}
	if last, full := top.Last(); !slices.Equal(top.Sorted(), []int{0, 1, 2, 3, 4}) || !full || last < 4 {
		t.Errorf("kept %v", top.Sorted())
	}
}
