package index

import (
	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

func (c *Catalog) putLink(l graph.Link) {
	c.dropLink(l.ID)
	c.Links[l.ID] = l
	c.LinksOf[l.From] = append(c.LinksOf[l.From], l)
	c.LinksOf[l.To] = append(c.LinksOf[l.To], l)
}

func (c *Catalog) dropLink(id string) {
	if l, ok := c.Links[id]; ok {
		delete(c.Links, id)
		for _, end := range []string{l.From, l.To} {
			removeFrom(c.LinksOf, end, func(o graph.Link) bool { return o.ID == id })
		}
	}
}

// SeesBoth reports whether a reader may be shown both ends of a link.
func (c *Catalog) SeesBoth(l graph.Link, reader audience.Reader) bool {
	from, to := c.Memories[l.From], c.Memories[l.To]
	return from != nil && to != nil && c.Shown(reader, from) && c.Shown(reader, to)
}

// IsOpenConflict reports whether a link is a conflict that still matters to a reader.
func (c *Catalog) IsOpenConflict(l graph.Link, reader audience.Reader, now graph.Instant) bool {
	return l.Type == graph.Contradicts && l.ResolvedAt.IsZero() && c.active(l.From, now) && c.active(l.To, now) && c.SeesBoth(l, reader)
}
