package learn

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	flashbulbStrength, flashbulbStability = 2, 5
	schemaSimilarity                      = 0.75
	novelFactor, expectedFactor           = 1.3, 0.85
)

// An Emotion is how a memory feels. Only a cognitive profile reads it.
type Emotion struct {
	Valence   float64 `json:"valence" jsonschema:"minimum=-1,maximum=1" jsonschema_description:"From painful to joyful."`
	Intensity float64 `json:"intensity" jsonschema:"minimum=0,maximum=1"`
}

// encode gives a draft the strength and stability that its moment lends it.
func (l *Learner) encode(ctx context.Context, f settings.Frame, d *graph.Draft, given *Emotion) error {
	if !f.Cognitive.On() || !d.Fades() {
		return nil
	}
	working, err := l.index.WorkingMemory(ctx, f, d.Source.Conversation)
	if err != nil {
		return err
	}
	words := terms.Of(d.Content)
	feeling := *cmp.Or(given, emotionOf(words))
	a := graph.Affect{Valence: feeling.Valence, Intensity: feeling.Intensity}
	novel, known, err := l.isNovel(ctx, f, d.Memory)
	arousal := 0.5 + 2*working.Mood.Arousal*(1-working.Mood.Arousal) // halved at either end
	congruence := 1 + 0.3*feeling.Valence*working.Mood.Valence
	factor := arousal * (1 + 0.5*feeling.Intensity) * attention(f.Agents[f.Agent].Traits, *d, words, feeling, novel, working) * congruence
	if f.Cognitive.Has(settings.SchemaEncoding) && known {
		a.Schema = map[bool]float64{true: novelFactor, false: expectedFactor}[novel]
		factor *= a.Schema
	}
	a.Strength, a.Stability = graph.BaseEncoding*factor, factor
	if feeling.Intensity > intense {
		a.Strength, a.Stability = flashbulbStrength*a.Strength, flashbulbStability*a.Stability
	}
	a.Strength, d.Recall.Affect = min(1, a.Strength), &a
	return err
}

// isNovel reports whether a memory is unlike every cluster that there is. That is
// not known without a model.
func (l *Learner) isNovel(ctx context.Context, f settings.Frame, m graph.Memory) (novel, known bool, err error) {
	if l.index.Sense(ctx) == nil || !l.index.EmbedMemories(ctx, f.User) {
		return false, false, nil
	}
	m.ID, m.ValidFrom, m.UpdatedAt = graph.NewID(), m.SaidAt, f.Clock
	near, err := l.index.Neighbours(ctx, f.User, m, "", neighbourCount)
	return !slices.ContainsFunc(near, func(n recall.Neighbour) bool { return n.Meaning >= schemaSimilarity }), true, err
}

// attention is 1 for an average personality. Each trait draws it to what that trait
// cares about, and so does the task in hand.
func attention(t settings.Traits, d graph.Draft, words []string, feeling Emotion, novel bool, working recall.WorkingMemory) float64 {
	sum := 1.0
	weigh := func(trait *float64, present bool) {
		if trait != nil && present {
			sum += 0.6 * (*trait - 0.5)
		}
	}
	says := func(kind string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return feelings()[word] == kind })
	}
	weigh(t.Honesty, says("moral"))
	weigh(t.Emotionality, feeling.Intensity > 0)
	weigh(t.Extraversion, slices.ContainsFunc(d.Names, func(n graph.Name) bool { return n.Type == "person" }))
	weigh(t.Agreeableness, says("kind"))
	weigh(t.Conscientiousness, d.Trace == graph.Procedural || d.Trace == graph.Prospective)
	weigh(t.Openness, novel)
	if slices.ContainsFunc(terms.Asked(working.TaskContext), func(term string) bool { return slices.Contains(words, term) }) {
		sum += 0.2
	}
	return max(0.2, sum)
}

// feelings gives the kind of each word in data/words/feelings.txt, by its term.
var feelings = sync.OnceValue(func() map[string]string {
	kinds, kind := map[string]string{}, ""
	for _, word := range data.Words("feelings") {
		if name, opens := strings.CutSuffix(word, ":"); opens {
			kind = name
		} else {
			kinds[terms.Stem(word)] = kind
		}
	}
	return kinds
})

// emotionOf is a rough guess, for a caller that gives no emotion.
func emotionOf(words []string) *Emotion {
	var e Emotion
	for _, word := range words {
		tone := map[string]float64{"glad": 0.5, "overjoyed": 0.9, "sad": -0.5, "stricken": -0.9}[feelings()[word]]
		e.Valence, e.Intensity = max(-1, min(1, e.Valence+tone)), max(e.Intensity, math.Abs(tone))
	}
	return &e
}

// A Focus changes the parts of a conversation's working memory that it sets.
type Focus struct {
	Conversation string       `json:"id"`
	Mood         *recall.Mood `json:"mood,omitempty"`
	UserContext  *string      `json:"user_context,omitempty" jsonschema:"maxLength=1000"`
	TaskContext  *string      `json:"task_context,omitempty" jsonschema:"maxLength=1000"`
}

// Attend changes a conversation's working memory. That lasts until the conversation,
// or a turn of it, is deleted.
func (l *Learner) Attend(ctx context.Context, f settings.Frame, focus Focus) (recall.WorkingMemory, error) {
	if !f.MemoryEnabled {
		return recall.WorkingMemory{}, settings.ErrMemoryOff
	}
	if err := cmp.Or(graph.Conversation{ID: focus.Conversation}.Validate(), Screen(focus)); err != nil {
		return recall.WorkingMemory{}, err
	}
	return update(ctx, l, f, func(w graph.Writer) (recall.WorkingMemory, error) {
		m, err := recall.ReadWorkingMemory(w, focus.Conversation)
		set(&m.Mood, focus.Mood)
		set(&m.UserContext, focus.UserContext)
		set(&m.TaskContext, focus.TaskContext)
		return m, cmp.Or(err, MayJoin(w, f, focus.Conversation), recall.WorkingMemories.Put(w, graph.Digest(focus.Conversation), m, graph.TurnsOf(focus.Conversation)))
	})
}
