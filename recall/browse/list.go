// Package browse lists records and walks the graph of entities. Nothing here ranks by relevance, and
// nothing counts as a use of a memory.
package browse

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Browser lists and reads memories, links and reminders. It is safe for concurrent use.
type Browser struct {
	store graph.Store
	index *index.Index
}

// NewBrowser returns a Browser of a store and its index.
func NewBrowser(store graph.Store, x *index.Index) *Browser { return &Browser{store, x} }

// A Sort is what a list of memories is ordered by.
type Sort string

// Values lists the orders.
func (Sort) Values() []string {
	return []string{"newest", "oldest", "created_at", "updated_at", "said_at", "due_at", "lapses_at", "importance", "confidence", "strength", "recalls"}
}

// A Listing asks for a page of memories.
type Listing struct {
	index.Filter
	paging.Page
	Sort  Sort   `json:"sort,omitempty" jsonschema_description:"The default is newest, by created_at."`
	Order string `json:"order,omitempty" jsonschema:"enum=asc,enum=desc" jsonschema_description:"The default is desc, and asc for oldest, due_at and lapses_at."`
}

// Memories is a page of memories.
type Memories struct {
	Memories []recall.Memory `json:"memories"`
	paging.Rest
}

// List browses memories. That is no recall, so it counts as no use.
func (b *Browser) List(ctx context.Context, f settings.Frame, l Listing) (page Memories, err error) {
	descending := l.Order == "desc" || l.Order == "" && l.Sort != "oldest" && l.Sort != "due_at" && l.Sort != "lapses_at"
	err = b.index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, l.Filter)
		if err != nil {
			return err
		}
		var picks []index.Pick
		picks, page.Rest, err = paging.Cut(c.Picks(&s), l.Page, descending, func(p index.Pick) paging.Key { return paging.Key{Rank: sortKey(c, p, l.Sort, s.Now), ID: p.Entry.ID} })
		if err != nil {
			return err
		}
		page.Memories, err = recall.DescribePicks(r, recall.JudgedAt(f, l.Filter), picks...)
		return err
	})
	return page, err
}

func sortKey(c *index.Catalog, p index.Pick, by Sort, now graph.Instant) int64 {
	switch s := p.Version(); by {
	case "updated_at":
		return int64(s.Updated)
	case "said_at":
		return int64(s.Said)
	case "due_at":
		if s.Due == graph.Never {
			return int64(graph.Forever)
		}
		return int64(s.Due)
	case "lapses_at":
		return int64(s.Lapses)
	case "importance":
		return int64(1e6 * s.Importance)
	case "confidence": // as strength is
		return int64(1e6 * c.Confidence(p.Entry, s, now-now%graph.Day+graph.Day))
	case "strength":
		// As of the day's end, so that ranks hold still from one page to the next.
		return int64(1e12 * p.Entry.Strength(s, nil, now-now%graph.Day+graph.Day))
	case "recalls":
		return int64(p.Entry.Count)
	}
	return int64(p.Entry.Created)
}
