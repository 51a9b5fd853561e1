// Package encoder turns texts into vectors with a BERT model, in the process
// and without cgo. It reads a model's folder as Hugging Face publishes it, and
// leaves fetching that folder to package hub.
//
// A text passes through the tokenizer, then the network (bert.go), which gives
// a vector for each token, and then a head, which here pools them into one. All
// heavy arithmetic goes through a kernel that is chosen for the processor.
package encoder

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/vec"
)

// batchTokens is how many tokens of short texts share one pass over the
// weights. More would push their activations out of the processor's cache.
const batchTokens = 128

// A Model embeds texts. It is safe for concurrent use.
type Model struct {
	config      config
	tokenizer   *tokenizer
	network     *bert
	kernel      kernel
	fingerprint string
}

// Load reads the model in dir, which holds config.json, vocab.txt and
// model.safetensors. The error for a damaged or unsupported model names the
// file at fault. No file stays open.
func Load(dir string) (*Model, error) {
	m, err := load(dir)
	if err != nil {
		return nil, fmt.Errorf("load the model in %s: %w", dir, err)
	}
	return m, nil
}

func load(dir string) (*Model, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	vocabulary, err := readVocabulary(filepath.Join(dir, "vocab.txt"), c.Vocabulary)
	if err != nil {
		return nil, fmt.Errorf("vocab.txt: %w", err)
	}
	t, err := newTokenizer(vocabulary, c.text)
	if err != nil {
		return nil, fmt.Errorf("vocab.txt: %w", err)
	}
	network, checksums, err := readBERT(filepath.Join(dir, "model.safetensors"), c)
	if err != nil {
		return nil, fmt.Errorf("model.safetensors: %w", err)
	}

	// Stored vectors are labelled with this, so its recipe must not change.
	id := sha256.New()
	fmt.Fprintln(id, c.Heads, c.firstToken, c.text.lower, c.text.stripAccents, c.text.splitCJK)
	fmt.Fprintln(id, strings.Join(vocabulary, "\n"))
	id.Write(checksums)
	return &Model{c, t, network, kernels()[0], hex.EncodeToString(id.Sum(nil)[:8])}, nil
}

// Fingerprint identifies the weights and the vocabulary in 16 hex digits. It is
// the same on every machine and kernel. Vectors are comparable only if their
// models have the same fingerprint.
func (m *Model) Fingerprint() string { return m.fingerprint }

// Pieces counts the WordPiece tokens of a text, without [CLS] and [SEP] and with
// no upper limit. A word that the vocabulary cannot spell counts as one.
func (m *Model) Pieces(word string) int {
	return len(m.tokenizer.appendPieces(nil, word, len(word)*maxPiecesPerByte))
}

// Embed returns a unit vector for each text, made from as many of its first
// tokens as the model takes. A text's vector does not depend on the others. The
// work runs on the calling goroutine, and stops within one layer when ctx ends.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, 0, len(texts))
	var batch [][]int32
	tokens := 0
	flush := func() error {
		err := m.network.forward(ctx, m.kernel, batch, func(states matrix) {
			vectors = append(vectors, m.pool(states))
		})
		batch, tokens = batch[:0], 0
		return err
	}
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		ids := m.tokenizer.encode(text, m.config.maxTokens)
		if tokens+len(ids) > batchTokens {
			if err := flush(); err != nil {
				return nil, err
			}
		}
		batch, tokens = append(batch, ids), tokens+len(ids)
	}
	if err := flush(); err != nil {
		return nil, err
	}
	for _, v := range vectors {
		if !finite(v) {
			return nil, errors.New("the model gave a vector that is not finite: its weights are damaged")
		}
	}
	return vectors, nil
}

// pool makes one unit vector of a text's token vectors.
func (m *Model) pool(states matrix) []float32 {
	if m.config.firstToken {
		states.rows = 1
	}
	sum := make([]float32, states.cols)
	for i := range states.rows {
		for j, x := range states.row(i) {
			sum[j] += x
		}
	}
	vec.Normalize(sum)
	return sum
}
