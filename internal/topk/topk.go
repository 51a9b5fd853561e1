// Package topk keeps the first items of an order without sorting them all.
package topk

import "slices"

// Top keeps the first items of an order, in time linear in how many it is given.
type Top[T any] struct {
	Limit int
	Order func(a, b T) int
	items []T
	full  bool // items[limit-1] is the last that can still be among the first
}

// Add offers an item.
func (t *Top[T]) Add(item T) {
	if t.full && t.Order(item, t.items[t.Limit-1]) >= 0 {
		return
	}
	if t.items = append(t.items, item); len(t.items) >= 2*t.Limit {
		t.Sorted()
	}
}

// Last returns an item that any of the first must come before, once there is one.
func (t *Top[T]) Last() (item T, known bool) {
	if !t.full && len(t.items) >= t.Limit {
		t.Sorted()
	}
	if t.full {
		item = t.items[t.Limit-1]
	}
	return item, t.full
}

// Sorted returns the first items, in order.
func (t *Top[T]) Sorted() []T {
	slices.SortFunc(t.items, t.Order)
	if len(t.items) >= t.Limit {
		t.items, t.full = t.items[:t.Limit], true
	}
	return t.items
}
