// Package conversation logs turns. It redacts secrets, leaves out private text, and takes off the
// record what the user asks to. Learning from the turns is left to package extract.
package conversation

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Logger adds turns to conversations. It is safe for concurrent use.
type Logger struct {
	store    graph.Store
	index    *index.Index
	queue    *jobs.Queue
	schedule Schedule
	private  privateWords
}

// A Schedule stores the jobs that learn from new turns, in the transaction that logs them.
type Schedule func(graph.Writer, settings.Frame, []graph.Turn) error

// NewLogger returns a Logger.
func NewLogger(store graph.Store, x *index.Index, queue *jobs.Queue, schedule Schedule) *Logger {
	return &Logger{store: store, index: x, queue: queue, schedule: schedule}
}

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

// Log logs turns, with their secrets redacted, and private text and Hyphel's own
// context blocks taken out. A turn that was only such a block is not logged. If one is invalid
// none is logged. While memory is off it logs nothing, and that is no error.
func (lg *Logger) Log(ctx context.Context, f settings.Frame, e Exchange) ([]graph.Turn, error) {
	if !f.MemoryEnabled {
		return []graph.Turn{}, nil
	}
	turns, err := lg.ReadTurns(f, e)
	if err == nil {
		err = lg.index.CheckQuota(ctx, f, 0, len(turns))
	}
	if err != nil {
		return nil, err
	}
	learning := (e.Learn == nil || *e.Learn) && f.StorePolicy != settings.Off
	if learning {
		defer lg.queue.Wake(f.User, f.Clock)
	}
	for part := range slices.Chunk(turns, graph.MaxPage) {
		stored, err := learn.Update(ctx, lg.store, f, func(w graph.Writer) ([]graph.Turn, error) {
			if err := audience.MayJoin(w, f, e.Conversation); err != nil {
				return nil, err
			}
			stored, err := AppendTurns(w, f.Agent, part, f.Clock)
			if err == nil && learning {
				err = lg.schedule(w, f, stored)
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

// ReadTurns makes turns of an exchange, as they are to be stored.
func (lg *Logger) ReadTurns(f settings.Frame, e Exchange) ([]graph.Turn, error) {
	if err := screen.Check(f.Scope, graph.Source{Conversation: e.Conversation}); err != nil {
		return nil, err
	}
	turns := []graph.Turn{}
	for i, u := range e.Turns {
		if err := graph.CheckText("content", u.Content, graph.MaxTurnBytes); err != nil {
			return nil, fmt.Errorf("turns[%d].%w", i, err)
		}
		lg.private.record(f.User, e.Conversation, u.Content)
		content := lg.private.redact(f.User, e.Conversation, u.Role, screen.Message(u.Content))
		if content == "" {
			continue
		}
		said, _ := f.Local(u.SaidAt)
		t := graph.Turn{
			ID: graph.NewID(), Conversation: e.Conversation, Role: u.Role, Speaker: secrets.Redact(u.Speaker), Content: content,
			Project: f.Project, SaidAt: said, About: TurnAbout(content, said), Quoting: graph.Quotable,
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
