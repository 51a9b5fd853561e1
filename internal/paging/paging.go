// Package paging cuts a list into pages, with cursors that neither skip nor repeat an item.
package paging

import (
	"cmp"
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/topk"
)

// DefaultLimit is the size of a page unless another is asked for.
const DefaultLimit = 100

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

// A Key is where an item stands in a list: by rank, and then by id. A cursor
// is a place, so paging neither skips nor repeats when items come and go.
type Key struct {
	Rank int64
	ID   string
}

func (p Key) compare(o Key) int {
	return cmp.Or(cmp.Compare(p.Rank, o.Rank), strings.Compare(p.ID, o.ID))
}

// Cut sorts items by their places, highest first if descending, and returns
// those of the page.
func Cut[T any](items []T, page Page, descending bool, placeOf func(T) Key) ([]T, Rest, error) {
	type placed struct {
		Key
		item T
	}
	order := func(a, b Key) int {
		if descending {
			return b.compare(a)
		}
		return a.compare(b)
	}
	after, err := ParseCursor(page.Cursor)
	if err != nil {
		return nil, Rest{}, err
	}
	limit := cmp.Or(max(page.Limit, 0), DefaultLimit)
	kept := topk.Top[placed]{Limit: limit + 1, Order: func(a, b placed) int { return order(a.Key, b.Key) }}
	for _, item := range items {
		if p := placeOf(item); page.Cursor == "" || order(after, p) < 0 {
			kept.Add(placed{p, item})
		}
	}
	list, rest := kept.Sorted(), Rest{Total: len(items)}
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

// ParseCursor returns the key of the last item of the page before.
func ParseCursor(cursor string) (Key, error) {
	raw, decodeErr := base64.RawURLEncoding.DecodeString(cursor)
	rank, id, found := strings.Cut(string(raw), " ")
	n, parseErr := strconv.ParseInt(rank, 36, 64)
	if cursor != "" && (decodeErr != nil || parseErr != nil || !found) {
		return Key{}, graph.Invalid("cursor: must be the next_cursor of an earlier page")
	}
	return Key{n, id}, nil
}
