package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/internal/topk"
)

// Mentions returns the first documents of the memories that pass a matcher and mention an
// entity, mostly newest first.
func (c *Catalog) Mentions(root *EntityEntry, s *Matcher, most int) []corpus.Doc {
	return c.MentionsOfAny(root.Family(), s, most)
}

// MentionsOfAny is [Catalog.Mentions] for the entries that stand for one entity.
func (c *Catalog) MentionsOfAny(family []*EntityEntry, s *Matcher, most int) (docs []corpus.Doc) {
	if len(family) > 0 {
		docs = make([]corpus.Doc, 0, min(family[0].Memories, most))
	}
	for i, member := range family {
		test := func(d corpus.Doc) bool {
			p, ok := c.PickOf(d, s)
			return ok && p.Version().mentions(family[i:i+1]) && !p.Version().mentions(family[:i])
		}
		if i == 0 && len(member.Docs) > len(c.Kinds.All) && s.Tag == "" && s.Entity == "" && !s.Timed() {
			test = c.Kinds.byKind(test)
		}
		for _, d := range slices.Backward(member.Docs) {
			if len(docs) == most {
				return docs
			} else if test(d) {
				docs = append(docs, d)
			}
		}
	}
	return docs
}

// Mentioning is mentions, as memories.
func (c *Catalog) Mentioning(root *EntityEntry, s *Matcher) []Pick {
	return c.PicksOf(c.Mentions(root, s, math.MaxInt), s)
}

// PicksOf returns the versions of some documents' memories that were on record at the matcher's time.
func (c *Catalog) PicksOf(docs []corpus.Doc, s *Matcher) []Pick {
	picks := make([]Pick, len(docs))
	for i, d := range docs {
		picks[i] = Pick{c.MemoryOf[d], c.MemoryOf[d].versionAt(s.Known)}
	}
	return picks
}

// LastSaid returns enough of some documents' memories to cut a page from, by when they
// were said. It touches no other memory.
func (c *Catalog) LastSaid(docs []corpus.Doc, s *Matcher, page paging.Page) []Pick {
	after, err := paging.ParseCursor(page.Cursor)
	if err != nil || !s.KnownAt.IsZero() {
		return c.PicksOf(docs, s)
	}
	said, from, to := c.MemoryTexts.Said, graph.Never, graph.Forever
	if page.Cursor != "" {
		to = graph.Instant(after.Rank)
	}
	latest := topk.Top[graph.Instant]{Limit: cmp.Or(max(page.Limit, 0), paging.DefaultLimit) + 1, Order: func(a, b graph.Instant) int { return cmp.Compare(b, a) }}
	var kept []corpus.Doc
	for _, d := range docs {
		if t := said[d]; t >= from && t <= to {
			if kept = append(kept, d); t < to {
				latest.Add(t)
			}
			if last, full := latest.Last(); full {
				from = last
			}
		}
	}
	return c.PicksOf(slices.DeleteFunc(kept, func(d corpus.Doc) bool { return said[d] < from }), s)
}

// Visible reports whether a reader may know of an entity.
func (c *Catalog) Visible(root *EntityEntry, reader audience.Reader) bool {
	family := root.Family()
	for _, member := range family {
		if member.Kept || member.IsOwner() {
			return true
		}
		for _, d := range member.Docs {
			if e := c.MemoryOf[d]; e != nil && c.Shown(reader, e) && e.Current().mentions(family) {
				return true
			}
		}
	}
	return false
}
