package recall

import (
	"context"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Pair is a link, with its two sides.
type Pair struct {
	graph.Link
	Memories []Memory `json:"memories" jsonschema_description:"The memories from and to."`
}

// Conflicts is a page of open contradicts links.
type Conflicts struct {
	Conflicts []Pair `json:"conflicts"`
	Rest
}

// Links is a page of links.
type Links struct {
	Links []Pair `json:"links"`
	Rest
}

// A LinkListing asks for a page of links.
type LinkListing struct {
	Type      graph.LinkType `json:"type,omitempty"`
	Automatic *bool          `json:"automatic,omitempty" jsonschema_description:"Whether Hyphel made it, and so gave a reason."`
	Page
}

func (c *catalog) seesBoth(l graph.Link, reader audience.Reader) bool {
	from, to := c.memories[l.From], c.memories[l.To]
	return from != nil && to != nil && c.shown(reader, from) && c.shown(reader, to)
}

// open reports whether a link is a conflict that still matters to a reader.
func (c *catalog) open(l graph.Link, reader audience.Reader, now instant) bool {
	return l.Type == graph.Contradicts && l.ResolvedAt.IsZero() && c.active(l.From, now) && c.active(l.To, now) && c.seesBoth(l, reader)
}

// Conflicts lists the unresolved contradictions between active memories, newest
// first.
func (x *Index) Conflicts(ctx context.Context, f settings.Frame, p Page) (Conflicts, error) {
	page, err := x.pairs(ctx, f, p, func(c *catalog, l graph.Link) bool { return c.open(l, audience.Of(f), at(f.Now)) })
	return Conflicts{page.Links, page.Rest}, err
}

// Links lists the links that the scope sees, newest first.
func (x *Index) Links(ctx context.Context, f settings.Frame, q LinkListing) (Links, error) {
	return x.pairs(ctx, f, q.Page, func(c *catalog, l graph.Link) bool {
		return allows(q.Type, l.Type) && (q.Automatic == nil || *q.Automatic == (l.Reason != "")) && c.seesBoth(l, audience.Of(f))
	})
}

func (x *Index) pairs(ctx context.Context, f settings.Frame, p Page, wanted func(*catalog, graph.Link) bool) (Links, error) {
	page := Links{Links: []Pair{}}
	err := x.read(ctx, f.User, func(c *catalog, r graph.Reader) (err error) {
		var links []graph.Link
		for _, l := range c.links {
			if wanted(c, l) {
				links = append(links, l)
			}
		}
		links, page.Rest, err = Cut(links, p, true, func(l graph.Link) Place { return Place{ID: l.ID} })
		for _, l := range links {
			sides, err := describePicks(r, f, c.memories[l.From].latest(), c.memories[l.To].latest())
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
