package encoder

import (
	"context"
	"errors"
	"math"
	"slices"
)

// A classifier is the head of a cross-encoder, which turns the vector of [CLS] into
// one score. It is small, so it stays in floats.
type classifier struct {
	pooler, poolerBias, weights, bias []float32
}

//go:norace
func (c *classifier) score(state []float32) float32 {
	sum := c.bias[0]
	for i, pooled := range c.poolerBias {
		for j, w := range c.pooler[i*len(state):][:len(state)] {
			pooled += w * state[j]
		}
		sum += c.weights[i] * float32(math.Tanh(float64(pooled)))
	}
	return sum
}

// Reranks reports whether the model is a cross-encoder.
func (m *Model) Reranks() bool { return m.classifier != nil }

// Score returns how well each passage answers a query, as a logit. It reads at most
// limit tokens of each pair, of which the query may take half.
func (m *Model) Score(ctx context.Context, query string, passages []string, limit int) ([]float32, error) {
	if !m.Reranks() {
		return nil, errors.New("the model is not a cross-encoder")
	}
	limit = min(max(limit, 6), m.config.maxTokens)
	asked := m.tokenizer.encode(query, max(limit/2, 2))
	pairs, scores := make([]sequence, len(passages)), make([]float32, len(passages))
	for i, passage := range passages {
		pairs[i] = sequence{ids: append(m.tokenizer.appendPieces(slices.Clip(asked), passage, limit-1), m.tokenizer.sep), second: len(asked)}
	}
	err := m.run(ctx, pairs, true, func(i int, states matrix) { scores[i] = m.classifier.score(states.row(0)) })
	if err == nil && !finite(scores) {
		err = errDamaged
	}
	return scores, err
}
