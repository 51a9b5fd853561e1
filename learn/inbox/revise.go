package inbox

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// Withdraw discards the proposals from some turns that have one of some texts, and that nobody
// has asked for or been asked about.
func (rv *Reviewer) Withdraw(ctx context.Context, f settings.Frame, turns, contents []string) error {
	return rv.store.Update(ctx, f.User, func(w graph.Writer) error {
		waiting, err := drawnFrom(w, turns)
		for _, p := range waiting {
			if err == nil && !p.Requested && !p.Asked && slices.Contains(contents, p.Content) {
				err = learn.DiscardProposal(w, p.ID)
			}
		}
		return err
	})
}

// IsPrivate reports whether a sensitive proposal waits that has words of a turn.
func (rv *Reviewer) IsPrivate(ctx context.Context, user, turn string) (bool, error) {
	return graph.View(ctx, rv.store, user, func(r graph.Reader) (bool, error) {
		waiting, err := needing(r, turn)
		return slices.ContainsFunc(waiting, func(p learn.Proposal) bool { return p.Sensitive }), err
	})
}

// needing returns the proposals that have words of a turn.
func needing(r graph.Reader, turn string) (waiting []learn.Proposal, err error) {
	items, err := r.ItemsNeeding(turn)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		if p, found, err := learn.Proposals.Get(r, item.ID); err != nil {
			return nil, err
		} else if found {
			waiting = append(waiting, p)
		}
	}
	return waiting, nil
}

// drawnFrom returns the proposals that were inferred from some turns.
func drawnFrom(r graph.Reader, turns []string) (all []learn.Proposal, err error) {
	for _, turn := range turns {
		waiting, err := needing(r, turn)
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(waiting, func(p learn.Proposal) bool { return p.Source.Turn != turn || p.Reason != "" })...)
	}
	return all, nil
}

// revising prepares a proposal that mends what an earlier turn said. It is to take the place of the
// proposal from that turn, whose id it returns, or if that is a memory by now, to supersede it.
func (rv *Reviewer) revising(ctx context.Context, f settings.Frame, p learn.Proposal) (_ learn.Proposal, replaced string, err error) {
	if p.Revises == "" {
		return p, "", nil
	}
	err = rv.store.View(ctx, f.User, func(r graph.Reader) error {
		waiting, err := drawnFrom(r, p.EarlierTurns)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(waiting, func(old learn.Proposal) bool { return old.Content == p.Revises })
		if at < 0 && len(waiting) == 1 && p.Content != p.Revises && restates(waiting[0].Content, p.Revises) { // as an LLM reworded it
			at = 0
		}
		if at >= 0 {
			old := waiting[at]
			p.Requested, p.Sensitive, p.EarlierTurns = p.Requested || old.Requested, p.Sensitive || old.Sensitive, slices.Concat(old.EarlierTurns, p.EarlierTurns)
			replaced = old.ID
			return nil
		}
		m, stored, err := graph.Repeated(r, graph.Memory{Content: p.Revises, Project: f.Project, SaidAt: p.SaidAt}, f.Clock)
		if stored && slices.Contains(p.EarlierTurns, m.Source.Turn) && p.Content != p.Revises {
			p.Action, p.Target = learn.ActionUpdate, m.ID
		}
		return err
	})
	return p, replaced, err
}

func restates(text, fact string) bool {
	var words restate.Tokenizer
	return restate.Share(words.Claims(fact), words.Read(text, false)) > 0.5
}

// revise discards the proposal that another replaces. If the user has asked to keep the earlier
// turn private, all that was drawn from it becomes sensitive, in whatever words.
func revise(w graph.Writer, f settings.Frame, p learn.Proposal, replaced string) error {
	waiting, err := drawnFrom(w, p.EarlierTurns)
	if p.Revises == "" || err != nil {
		return err
	}
	private := p.Sensitive && p.Content == p.Revises
	for _, old := range waiting {
		if old.ID == replaced {
			err = learn.DiscardProposal(w, old.ID)
		} else if private && !old.Sensitive {
			old.Sensitive = true
			err = old.Update(w)
		}
		if err != nil {
			return err
		}
	}
	if !private {
		return nil
	}
	memories, err := graph.FromConversation(w, p.Source.Conversation)
	for _, m := range memories {
		if err == nil && !m.Sensitive && slices.Contains(p.EarlierTurns, m.Source.Turn) && learn.ApprovalReason(f, m) == "" {
			m.Sensitive = true
			_, err = graph.Edit(w, m, nil, f.Clock)
		}
	}
	return err
}
