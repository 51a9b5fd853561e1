package erase

import (
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/settings"
)

// Conversation deletes a conversation for good, with the proposals, jobs,
// notes and unconfirmed memories that came from it, and counts its turns.
func (er *Eraser) Conversation(ctx context.Context, f settings.Frame, id string) (int, error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return 0, err
	}
	var turns, derived []string
	err := er.store.View(ctx, f.User, func(r graph.Reader) error {
		sourced, err := graph.FromConversation(r, id)
		for _, m := range sourced {
			if len(m.Evidence) > 0 { // even if its turns were pruned
				derived = append(derived, m.ID)
			}
		}
		if _, missing := r.Conversation(id); missing != nil && len(derived) == 0 {
			return missing
		}
		if err != nil {
			return err
		}
		return graph.Each(r.Turns(id, 0), func(t graph.Turn) error {
			turns = append(turns, t.ID)
			return nil
		})
	})
	if err == nil {
		_, err = graph.DeleteEach(ctx, er.store, f.User, derived, func(w graph.Writer, id string) error { return graph.Delete(w, id, f.Clock) })
	}
	if err == nil {
		err = er.store.Update(ctx, f.User, func(w graph.Writer) error {
			if err := notes.Progresses.Delete(w, graph.Digest(id)); err != nil {
				return err
			}
			return graph.Each(jobs.Stored.All(w), func(job jobs.Job) error {
				if job.Conversation != id {
					return nil
				}
				return jobs.Stored.Delete(w, job.ID)
			})
		})
	}
	if err == nil {
		_, err = graph.DeleteEach(ctx, er.store, f.User, turns, func(w graph.Writer, id string) error { return graph.ForgetTurn(w, id, f.Clock) })
	}
	if err == nil && len(derived) > 0 {
		_, err = er.TidyFolders(ctx, f)
	}
	return len(turns), err
}

// Turn deletes one turn for good, with what was derived from it. A note on
// it is written again from its other turns, at the next consolidation.
func (er *Eraser) Turn(ctx context.Context, f settings.Frame, id string) error {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return err
	}
	if err := er.store.Update(ctx, f.User, func(w graph.Writer) error { return forgetTurn(w, id, f.Clock) }); err != nil {
		return err
	}
	_, err := er.TidyFolders(ctx, f)
	return err
}

func forgetTurn(w graph.Writer, id string, now time.Time) error {
	if err := notes.WithdrawAll(w, id, now); err != nil {
		return err
	}
	return graph.ForgetTurn(w, id, now)
}
