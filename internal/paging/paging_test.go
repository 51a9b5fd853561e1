package paging_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
)

func TestAnItemThatGoesBetweenTwoPagesShiftsNothing(t *testing.T) {
	key := func(n int) paging.Key { return paging.Key{Rank: int64(n)} }
	first, rest, err := paging.Cut([]int{3, 1, 5, 2, 4}, paging.Page{Limit: 2}, true, key)
	if err != nil || !slices.Equal(first, []int{5, 4}) || rest.Total != 5 {
		t.Fatalf("the first page is %v, %+v, %v", first, rest, err)
	}
	second, rest, err := paging.Cut([]int{3, 1, 2, 4}, paging.Page{Limit: 3, Cursor: rest.Next}, true, key)
	if err != nil || !slices.Equal(second, []int{3, 2, 1}) || rest.Next != "" {
		t.Errorf("the second page is %v, %+v, %v", second, rest, err)
	}
	if _, _, err := paging.Cut([]int{1}, paging.Page{Cursor: "nonsense"}, true, key); !errors.Is(err, graph.ErrInvalid) {
		t.Errorf("a bad cursor gave %v", err)
	}
}
