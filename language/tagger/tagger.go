// Package tagger runs the reader's model: the default embedder with Hyphel's own adapter and
// heads, which train/reader makes. It cuts a text into parts, says what each part does, and marks
// the names and the relations. Turning parts into statements is left to package reader.
package tagger

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
)

//go:embed reader.safetensors
var adapter []byte

// A Tagger holds the model once [Tagger.Load] or [Tagger.LoadAfter] has found it. It is safe for
// concurrent use.
type Tagger struct{ *embedder.Embedder }

// New returns a Tagger that looks for its base model where the options say.
func New(o hub.Options) Tagger {
	return Tagger{embedder.New(embedder.Options{Hub: o, Adapter: adapter})}
}

// Tags are what the model finds in a text.
type Tags struct {
	Parts []Part
	Names []Name

	words    []word
	heads    heads
	pairs    *encoder.PairHead
	speakers [][]float32 // the vector of [CLS] in each window
}

// A Name is a proper name. Its type is person, org, place, project, app, pet or thing.
type Name struct {
	sentence.Span
	Type string
	// Odds is the probability of its type, given that it is a name.
	Odds float32
}

// Tag reads some stretches of a text, in order, as one message that follows a turn. It waits for
// a model that is being read from disk, and otherwise returns [language.ErrNoModel] without one.
func (t Tagger) Tag(ctx context.Context, text string, stretches []sentence.Span, before language.Turn) (Tags, error) {
	loaded := t.Await(ctx)
	if loaded == nil {
		if err := ctx.Err(); err != nil {
			return Tags{}, err
		}
		return Tags{}, language.ErrNoModel
	}
	tags := Tags{heads: headsOf(loaded.Adapted.Labels())}
	for _, stretch := range stretches {
		tags.words = appendWords(tags.words, text, stretch)
	}
	if err := tags.score(ctx, loaded.Adapted, before); err != nil {
		return Tags{}, fmt.Errorf("run the reader's model: %w", err)
	}
	tags.Parts, tags.Names = tags.parts(), tags.names()
	return tags, nil
}

// score gives each word the probability of each label.
func (t *Tags) score(ctx context.Context, model *encoder.Model, before language.Turn) error {
	windows := windowsOf(model, t.words, before)
	sequences := make([][]encoder.Token, len(windows))
	for i, w := range windows {
		sequences[i] = w.tokens
	}
	tagged, err := model.Tag(ctx, sequences)
	if err != nil {
		return err
	}
	t.pairs = model.Pairs()
	next := 0
	for i, w := range windows {
		t.speakers = append(t.speakers, tagged[i][0].State)
		for _, at := range w.starts {
			read := &t.words[next]
			read.scores, read.state, read.window = t.heads.probabilities(tagged[i][at].Logits), tagged[i][at].State, i
			next++
		}
	}
	return nil
}
