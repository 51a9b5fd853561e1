package browse

import (
	"context"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Pair is a link, with its two sides.
type Pair struct {
	graph.Link
	Memories []recall.Memory `json:"memories" jsonschema_description:"The memories from and to."`
}

// Conflicts is a page of open contradicts links.
type Conflicts struct {
	Conflicts []Pair `json:"conflicts"`
	paging.Rest
}

// Links is a page of links.
type Links struct {
	Links []Pair `json:"links"`
	paging.Rest
}

// A LinkListing asks for a page of links.
type LinkListing struct {
	Type      graph.LinkType `json:"type,omitempty"`
	Automatic *bool          `json:"automatic,omitempty" jsonschema_description:"Whether Hyphel made it, and so gave a reason."`
	paging.Page
}

// Conflicts lists the unresolved contradictions between active memories, newest
// first.
func (b *Browser) Conflicts(ctx context.Context, f settings.Frame, p paging.Page) (Conflicts, error) {
	page, err := b.pairs(ctx, f, p, func(c *index.Catalog, l graph.Link) bool { return c.IsOpenConflict(l, audience.Of(f), graph.At(f.Now)) })
	return Conflicts{page.Links, page.Rest}, err
}

// Links lists the links that the scope sees, newest first.
func (b *Browser) Links(ctx context.Context, f settings.Frame, q LinkListing) (Links, error) {
	return b.pairs(ctx, f, q.Page, func(c *index.Catalog, l graph.Link) bool {
		return index.Allows(q.Type, l.Type) && (q.Automatic == nil || *q.Automatic == (l.Reason != "")) && c.SeesBoth(l, audience.Of(f))
	})
}

func (b *Browser) pairs(ctx context.Context, f settings.Frame, p paging.Page, wanted func(*index.Catalog, graph.Link) bool) (Links, error) {
	page := Links{Links: []Pair{}}
	err := b.index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) (err error) {
		var links []graph.Link
		for _, l := range c.Links {
			if wanted(c, l) {
				links = append(links, l)
			}
		}
		links, page.Rest, err = paging.Cut(links, p, true, func(l graph.Link) paging.Key { return paging.Key{ID: l.ID} })
		for _, l := range links {
			sides, err := recall.DescribePicks(r, f, c.Memories[l.From].Latest(), c.Memories[l.To].Latest())
			if err != nil {
				return err
			}
			if len(sides) == 2 {
				page.Links = append(page.Links, Pair{l, sides})
			}
		}
		return err
	})
	return page, err
}
