// Package answerer is the [language.Answerer]: the default reranker with Hyphel's own adapter and head,
// which train/answerer makes. Finding the statements, and choosing among them, is left to package ask.
package answerer

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

//go:embed answerer.safetensors
var adapter []byte

// The limits, in pieces of words, and how many letters of two words are compared, as in train/answerer/network.py.
const maxWord, maxQuestion, maxPair, compared = 8, 40, 128, 5

// longestAnswer is in words.
const longestAnswer = 20

// An Answerer is a [language.Answerer]. Run loads its model when that is first needed.
type Answerer struct{ *embedder.OnDemand }

// New returns an Answerer whose base model is where the options say.
func New(o hub.Options) Answerer {
	return Answerer{embedder.NewOnDemand(embedder.Options{Model: hub.DefaultReranker, Hub: o, Adapter: adapter})}
}

// Weigh returns a bearing for each pair. It waits for a model that is being read from disk.
func (a Answerer) Weigh(ctx context.Context, pairs ...language.Asking) ([]language.Bearing, error) {
	loaded := a.Await(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	} else if loaded == nil {
		return nil, language.ErrNoModel
	}
	inputs, sequences := make([]input, len(pairs)), make([][]encoder.Token, len(pairs))
	for i, p := range pairs {
		inputs[i] = inputOf(loaded.Adapted, p)
		sequences[i] = inputs[i].tokens
	}
	tagged, err := loaded.Adapted.Tag(ctx, sequences)
	if err != nil {
		return nil, fmt.Errorf("run the answerer's model: %w", err)
	}
	bearings, labels := make([]language.Bearing, len(pairs)), loaded.Adapted.Labels()
	for i, tokens := range tagged {
		verdicts := len(labels) - 2 // the last two are the answer's start and end
		o := tagger.OddsOf(labels[:verdicts], tokens[0].Logits[:verdicts])
		bearings[i] = language.Bearing{
			Answers: o.Of("answers"), Event: o.Of("event"), Yes: o.Of("yes"), No: o.Of("no"), Formerly: o.Of("formerly"), Words: inputs[i].bestWords(tokens, verdicts),
		}
	}
	return bearings, nil
}

// An input is a pair as the model reads it: [CLS] question [SEP] statement [SEP].
type input struct {
	tokens []encoder.Token
	words  []sentence.Span // of the statement, as far as it is read
	starts []int           // the first token of each
}

func keyOf(word string) string {
	letters := []rune(strings.ToLower(word))
	return string(letters[:min(len(letters), compared)])
}

// inputOf gives a token the type 2 in the statement, plus 1 if the other text has its word too.
func inputOf(model *encoder.Model, p language.Asking) (in input) {
	texts := [2]string{p.Question, p.Statement}
	words, keys := [2][]sentence.Span{tagger.Words(texts[0]), tagger.Words(texts[1])}, [2]map[string]bool{{}, {}}
	for side, text := range texts {
		for _, w := range words[side] {
			keys[side][keyOf(w.Of(text))] = true
		}
	}
	start, end := model.Marks()
	in.tokens = []encoder.Token{{Piece: start}}
	for side, limit := range []int{maxQuestion, maxPair} {
		for _, w := range words[side] {
			pieces, typ := model.Spell(w.Of(texts[side]), maxWord), int32(2*side)
			if len(in.tokens)+len(pieces) >= limit {
				break
			}
			if side == 1 {
				in.words, in.starts = append(in.words, w), append(in.starts, len(in.tokens))
			}
			if keys[1-side][keyOf(w.Of(texts[side]))] {
				typ++
			}
			for _, piece := range pieces {
				in.tokens = append(in.tokens, encoder.Token{Piece: piece, Type: typ})
			}
		}
		in.tokens = append(in.tokens, encoder.Token{Piece: end, Type: int32(2 * side)})
	}
	return in
}

// bestWords returns the stretch whose start and end have the highest logits, which are outputs from and from+1.
func (in input) bestWords(tokens []encoder.Tagged, from int) (best sentence.Span) {
	most := float32(math.Inf(-1))
	for i, first := range in.starts {
		for j := i; j < min(i+longestAnswer, len(in.starts)); j++ {
			if score := tokens[first].Logits[from] + tokens[in.starts[j]].Logits[from+1]; score > most {
				best, most = sentence.Span{Start: in.words[i].Start, End: in.words[j].End}, score
			}
		}
	}
	return best
}
