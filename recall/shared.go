package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

const sharedHeading = "Shared knowledge, which is not about this user:\n"

// sharedFrame returns the frame in which a user reads what is shared with all, if
// anything is.
func (x *Index) sharedFrame(ctx context.Context, f settings.Frame) (settings.Frame, bool, error) {
	if f.User == graph.SharedUser {
		return f, false, nil
	}
	head, err := x.Head(ctx, graph.SharedUser)
	return f.Sharing(), head > 0, err
}

// withShared adds the shared memories that answer a query to a user's own. Their use
// is not counted, since only their owner writes them.
func (x *Index) withShared(ctx context.Context, f settings.Frame, q Query, asked question, own []Result) ([]Result, error) {
	if q.Browse || !q.wantsMemories() {
		return own, nil
	}
	f, exists, err := x.sharedFrame(ctx, f)
	if !exists {
		return own, err
	}
	q = q.ofShared()
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		hits, err := c.search(r, f, q, asked, nil)
		if err != nil {
			return err
		}
		found, err := c.results(r, f, q, hits)
		own = append(own, found...)
		return err
	})
	slices.SortStableFunc(own, func(a, b Result) int { return cmp.Compare(b.Score, a.Score) })
	return own[:min(len(own), cmp.Or(q.Limit, defaultResults))], err
}

func (q Query) ofShared() Query {
	q.From, q.Sensitive = "memories", cmp.Or(q.Sensitive, new(false))
	return q
}

// share fills a block from a user's memories and from the shared ones. Each side
// has its part of the room, and takes what the other leaves.
func (x *Index) share(ctx context.Context, f settings.Frame, p Prompt, asked *question) (*block, Context, error) {
	size := cmp.Or(p.MaxChars, f.ContextChars)
	own := newBlock(f.ReadTemplate, size)
	room := own.room
	out, err := x.fill(ctx, f, p, asked, own)
	common, exists, sharedErr := x.sharedFrame(ctx, f)
	if err = cmp.Or(err, sharedErr); err != nil || !exists {
		return own, out, err
	}
	theirs := &block{room: max(room*(100-f.UserSharePercent)/100, own.room), shared: true}
	offered := theirs.room
	if _, err = x.fill(ctx, common, p, asked, theirs); err != nil {
		return own, out, err
	}
	if taken := offered - theirs.room; taken > own.room {
		own = newBlock(f.ReadTemplate, size-taken)
		out, err = x.fill(ctx, f, p, asked, own)
	}
	own.body.WriteString(theirs.body.String())
	for _, choice := range theirs.trace {
		choice.Shared = true
		own.trace = append(own.trace, choice)
	}
	return own, out, err
}

func (b *block) headingOf(reason Reason) string {
	switch {
	case !b.shared && b.section != reason:
		return reason.heading()
	case b.shared && !strings.HasPrefix(b.body.String(), sharedHeading):
		return sharedHeading
	}
	return ""
}
