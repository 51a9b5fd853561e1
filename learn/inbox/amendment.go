package inbox

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/reminder"
	"github.com/hyphel-memory/hyphel/settings"
)

// prepare returns a function that applies an amendment in a transaction and returns the target memory.
func (rv *Reviewer) prepare(ctx context.Context, f settings.Frame, a learn.Amendment, target string) (func(graph.Writer) (graph.Memory, error), error) {
	then := func(w graph.Writer, err error) (graph.Memory, error) {
		if err != nil {
			return graph.Memory{}, err
		}
		return w.Memory(target)
	}
	switch {
	case a.Edit != nil:
		return rv.writer.PrepareEdit(ctx, f, *a.Edit)
	case a.Link != nil:
		return func(w graph.Writer) (graph.Memory, error) {
			_, _, err := graph.Connect(w, a.Link.From, a.Link.Type, a.Link.To, f.Clock)
			if err == nil && a.Link.Type == graph.Supersedes {
				err = confirm(w, a.Link.From, f.Clock)
			}
			return then(w, err)
		}, nil
	case a.Unlink != "":
		return func(w graph.Writer) (graph.Memory, error) { return then(w, graph.Disconnect(w, a.Unlink, f.Clock)) }, nil
	case a.Done:
		return reminder.Completing(f, target), nil
	}
	return reminder.Snoozing(f, target, a.Snooze), nil
}

// confirm makes an agent's memory the owner's word, since it now stands in for
// something that was.
func confirm(w graph.Writer, id string, now time.Time) error {
	m, err := w.Memory(id)
	if err == nil && learn.WrittenByAgent(m) {
		m.Source.Confirmed = true
		m.Confidence = max(m.Confidence, m.Source.Confidence())
		_, err = graph.Edit(w, m, nil, now)
	}
	return err
}

// acceptAmendment carries out what an agent asked for, as the owner.
func (rv *Reviewer) acceptAmendment(ctx context.Context, f settings.Frame, p learn.Proposal, a Acceptance) (graph.Memory, error) {
	change := *p.Change
	if reworded := a.Content != "" && a.Content != p.Content; reworded && p.Action != learn.ActionUpdate {
		return graph.Memory{}, graph.Invalid("content: this proposal stores no text, so accept or reject it as it is")
	} else if reworded {
		change.Edit.Content = &a.Content
	}
	carryOut, err := rv.prepare(ctx, f, change, p.Target)
	if err != nil {
		return graph.Memory{}, err
	}
	return learn.Update(ctx, rv.store, f, func(w graph.Writer) (graph.Memory, error) {
		_, err := learn.FindProposal(w, p.ID)
		var involved []graph.Memory
		for _, id := range p.Dependencies() {
			m, readErr := w.Memory(id)
			involved, err = append(involved, m), cmp.Or(err, readErr)
		}
		if err == nil && learn.TextsDigest(involved) != change.Seen {
			err = errOutdated
		}
		if err != nil {
			return graph.Memory{}, err
		}
		m, err := carryOut(w)
		if err == nil {
			m, err = graph.Edit(w, a.appliedTo(m), nil, f.Clock)
		}
		if err == nil && a.Sensitive {
			err = graph.KeepSensitive(w, m, true, f.Clock)
		}
		if err != nil {
			return m, err
		}
		return m, graph.DeleteProposal(w, p.ID)
	})
}

var errOutdated = graph.Errorf(graph.ErrConflict, "a memory has been reworded since this was proposed; reject the proposal")

func (a Acceptance) appliedTo(m graph.Memory) graph.Memory {
	m.Layer, m.Category, m.Tags = cmp.Or(a.Layer, m.Layer), cmp.Or(a.Category, m.Category), slices.Concat(m.Tags, a.Tags)
	m.Pinned, m.Sensitive = m.Pinned || a.Pinned, m.Sensitive || a.Sensitive
	return m
}
