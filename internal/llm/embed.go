package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

const (
	embedBatch    = 32 // the smallest limit that common servers set
	maxEmbedReply = 32 << 20
)

// Embed returns a vector for each text, in order. The vectors are finite, of
// length one and all of one size; any other reply is an error.
func (c Client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, embedBatch) {
		request := map[string]any{"model": c.Model, "input": batch}
		err := c.post(ctx, "embeddings", request, maxEmbedReply, func(r io.Reader) error {
			got, err := c.readVectors(r, len(batch))
			if err != nil {
				return err
			}
			vectors = append(vectors, got...)
			for _, v := range got {
				if len(v) != len(vectors[0]) {
					return fmt.Errorf("the reply mixes vectors of %d and %d dimensions", len(vectors[0]), len(v))
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

func (c Client) readVectors(r io.Reader, want int) ([][]float32, error) {
	var reply struct {
		Error json.RawMessage
		Data  []struct {
			Index     *int
			Embedding []float64
		}
	}
	if err := decode(r, &reply); err != nil {
		return nil, err
	}
	if err := c.reported(reply.Error); err != nil {
		return nil, err
	}
	if len(reply.Data) != want {
		return nil, fmt.Errorf("the reply has %d vectors for %d texts", len(reply.Data), want)
	}
	vectors := make([][]float32, want)
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		if i < 0 || i >= want || vectors[i] != nil {
			return nil, fmt.Errorf("the reply's index %d is repeated or out of range", i)
		}
		var err error
		if vectors[i], err = normalised(item.Embedding); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

func normalised(v []float64) ([]float32, error) {
	var squares float64
	for _, x := range v {
		squares += x * x
	}
	if squares == 0 || math.IsInf(squares, 0) {
		return nil, errors.New("the reply has a vector that is empty, zero or not finite")
	}
	length := math.Sqrt(squares)
	unit := make([]float32, len(v))
	for i, x := range v {
		unit[i] = float32(x / length)
	}
	return unit, nil
}
