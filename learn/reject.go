package learn

import (
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/settings"
)

// Reject deletes a proposal for good. The same is not proposed again, and the words
// behind it are withheld from then on, wherever they were or will be said.
func (l *Learner) Reject(ctx context.Context, f settings.Frame, id string) error {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return err
	}
	p, err := l.Proposal(ctx, f, id)
	if err != nil {
		return err
	}
	claims, said, err := l.withholdWords(ctx, f, p)
	if err != nil {
		return err
	}
	return l.store.Update(ctx, f.User, func(w graph.Writer) error {
		if _, err := findProposal(w, id); err != nil {
			return err
		}
		if err := keepRejected(w, id, claims, said); err != nil {
			return err
		}
		return reject(w, p, f.Clock)
	})
}

// withholdWords marks the sentences that state a proposal in the turns that are logged,
// so that an export keeps them withheld. It returns the proposal's claims, and a turn that has them.
func (l *Learner) withholdWords(ctx context.Context, f settings.Frame, p Proposal) (claims []restate.Claim, turn string, err error) {
	if !p.statesFact() {
		return nil, "", nil
	}
	var originals audience.Originals
	claims, turn = originals.AddProposal(p.audience()), p.Source.Turn
	plan, err := l.planCopies(ctx, f, &originals, true)
	if err != nil {
		return nil, "", err
	}
	if turn == "" && len(plan.turns) > 0 {
		turn = plan.turns[0].turn
	}
	// Other proposals are the owner's to decide, and the filter withholds the notes.
	return claims, turn, l.carryOutPlan(ctx, f, copyPlan{turns: plan.turns})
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
func rejectAgain(w graph.Writer, f settings.Frame, p Proposal) error {
	t, stored, err := graph.Lookup(w.Turn(p.Source.Turn))
	if !stored || !p.statesFact() {
		return err
	}
	edit := turnEdit{turn: t.ID}
	for _, span := range audience.Sources(t.Content, p.Content) {
		edit.withhold = append(edit.withhold, span.Of(t.Content))
	}
	if err := keepRejected(w, p.ID, new(restate.Tokenizer).Claims(p.Content), t.ID); err != nil {
		return err
	}
	if err := w.Log(graph.ProposalDeleted, p.ID); err != nil {
		return err
	}
	return edit.apply(w, f)
}

// reject deletes a proposal, and keeps its fingerprint.
func reject(w graph.Writer, p Proposal, now time.Time) error {
	fingerprint, err := p.fingerprint(w)
	if err != nil {
		return err
	}
	if p.Source.Turn != "" && p.Action != Remove {
		if err := recordYield(w, p.Source.Turn, p.ID); err != nil {
			return err
		}
		if err := unnote(w, p.Source.Turn, now); err != nil {
			return err
		}
	}
	if err := rejections.Put(w, fingerprint, struct{}{}); err != nil {
		return err
	}
	return discard(w, p.ID)
}

// discard deletes a proposal, and has its text purged.
func discard(w graph.Writer, id string) error {
	if err := graph.DeleteProposal(w, id); err != nil {
		return err
	}
	return w.Scrub()
}
