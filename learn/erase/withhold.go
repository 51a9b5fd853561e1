package erase

import (
	"context"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// WithholdWords marks the sentences that state a proposal in the turns that are logged,
// so that an export keeps them withheld. It returns the proposal's claims, and a turn that has them.
func (er *Eraser) WithholdWords(ctx context.Context, f settings.Frame, p learn.Proposal) (claims []restate.Claim, turn string, err error) {
	if !p.Action.StatesFact() {
		return nil, "", nil
	}
	var originals audience.Originals
	claims, turn = originals.AddProposal(p.ForAudience()), p.Source.Turn
	plan, err := er.planCopies(ctx, f, &originals, true)
	if err != nil {
		return nil, "", err
	}
	if turn == "" && len(plan.turns) > 0 {
		turn = plan.turns[0].turn
	}
	// Other proposals are the owner's to decide, and the filter withholds the notes.
	return claims, turn, er.applyPlan(ctx, f, copyPlan{turns: plan.turns})
}

// WithholdSources marks the sentences of a turn that a text was drawn from as withheld.
func WithholdSources(w graph.Writer, f settings.Frame, t graph.Turn, text string) error {
	edit := turnEdit{turn: t.ID}
	for _, span := range audience.Sources(t.Content, text) {
		edit.withhold = append(edit.withhold, span.Of(t.Content))
	}
	return edit.apply(w, f)
}
