package index

import (
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

func (c *Catalog) putLink(l graph.Link) {
	c.dropLink(l.ID)
	if c.Links[l.ID] = l; l.Type == graph.Overrides {
		c.overrides++
	}
	c.LinksOf[l.From] = append(c.LinksOf[l.From], l)
	c.LinksOf[l.To] = append(c.LinksOf[l.To], l)
}

func (c *Catalog) dropLink(id string) {
	if l, ok := c.Links[id]; ok {
		if delete(c.Links, id); l.Type == graph.Overrides {
			c.overrides--
		}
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

// IsOverridden reports whether the reader's project has a memory of its own in place of a global one.
func (c *Catalog) IsOverridden(id string, reader audience.Reader, now graph.Instant) bool {
	return c.overrides > 0 && slices.ContainsFunc(c.LinksOf[id], func(l graph.Link) bool {
		if l.Type != graph.Overrides || l.To != id || !c.active(l.From, now) {
			return false
		}
		own := c.Memories[l.From]
		return reader.Project != "" && own.Current().Project == reader.Project && c.Shown(reader, own)
	})
}
