package cognition

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/settings"
)

// A WorkingMemory is the state of mind in one conversation. Only a cognitive
// profile reads it.
type WorkingMemory struct {
	Mood        Mood   `json:"mood"`
	UserContext string `json:"user_context" jsonschema_description:"How the user is, or where."`
	TaskContext string `json:"task_context" jsonschema_description:"What is being done."`
}

// A Mood is a feeling, on two axes.
type Mood struct {
	Valence float64 `json:"valence" jsonschema:"minimum=-1,maximum=1" jsonschema_description:"From unhappy to happy. Neutral is 0."`
	Arousal float64 `json:"arousal" jsonschema:"minimum=0,maximum=1" jsonschema_description:"From drowsy to frantic. Neutral is 0.5."`
}

// WorkingMemories are kept by the digest of their conversation.
const WorkingMemories graph.ItemKind[WorkingMemory] = "working-memory"

// ReadWorkingMemory returns a conversation's, or a neutral one.
func ReadWorkingMemory(r graph.Reader, conversation string) (WorkingMemory, error) {
	m, found, err := WorkingMemories.Get(r, graph.Digest(conversation))
	if !found {
		m.Mood.Arousal = 0.5
	}
	return m, err
}

// WorkingMemory is [ReadWorkingMemory] for a caller.
func (pr *Profile) WorkingMemory(ctx context.Context, f settings.Frame, conversation string) (m WorkingMemory, err error) {
	err = pr.store.View(ctx, f.User, func(r graph.Reader) error {
		m, err = ReadWorkingMemory(r, conversation)
		return err
	})
	return m, err
}

// Preamble says what is in the working memory.
func (m *ranker) Preamble() (lines string) {
	if m.Mood != (Mood{Arousal: 0.5}) {
		lines = fmt.Sprintf("Mood: valence %+.1f, arousal %.1f\n", m.Mood.Valence, m.Mood.Arousal)
	}
	if m.UserContext != "" {
		lines += "The user now: " + fence.Line(m.UserContext) + "\n"
	}
	if m.TaskContext != "" {
		lines += "The task: " + fence.Line(m.TaskContext) + "\n"
	}
	return lines
}

// A Focus changes the parts of a conversation's working memory that it sets.
type Focus struct {
	Conversation string  `json:"id"`
	Mood         *Mood   `json:"mood,omitempty"`
	UserContext  *string `json:"user_context,omitempty" jsonschema:"maxLength=1000"`
	TaskContext  *string `json:"task_context,omitempty" jsonschema:"maxLength=1000"`
}

// Attend changes a conversation's working memory. That lasts until the conversation,
// or a turn of it, is deleted.
func (pr *Profile) Attend(ctx context.Context, f settings.Frame, focus Focus) (WorkingMemory, error) {
	if !f.MemoryEnabled {
		return WorkingMemory{}, settings.ErrMemoryOff
	}
	if err := cmp.Or(graph.Conversation{ID: focus.Conversation}.Validate(), screen.Check(focus)); err != nil {
		return WorkingMemory{}, err
	}
	return graph.Update(ctx, pr.store, f.User, func(w graph.Writer) (WorkingMemory, error) {
		m, err := ReadWorkingMemory(w, focus.Conversation)
		m = WorkingMemory{*cmp.Or(focus.Mood, &m.Mood), *cmp.Or(focus.UserContext, &m.UserContext), *cmp.Or(focus.TaskContext, &m.TaskContext)}
		if err != nil {
			return m, err
		}
		if err := audience.MayJoin(w, f, focus.Conversation); err != nil {
			return m, err
		}
		return m, WorkingMemories.Put(w, graph.Digest(focus.Conversation), m, graph.TurnsOf(focus.Conversation))
	})
}
