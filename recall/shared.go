package recall

import (
	"cmp"
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// SharedFrame returns the frame in which a user reads what is shared with all, if
// anything is.
func (sr *Searcher) SharedFrame(ctx context.Context, f settings.Frame) (settings.Frame, bool, error) {
	if f.User == graph.SharedUser {
		return f, false, nil
	}
	head, err := sr.Index.Head(ctx, graph.SharedUser)
	return f.Sharing(), head > 0, err
}

// withShared adds the shared memories that answer a query to a user's own. Their use
// is not counted, since only their owner writes them.
func (sr *Searcher) withShared(ctx context.Context, f settings.Frame, q Query, asked rank.Question, own []Result) ([]Result, error) {
	if q.Browse || !q.wantsMemories() {
		return own, nil
	}
	f, exists, err := sr.SharedFrame(ctx, f)
	if !exists {
		return own, err
	}
	q = q.ofShared()
	err = sr.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		found, _, err := search(c, r, f, q, asked, byRelevance{c})
		own = append(own, found...)
		return err
	})
	slices.SortStableFunc(own, func(a, b Result) int { return cmp.Compare(b.Score, a.Score) })
	return own[:min(len(own), cmp.Or(q.Limit, DefaultResults))], err
}

func (q Query) ofShared() Query {
	q.From, q.Sensitive = "memories", cmp.Or(q.Sensitive, new(false))
	return q
}
