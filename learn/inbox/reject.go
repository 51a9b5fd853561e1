package inbox

import (
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/settings"
)

// Reject deletes a proposal for good. The same is not proposed again, and the words
// behind it are withheld from then on, wherever they were or will be said.
func (rv *Reviewer) Reject(ctx context.Context, f settings.Frame, id string) error {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return err
	}
	p, err := rv.Get(ctx, f, id)
	if err != nil {
		return err
	}
	claims, said, err := rv.eraser.WithholdWords(ctx, f, p)
	if err != nil {
		return err
	}
	return rv.store.Update(ctx, f.User, func(w graph.Writer) error {
		if _, err := learn.FindProposal(w, id); err != nil {
			return err
		}
		if err := keepRejected(w, id, claims, said); err != nil {
			return err
		}
		return reject(w, p, f.Clock)
	})
}

// keepRejected stores the claims by which later copies are known. They are hashes of a
// turn's words, so they go when that turn does.
func keepRejected(w graph.Writer, id string, claims []restate.Claim, turn string) error {
	if len(claims) == 0 {
		return nil
	}
	if turn == "" {
		return audience.Rejections.Put(w, id, claims)
	}
	if _, stored, err := graph.Lookup(w.Turn(turn)); !stored {
		return err
	}
	return audience.Rejections.Put(w, id, claims, turn)
}

// rejectAgain withholds a turn's words for a proposal that the owner rejected before. Its
// claims may have gone with an earlier turn, or have been rejected in format 1, which kept none.
func rejectAgain(w graph.Writer, f settings.Frame, p learn.Proposal) error {
	t, stored, err := graph.Lookup(w.Turn(p.Source.Turn))
	if !stored || !p.Action.StatesFact() {
		return err
	}
	if err := keepRejected(w, p.ID, new(restate.Tokenizer).Claims(p.Content), t.ID); err != nil {
		return err
	}
	if err := w.Log(graph.ProposalDeleted, p.ID); err != nil {
		return err
	}
	return erase.WithholdSources(w, f, t, p.Content)
}

// reject deletes a proposal, and keeps its fingerprint.
func reject(w graph.Writer, p learn.Proposal, now time.Time) error {
	if p.Source.Turn != "" && p.Action != learn.ActionRemove {
		if err := notes.RecordDerived(w, p.Source.Turn, p.ID); err != nil {
			return err
		}
		if err := notes.WithdrawAll(w, p.Source.Turn, now); err != nil {
			return err
		}
	}
	if err := p.MarkRejected(w); err != nil {
		return err
	}
	return learn.DiscardProposal(w, p.ID)
}
