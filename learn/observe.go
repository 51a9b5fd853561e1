package learn

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// datedBytes is how much of a turn is read for the time that it is about.
const datedBytes = 8 << 10

// An Utterance is a turn that is not stored yet.
type Utterance struct {
	Role    graph.Role `json:"role"`
	Content string     `json:"content" jsonschema_description:"At most 1 MiB. Secrets in it are redacted."`
	Speaker string     `json:"speaker,omitempty"`
	SaidAt  time.Time  `json:"said_at,omitzero" jsonschema_description:"The default is now."`
}

// An Exchange is the next turns of a conversation.
type Exchange struct {
	Conversation string      `json:"id" jsonschema_description:"The conversation, which exists from its first turn."`
	Turns        []Utterance `json:"turns" jsonschema:"minItems=1"`
	Learn        *bool       `json:"learn,omitempty" jsonschema_description:"False only logs the turns."`
}

// Observe logs turns, with their secrets redacted. If one is invalid none is
// logged. While memory is off it logs nothing, and that is no error.
func (l *Learner) Observe(ctx context.Context, f settings.Frame, e Exchange) ([]graph.Turn, error) {
	if !f.MemoryEnabled {
		return []graph.Turn{}, nil
	}
	if err := Screen(f.Scope, graph.Source{Conversation: e.Conversation}); err != nil {
		return nil, err
	}
	turns := make([]graph.Turn, len(e.Turns))
	for i, u := range e.Turns {
		if err := graph.CheckText("content", u.Content, graph.MaxTurnBytes); err != nil {
			return nil, fmt.Errorf("turns[%d].%w", i, err)
		}
		said, _ := f.Local(u.SaidAt)
		content := entities.Redact(u.Content)
		turns[i] = graph.Turn{
			ID: graph.NewID(), Conversation: e.Conversation, Role: u.Role, Speaker: entities.Redact(u.Speaker), Content: content,
			Project: f.Project, SaidAt: said, About: aboutOf(content[:min(len(content), datedBytes)], said),
		}
		if err := turns[i].Validate(); err != nil {
			return nil, fmt.Errorf("turns[%d].%w", i, err)
		}
	}
	for part := range slices.Chunk(turns, graph.MaxPage) {
		stored, err := update(ctx, l, f, func(w graph.Writer) ([]graph.Turn, error) { return graph.Append(w, f.Agent, part, f.Clock) })
		if err != nil {
			return nil, err
		}
		copy(part, stored)
	}
	return turns, nil
}

// ForgetConversation deletes a conversation's turns for good, and returns how
// many there were.
func (l *Learner) ForgetConversation(ctx context.Context, f settings.Frame, id string) (int, error) {
	var ids []string
	err := l.store.View(ctx, f.User, func(r graph.Reader) error {
		if _, err := r.Conversation(id); err != nil {
			return err
		}
		return graph.Each(r.Turns(id, 0), func(t graph.Turn) error {
			ids = append(ids, t.ID)
			return nil
		})
	})
	if err != nil {
		return 0, err
	}
	return l.deleteEach(ctx, f, ids, graph.DeleteTurn)
}

// ForgetTurn deletes one turn for good.
func (l *Learner) ForgetTurn(ctx context.Context, f settings.Frame, id string) error {
	return l.store.Update(ctx, f.User, func(w graph.Writer) error { return graph.DeleteTurn(w, id) })
}
