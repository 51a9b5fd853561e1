package recall

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

const defaultPage = 100

// A Page asks for a part of a list.
type Page struct {
	Limit  int    `json:"limit,omitempty" jsonschema:"minimum=1,maximum=1000" jsonschema_description:"The default is 100."`
	Cursor string `json:"cursor,omitempty" jsonschema_description:"The next_cursor of the page before."`
}

// A Rest says where a list goes on.
type Rest struct {
	Next  string `json:"next_cursor" jsonschema_description:"Empty on the last page."`
	Total int    `json:"total" jsonschema_description:"How many there are on all pages."`
}

// A Place is where an item stands in a list: by rank, and then by id. A cursor
// is a place, so paging neither skips nor repeats when items come and go.
type Place struct {
	Rank int64
	ID   string
}

func (p Place) compare(o Place) int {
	return cmp.Or(cmp.Compare(p.Rank, o.Rank), strings.Compare(p.ID, o.ID))
}

// Cut sorts items by their places, highest first if descending, and returns
// those of the page.
func Cut[T any](items []T, page Page, descending bool, placeOf func(T) Place) ([]T, Rest, error) {
	type placed struct {
		Place
		item T
	}
	order := func(a, b Place) int {
		if descending {
			return b.compare(a)
		}
		return a.compare(b)
	}
	after, err := parseCursor(page.Cursor)
	if err != nil {
		return nil, Rest{}, err
	}
	limit := cmp.Or(max(page.Limit, 0), defaultPage)
	kept := top[placed]{limit: limit + 1, order: func(a, b placed) int { return order(a.Place, b.Place) }}
	for _, item := range items {
		if p := placeOf(item); page.Cursor == "" || order(after, p) < 0 {
			kept.add(placed{p, item})
		}
	}
	list, rest := kept.sorted(), Rest{Total: len(items)}
	if len(list) > limit {
		last := list[limit-1]
		list, rest.Next = list[:limit], base64.RawURLEncoding.EncodeToString([]byte(strconv.FormatInt(last.Rank, 36)+" "+last.ID))
	}
	out := make([]T, len(list))
	for i, p := range list {
		out[i] = p.item
	}
	return out, rest, nil
}

func parseCursor(cursor string) (Place, error) {
	raw, decodeErr := base64.RawURLEncoding.DecodeString(cursor)
	rank, id, found := strings.Cut(string(raw), " ")
	n, parseErr := strconv.ParseInt(rank, 36, 64)
	if cursor != "" && (decodeErr != nil || parseErr != nil || !found) {
		return Place{}, graph.Errorf(graph.ErrInvalid, "cursor: must be the next_cursor of an earlier page")
	}
	return Place{n, id}, nil
}

// top keeps the first items of an order, in time linear in how many it is given.
type top[T any] struct {
	limit int
	order func(a, b T) int
	items []T
	full  bool // items[limit-1] is the last that can still be among the first
}

func (t *top[T]) add(item T) {
	if t.full && t.order(item, t.items[t.limit-1]) >= 0 {
		return
	}
	if t.items = append(t.items, item); len(t.items) >= 2*t.limit {
		t.sorted()
	}
}

// last returns an item that any of the first must come before, once there is one.
func (t *top[T]) last() (item T, known bool) {
	if !t.full && len(t.items) >= t.limit {
		t.sorted()
	}
	if t.full {
		item = t.items[t.limit-1]
	}
	return item, t.full
}

func (t *top[T]) sorted() []T {
	slices.SortFunc(t.items, t.order)
	if len(t.items) >= t.limit {
		t.items, t.full = t.items[:t.limit], true
	}
	return t.items
}
