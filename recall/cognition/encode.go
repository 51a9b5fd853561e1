package cognition

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	flashbulbStrength, flashbulbStability = 2, 5
	schemaSimilarity                      = 0.75
	novelFactor, expectedFactor           = 1.3, 0.85
)

// Encode gives a draft the strength and stability that its moment lends it.
func (pr *Profile) Encode(ctx context.Context, f settings.Frame, d *graph.Draft, given *graph.Affect) error {
	if !f.Cognitive.On() || !d.Fades() {
		return nil
	}
	working, err := pr.WorkingMemory(ctx, f, d.Source.Conversation)
	if err != nil {
		return err
	}
	words := terms.Of(d.Content)
	feeling := *cmp.Or(given, emotionOf(words))
	a := feeling
	novel, known, err := pr.isNovel(ctx, f, d.Memory)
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
func (pr *Profile) isNovel(ctx context.Context, f settings.Frame, m graph.Memory) (novel, known bool, err error) {
	if !pr.index.Vectors.HasModel() || !pr.index.Vectors.EmbedMemories(ctx, f.User) {
		return false, false, nil
	}
	m.ID, m.ValidFrom, m.UpdatedAt = graph.NewID(), m.SaidAt, f.Clock
	near, err := pr.index.Neighbours(ctx, f.User, index.Statement{Memory: m})
	return !slices.ContainsFunc(near, func(n index.Neighbour) bool { return !n.Waits && n.Meaning >= schemaSimilarity }), true, err
}

// attention is 1 for an average personality. Each trait draws it to what that trait
// cares about, and so does the task in hand.
func attention(t settings.Traits, d graph.Draft, words []string, feeling graph.Affect, novel bool, working WorkingMemory) float64 {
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
func emotionOf(words []string) *graph.Affect {
	var e graph.Affect
	for _, word := range words {
		tone := map[string]float64{"glad": 0.5, "overjoyed": 0.9, "sad": -0.5, "stricken": -0.9}[feelings()[word]]
		e.Valence, e.Intensity = max(-1, min(1, e.Valence+tone)), max(e.Intensity, math.Abs(tone))
	}
	return &e
}
