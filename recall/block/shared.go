package block

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// share fills a block from a user's memories and from the shared ones. Each side
// has its part of the room, and takes what the other leaves.
func (bd *Builder) share(ctx context.Context, f settings.Frame, p recall.Prompt, asked *rank.Question) (*draft, recall.Context, error) {
	size := cmp.Or(p.MaxChars, f.ContextChars)
	own := newDraft(f.ReadTemplate, size)
	room := own.room
	out, err := bd.fill(ctx, f, p, asked, own)
	common, exists, sharedErr := bd.searcher.SharedFrame(ctx, f)
	if err = cmp.Or(err, sharedErr); err != nil || !exists {
		return own, out, err
	}
	theirs := &draft{room: max(room*(100-f.UserSharePercent)/100, own.room), shared: true}
	offered := theirs.room
	if _, err = bd.fill(ctx, common, p, asked, theirs); err != nil {
		return own, out, err
	}
	if taken := offered - theirs.room; taken > own.room {
		own = newDraft(f.ReadTemplate, size-taken)
		out, err = bd.fill(ctx, f, p, asked, own)
	}
	own.body.WriteString(theirs.body.String())
	for _, choice := range theirs.trace {
		choice.Shared = true
		own.trace = append(own.trace, choice)
	}
	return own, out, err
}
