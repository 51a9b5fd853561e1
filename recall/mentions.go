package recall

import (
	"cmp"
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
)

// mentions returns the first documents of the memories that pass a sieve and mention an
// entity, mostly newest first.
func (c *catalog) mentions(root *entityEntry, s *sieve, most int) []doc {
	family := root.family()
	docs := make([]doc, 0, min(root.memories, most))
	for i, member := range family {
		test := func(d doc) bool {
			p, ok := c.pickOf(d, s)
			return ok && p.state().mentions(family[i:i+1]) && !p.state().mentions(family[:i])
		}
		if i == 0 && len(member.docs) > len(c.kinds.all) && s.Tag == "" && s.Entity == "" && !s.timed() {
			test = c.kinds.byKind(test)
		}
		for _, d := range slices.Backward(member.docs) {
			if len(docs) == most {
				return docs
			} else if test(d) {
				docs = append(docs, d)
			}
		}
	}
	return docs
}

// mentioning is mentions, as memories.
func (c *catalog) mentioning(root *entityEntry, s *sieve) []pick {
	return c.picksOf(c.mentions(root, s, math.MaxInt), s)
}

func (c *catalog) picksOf(docs []doc, s *sieve) []pick {
	picks := make([]pick, len(docs))
	for i, d := range docs {
		picks[i] = pick{c.memoryOf[d], c.memoryOf[d].versionAt(s.known)}
	}
	return picks
}

// lastSaid returns enough of some documents' memories to cut a page from, by when they
// were said. It touches no other memory.
func (c *catalog) lastSaid(docs []doc, s *sieve, page Page) []pick {
	after, err := parseCursor(page.Cursor)
	if err != nil || !s.KnownAt.IsZero() {
		return c.picksOf(docs, s)
	}
	said, from, to := c.memoryTexts.said, never, forever
	if page.Cursor != "" {
		to = instant(after.Rank)
	}
	latest := top[instant]{limit: cmp.Or(max(page.Limit, 0), defaultPage) + 1, order: func(a, b instant) int { return cmp.Compare(b, a) }}
	var kept []doc
	for _, d := range docs {
		if t := said[d]; t >= from && t <= to {
			if kept = append(kept, d); t < to {
				latest.add(t)
			}
			if last, full := latest.last(); full {
				from = last
			}
		}
	}
	return c.picksOf(slices.DeleteFunc(kept, func(d doc) bool { return said[d] < from }), s)
}

// visible reports whether a reader may know of an entity.
func (c *catalog) visible(root *entityEntry, reader audience.Reader) bool {
	family := root.family()
	for _, member := range family {
		if member.Kept {
			return true
		}
		for _, d := range member.docs {
			if e := c.memoryOf[d]; e != nil && c.shown(reader, e) && e.current().mentions(family) {
				return true
			}
		}
	}
	return false
}
