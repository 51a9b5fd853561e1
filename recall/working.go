package recall

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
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
func (x *Index) WorkingMemory(ctx context.Context, f settings.Frame, conversation string) (m WorkingMemory, err error) {
	err = x.store.View(ctx, f.User, func(r graph.Reader) error {
		m, err = ReadWorkingMemory(r, conversation)
		return err
	})
	return m, err
}
