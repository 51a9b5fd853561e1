package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Utterance is a turn that is not stored yet.
type Utterance struct {
	Role    graph.Role `json:"role"`
	Content string     `json:"content" jsonschema_description:"At most 1 MiB. Secrets in it are redacted, and text inside <private> tags is left out."`
	Speaker string     `json:"speaker,omitempty"`
	SaidAt  time.Time  `json:"said_at,omitzero" jsonschema_description:"The default is now."`
}

// An Exchange is the next turns of a conversation.
type Exchange struct {
	Conversation string      `json:"id" jsonschema_description:"The conversation, which exists from its first turn."`
	Turns        []Utterance `json:"turns" jsonschema:"minItems=1"`
	Learn        *bool       `json:"learn,omitempty" jsonschema_description:"False only logs the turns: nothing is learned from them, and no context quotes them."`

	// Quotes are the memories that the turns copy. They are stored together, so no
	// follower sees a copy of a private memory before it is marked as one.
	Quotes []string `json:"-"`
	// Quotable lets a context quote the turns though nothing is learned from them.
	Quotable bool `json:"-"`
}

// Observe logs turns, with their secrets redacted, and private text and Hyphel's own
// context blocks taken out. A turn that was only such a block is not logged. If one is invalid
// none is logged. While memory is off it logs nothing, and that is no error.
func (l *Learner) Observe(ctx context.Context, f settings.Frame, e Exchange) ([]graph.Turn, error) {
	if !f.MemoryEnabled {
		return []graph.Turn{}, nil
	}
	turns, err := l.readTurns(f, e)
	if err == nil {
		err = l.withinQuota(ctx, f, 0, len(turns))
	}
	if err != nil {
		return nil, err
	}
	learning := (e.Learn == nil || *e.Learn) && f.StorePolicy != settings.Off
	if learning {
		defer l.agenda.note(f.User, f.Clock)
	}
	for part := range slices.Chunk(turns, graph.MaxPage) {
		stored, err := update(ctx, l, f, func(w graph.Writer) ([]graph.Turn, error) {
			if err := MayJoin(w, f, e.Conversation); err != nil {
				return nil, err
			}
			stored, err := appendTurns(w, f.Agent, part, f.Clock)
			if err == nil && learning {
				err = l.scheduleLearning(w, f, stored)
			}
			for _, t := range stored {
				if err == nil && len(e.Quotes) > 0 {
					err = graph.Quote(w, t.ID, e.Quotes, f.Clock)
				}
			}
			return stored, err
		})
		if err != nil {
			return nil, err
		}
		copy(part, stored)
	}
	return turns, nil
}

// MayJoin keeps an agent out of a conversation of the owner's, where its turns
// would pass for the owner's own.
func MayJoin(r graph.Reader, f settings.Frame, conversation string) error {
	if f.IsOwner() {
		return nil
	}
	c, found, err := graph.Lookup(r.Conversation(conversation))
	if found && c.Agent == "" {
		return forbidden("conversation: that one is the owner's; choose another id")
	}
	return err
}

// readTurns makes turns of an exchange, as they are to be stored.
func (l *Learner) readTurns(f settings.Frame, e Exchange) ([]graph.Turn, error) {
	if err := Screen(f.Scope, graph.Source{Conversation: e.Conversation}); err != nil {
		return nil, err
	}
	turns := []graph.Turn{}
	for i, u := range e.Turns {
		if err := graph.CheckText("content", u.Content, graph.MaxTurnBytes); err != nil {
			return nil, fmt.Errorf("turns[%d].%w", i, err)
		}
		l.private.hear(f.User, e.Conversation, u.Content)
		content := l.private.scrub(f.User, e.Conversation, u.Role, recall.AsLogged(u.Content))
		if content == "" {
			continue
		}
		said, _ := f.Local(u.SaidAt)
		t := graph.Turn{
			ID: graph.NewID(), Conversation: e.Conversation, Role: u.Role, Speaker: secrets.Redact(u.Speaker), Content: content,
			Project: f.Project, SaidAt: said, About: turnAbout(content, said), Quoting: graph.Quotable,
		}
		if u.Role == graph.RoleUser && language.ReadOffRecord(content).This {
			t.Quoting = graph.OffRecord
		} else if e.Learn != nil && !*e.Learn && !e.Quotable {
			t.Quoting = graph.Unquoted
		}
		if err := t.Validate(); err != nil {
			return nil, fmt.Errorf("turns[%d].%w", i, err)
		}
		turns = append(turns, t)
	}
	return turns, nil
}

// ForgetConversation deletes a conversation for good, with the proposals, jobs,
// notes and unconfirmed memories that came from it, and counts its turns.
func (l *Learner) ForgetConversation(ctx context.Context, f settings.Frame, id string) (int, error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return 0, err
	}
	var turns, derived []string
	err := l.store.View(ctx, f.User, func(r graph.Reader) error {
		sourced, err := graph.FromConversation(r, id)
		for _, m := range sourced {
			if len(m.Evidence) > 0 { // even if its turns were pruned
				derived = append(derived, m.ID)
			}
		}
		if _, missing := r.Conversation(id); missing != nil && len(derived) == 0 {
			return missing
		}
		return cmp.Or(err, graph.Each(r.Turns(id, 0), func(t graph.Turn) error {
			turns = append(turns, t.ID)
			return nil
		}))
	})
	if err == nil {
		_, err = l.deleteEach(ctx, f, derived, func(w graph.Writer, id string) error { return graph.Delete(w, id, f.Clock) })
	}
	if err == nil {
		err = l.store.Update(ctx, f.User, func(w graph.Writer) error {
			return cmp.Or(distilled.Delete(w, graph.Digest(id)), graph.Each(jobs.All(w), func(job Job) error {
				if job.Conversation != id {
					return nil
				}
				return jobs.Delete(w, job.ID)
			}))
		})
	}
	if err == nil {
		_, err = l.deleteEach(ctx, f, turns, func(w graph.Writer, id string) error { return graph.ForgetTurn(w, id, f.Clock) })
	}
	if err == nil && len(derived) > 0 {
		_, err = l.tidyFolders(ctx, f)
	}
	return len(turns), err
}

// ForgetTurn deletes one turn for good, with what was derived from it. A note on
// it is written again from its other turns, at the next consolidation.
func (l *Learner) ForgetTurn(ctx context.Context, f settings.Frame, id string) error {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return err
	}
	if err := l.store.Update(ctx, f.User, func(w graph.Writer) error { return forgetTurn(w, id, f.Clock) }); err != nil {
		return err
	}
	_, err := l.tidyFolders(ctx, f)
	return err
}

func forgetTurn(w graph.Writer, id string, now time.Time) error {
	return cmp.Or(unnote(w, id, now), graph.ForgetTurn(w, id, now))
}
