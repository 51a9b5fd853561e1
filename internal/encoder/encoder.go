// Package encoder turns texts into vectors with a BERT model, in the process
// and without cgo. It reads a model's folder as Hugging Face publishes it, and
// leaves fetching that folder to package hub.
//
// A text passes through the tokenizer, then the network (bert.go), which gives
// a vector for each token, and then a head, which pools them into one, scores a
// pair of texts, or tags each token (adapter.go). The weights are turned into bytes as they are read, and all
// heavy arithmetic goes through a kernel that is chosen for the processor.
package encoder

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/hyphel-memory/hyphel/internal/vec"
)

var errDamaged = errors.New("the model gave a result that is not finite: its weights are damaged")

// A Model embeds texts, or if it is a cross-encoder, scores them. It is safe for concurrent use.
type Model struct {
	config      config
	tokenizer   *tokenizer
	network     *bert
	classifier  *classifier // nil unless it is a cross-encoder
	tagHead     *linear     // nil unless it has an adapter that tags
	pairHead    *PairHead   // likewise
	labels      []string
	kernel      kernel
	fingerprint string
}

// Load reads the model in dir, which holds config.json, model.safetensors, and
// vocab.txt or a Unigram or BPE tokenizer.json. The error for a damaged or unsupported model names the
// file at fault. No file stays open.
func Load(dir string) (*Model, error) {
	m, err := load(dir, nil)
	if err != nil {
		return nil, fmt.Errorf("load the model in %s: %w", dir, err)
	}
	return m, nil
}

func load(dir string, adapter *tensorFile) (*Model, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	m := &Model{config: c, kernel: kernels()[0]}
	var vocabulary string
	if m.tokenizer, vocabulary, err = readTokenizer(dir, c); err != nil {
		return nil, err
	}
	checksums, err := m.readWeights(filepath.Join(dir, "model.safetensors"), adapter)
	if err != nil {
		return nil, fmt.Errorf("model.safetensors: %w", err)
	}

	// Stored vectors are labelled with this, so its recipe must not change.
	id := sha256.New()
	fmt.Fprintln(id, c.Heads, c.firstToken, c.text.lower, c.text.stripAccents, c.text.splitCJK)
	fmt.Fprintln(id, vocabulary)
	id.Write(checksums)
	m.fingerprint = hex.EncodeToString(id.Sum(nil)[:8])
	return m, nil
}

// Fingerprint identifies the weights and the vocabulary in 16 hex digits. It is
// the same on every machine and kernel. Vectors are comparable only if their
// models have the same fingerprint.
func (m *Model) Fingerprint() string { return m.fingerprint }

// Pieces counts the tokens of a text, without [CLS] and [SEP] and with
// no upper limit. A word that the vocabulary cannot spell counts as one.
func (m *Model) Pieces(word string) int {
	return len(m.tokenizer.appendPieces(nil, word, math.MaxInt))
}

// Embed returns a unit vector for each text, made from as many of its first
// tokens as the model takes. A text's vector does not depend on the others. The
// work stops within one layer when ctx ends.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	all, vectors := make([]sequence, len(texts)), make([][]float32, len(texts))
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		all[i].ids = m.tokenizer.encode(text, m.config.maxTokens)
	}
	if err := m.run(ctx, all, m.config.firstToken, func(i int, states matrix) { vectors[i] = pool(states) }); err != nil {
		return nil, err
	}
	for _, v := range vectors {
		if !finite(v) {
			return nil, errDamaged
		}
	}
	return vectors, nil
}

// pool makes one unit vector of a text's token vectors.
//
//go:norace
func pool(states matrix) []float32 {
	sum := make([]float32, states.cols)
	for i := range states.rows {
		for j, x := range states.row(i)[:len(sum)] {
			sum[j] += x
		}
	}
	vec.Normalize(sum)
	return sum
}
