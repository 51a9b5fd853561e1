// Package judge is the [language.Judge]: an NLI model with Hyphel's own adapter, which
// train/judge makes, run on two statements at once. docs/judge.md has its error rates.
package judge

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

//go:embed judge.safetensors
var adapter []byte

// maxBytes is the length past which a text says too many things for one statement to replace
// it, or to be trusted to replace another.
const maxBytes = 400

// maxPieces is as much of a pair as the model reads.
const maxPieces = 256

// A Judge is a [language.Judge]. Run loads its model when that is first needed.
type Judge struct{ *embedder.OnDemand }

// New returns a Judge whose base model is where the options say. One that has to be fetched is needed at once.
func New(o hub.Options) *Judge {
	j := &Judge{embedder.NewOnDemand(embedder.Options{Model: hub.Judge, Hub: o, Adapter: adapter})}
	j.FetchEarly()
	return j
}

// Compare returns a verdict for each pair. It waits for a model that is being read from disk,
// and otherwise returns [language.ErrNoModel] without one.
func (j *Judge) Compare(ctx context.Context, pairs ...language.Pair) ([]language.Verdict, error) {
	verdicts := make([]language.Verdict, len(pairs))
	var open []language.Pair
	var places []int
	for i, p := range pairs {
		var settled bool
		if verdicts[i], settled = withoutModel(p); !settled {
			open, places = append(open, p), append(places, i)
		}
	}
	if len(open) == 0 {
		return verdicts, nil
	}
	odds, err := j.odds(ctx, open)
	for i, o := range odds {
		verdicts[places[i]] = checked(open[i], verdictOf(o, open[i].Among))
	}
	return verdicts, err
}

func (j *Judge) odds(ctx context.Context, pairs []language.Pair) (odds []tagger.Odds, err error) {
	loaded := j.Await(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	} else if loaded == nil {
		return nil, language.ErrNoModel
	}
	texts := make([][2]string, len(pairs))
	for i, p := range pairs {
		texts[i] = textsOf(p)
	}
	logits, err := loaded.Adapted.Classify(ctx, texts, maxPieces)
	if err != nil {
		return nil, fmt.Errorf("run the judge's model: %w", err)
	}
	for _, row := range logits {
		odds = append(odds, tagger.OddsOf(loaded.Adapted.Labels(), row))
	}
	return odds, nil
}
