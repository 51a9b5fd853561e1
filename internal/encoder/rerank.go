package encoder

import (
	"context"
	"errors"
	"math"
	"slices"
)

// A classifier is the head of a cross-encoder, which turns the vector of [CLS] into
// its logits. It is small, so it stays in floats.
type classifier struct {
	pooler, poolerBias, weights, bias []float32
}

//go:norace
func (c *classifier) logits(state []float32) []float32 {
	logits := slices.Clone(c.bias)
	for i, pooled := range c.poolerBias {
		for j, w := range c.pooler[i*len(state):][:len(state)] {
			pooled += w * state[j]
		}
		pooled = float32(math.Tanh(float64(pooled)))
		for label := range logits {
			logits[label] += c.weights[label*len(state)+i] * pooled
		}
	}
	return logits
}

// Reranks reports whether the model is a cross-encoder.
func (m *Model) Reranks() bool { return m.classifier != nil }

// Score returns how well each passage answers a query, as a logit. It reads at most
// limit tokens of each pair, of which the query may take half.
func (m *Model) Score(ctx context.Context, query string, passages []string, limit int) ([]float32, error) {
	pairs, scores := make([][2]string, len(passages)), make([]float32, len(passages))
	for i, passage := range passages {
		pairs[i] = [2]string{query, passage}
	}
	logits, err := m.Classify(ctx, pairs, limit)
	if err != nil {
		return nil, err
	}
	for i := range scores {
		scores[i] = logits[i][0]
	}
	return scores, nil
}

// Classify returns a cross-encoder's logits for each pair of texts. It reads at most limit tokens of
// a pair, of which the first text may take half.
func (m *Model) Classify(ctx context.Context, pairs [][2]string, limit int) ([][]float32, error) {
	if !m.Reranks() {
		return nil, errors.New("the model is not a cross-encoder")
	}
	all, logits := make([]sequence, len(pairs)), make([][]float32, len(pairs))
	for i, pair := range pairs {
		all[i].ids, all[i].second = m.PairPieces(pair, limit)
	}
	err := m.run(ctx, all, true, func(i int, states matrix) { logits[i] = m.classifier.logits(states.row(0)) })
	if err == nil && slices.ContainsFunc(logits, func(row []float32) bool { return !finite(row) }) {
		err = errDamaged
	}
	return logits, err
}

// PairPieces returns the pieces that [Model.Classify] reads, and where those of the second text start.
func (m *Model) PairPieces(pair [2]string, limit int) (ids []int32, second int) {
	limit = min(max(limit, 6), m.config.maxTokens)
	if ids = m.tokenizer.encode(pair[0], max(limit/2, 2)); m.config.Type == roberta {
		ids = append(ids, m.tokenizer.sep)
	}
	return append(m.tokenizer.appendPieces(ids, pair[1], limit-1), m.tokenizer.sep), len(ids)
}
