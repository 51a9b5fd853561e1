package recall

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Sort is what a list of memories is ordered by.
type Sort string

// Values lists the orders.
func (Sort) Values() []string {
	return []string{"newest", "oldest", "created_at", "updated_at", "said_at", "due_at", "lapses_at", "importance", "confidence", "strength", "recalls"}
}

// A Listing asks for a page of memories.
type Listing struct {
	Filter
	Page
	Sort  Sort   `json:"sort,omitempty" jsonschema_description:"The default is newest, by created_at."`
	Order string `json:"order,omitempty" jsonschema:"enum=asc,enum=desc" jsonschema_description:"The default is desc, and asc for oldest, due_at and lapses_at."`
}

// Memories is a page of memories.
type Memories struct {
	Memories []Memory `json:"memories"`
	Rest
}

// List browses memories. That is no recall, so it counts as no use.
func (x *Index) List(ctx context.Context, f settings.Frame, l Listing) (page Memories, err error) {
	descending := l.Order == "desc" || l.Order == "" && l.Sort != "oldest" && l.Sort != "due_at" && l.Sort != "lapses_at"
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, l.Filter)
		if err != nil {
			return err
		}
		var picks []pick
		picks, page.Rest, err = Cut(c.picks(&s), l.Page, descending, func(p pick) Place { return Place{c.rank(p, l.Sort, s.now), p.entry.id} })
		if err != nil {
			return err
		}
		page.Memories, err = describePicks(r, judgedAt(f, l.Filter), picks...)
		return err
	})
	return page, err
}

// judgedAt shows what was on record at a time in the state that it then had.
func judgedAt(f settings.Frame, filter Filter) settings.Frame {
	if !filter.KnownAt.IsZero() {
		f.Now = filter.KnownAt
	}
	return f
}

func (c *catalog) rank(p pick, by Sort, now instant) int64 {
	switch s := p.state(); by {
	case "updated_at":
		return int64(s.since)
	case "said_at":
		return int64(s.said)
	case "due_at":
		if s.due == never {
			return int64(forever)
		}
		return int64(s.due)
	case "lapses_at":
		return int64(s.lapses)
	case "importance":
		return int64(1e6 * s.importance)
	case "confidence": // as strength is
		return int64(1e6 * c.confidence(p.entry, s, now-now%day+day))
	case "strength":
		// As of the day's end, so that ranks hold still from one page to the next.
		return int64(1e12 * p.entry.strength(s, nil, now-now%day+day))
	case "recalls":
		return int64(p.entry.Count)
	}
	return int64(p.entry.created)
}

// Select returns, in order, the ids of the memories that a filter lets through.
// With ownProject it leaves out the global ones that a project also sees.
func (x *Index) Select(ctx context.Context, f settings.Frame, filter Filter, ownProject bool) (ids []string, err error) {
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, filter)
		for _, p := range c.picks(&s) {
			if !ownProject || p.entry.current().project == f.Project {
				ids = append(ids, p.entry.id)
			}
		}
		return err
	})
	slices.Sort(ids)
	return ids, err
}
