package encoder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// An adapter is a safetensors file that turns a base model into a tagger or a classifier. Its tensors have the
// base's names:
//
//	X.down, X.up   the linear layer X gains the product up·down
//	X              takes the place of the base's tensor X
//	head.weight    with head.bias, turns a token's vector into a logit for each label
//	pair.*         turn the vectors of two tokens into a logit for each pair label; see pairs.go
//
// In place of a head, it may have a last layer for the base's classifier, with an output for each label.
//
// Its table of token types may have any number of rows. Its metadata lists the labels and the pair labels in JSON.
const (
	tokenTypes     = "embeddings.token_type_embeddings.weight"
	headName       = "head"
	classifierHead = "classifier.out_proj"
)

// LoadAdapted is [Load] with an adapter, which is merged into the weights as they are read. The
// model is then as fast as the base. Its fingerprint is the base's.
func LoadAdapted(dir string, adapter []byte) (*Model, error) {
	file, err := openTensors(bytes.NewReader(adapter), int64(len(adapter)))
	if err != nil {
		return nil, fmt.Errorf("read the adapter: %w", err)
	}
	m, err := load(dir, file)
	if err != nil {
		return nil, fmt.Errorf("adapt the model in %s: %w", dir, err)
	}
	return m, nil
}

func (w *weightReader) labels(key string) (labels []string) {
	if err := json.Unmarshal([]byte(w.adapter.metadata[key]), &labels); err != nil && w.err == nil {
		w.err = fmt.Errorf("the adapter's %s: %w", key, err)
	}
	return labels
}

// tagHead reads what gives each token a logit for each label.
func (w *weightReader) tagHead(hidden, labels int) *linear {
	own := weightReader{file: w.adapter, kernel: w.kernel, err: w.err}
	head := own.linear(hidden, labels, headName)
	w.err = own.err
	return &head
}

// adapted returns the adapter's matrix or vector of a name, or one with no rows if it has none.
func (w *weightReader) adapted(name string, cols int) matrix {
	if w.err != nil || w.adapter == nil || !w.adapter.has(name) {
		return matrix{}
	}
	var values []float32
	if values, w.err = w.adapter.read(name, w.adapter.tensors[name].Shape...); w.err == nil && len(values)%cols != 0 {
		w.err = fmt.Errorf("the adapter's %s does not fit the model", name)
	}
	return matrix{values, len(values) / cols, cols, cols}
}

// update returns what the adapter adds to the weights of a linear layer, or no rows.
func (w *weightReader) update(name string, in, out int) (product matrix) {
	down := w.adapted(name+".down", in)
	if down.rows == 0 {
		return product
	}
	up := w.adapted(name+".up", down.rows)
	if up.rows != out {
		w.err = errors.Join(w.err, fmt.Errorf("the adapter's %s.up does not fit the model", name))
		return product
	}
	product.reshape(out, in)
	w.kernel.matmul(product, padded(up), padded(down))
	return product
}

// padded returns a copy of m with room for whole tiles.
func padded(m matrix) (roomy matrix) {
	roomy.reshape(m.rows, m.cols)
	for i := range m.rows {
		copy(roomy.row(i), m.row(i))
	}
	return roomy
}

// addRows adds to m the rows of more, from first on.
//
//go:norace
func addRows(m, more matrix, first int) {
	for i := range m.rows {
		row := m.row(i)
		for j, x := range more.row(first + i)[:len(row)] {
			row[j] += x
		}
	}
}

// A Token is a piece of a word, and a row of the adapter's table of token types.
type Token struct{ Piece, Type int32 }

// Spell returns the first pieces of a word: at least one, and at most limit.
func (m *Model) Spell(word string, limit int) []int32 {
	if pieces := m.tokenizer.appendPieces(nil, word, limit); len(pieces) > 0 {
		return pieces
	}
	return m.tokenizer.appendPieces(nil, "\U0001F344", 1) // in no vocabulary, so [UNK]
}

// Marks returns the pieces [CLS] and [SEP].
func (m *Model) Marks() (start, end int32) { return m.tokenizer.cls, m.tokenizer.sep }

// Labels names the logits of [Model.Tag] or [Model.Classify]. It is empty unless the model has an adapter.
func (m *Model) Labels() []string { return m.labels }

// Tagged is what the model makes of a token: its logits, and the vector that they come from.
type Tagged struct{ Logits, State []float32 }

// Tag reads each token of each sequence. A sequence has its own marks, and is no
// longer than the model's table of positions.
func (m *Model) Tag(ctx context.Context, sequences [][]Token) ([][]Tagged, error) {
	if m.tagHead == nil {
		return nil, errors.New("the model has no adapter")
	}
	all, tagged := make([]sequence, len(sequences)), make([][]Tagged, len(sequences))
	for i, tokens := range sequences {
		for _, t := range tokens {
			all[i].ids, all[i].types = append(all[i].ids, t.Piece), append(all[i].types, t.Type)
		}
	}
	err := m.run(ctx, all, false, func(i int, states matrix) {
		var input codes
		var out matrix
		m.kernel.quantise(&input, states)
		out.reshape(states.rows, m.tagHead.out)
		m.kernel.product(out, &input, m.tagHead)
		for row := range out.rows {
			tagged[i] = append(tagged[i], Tagged{out.row(row), slices.Clone(states.row(row))})
		}
	})
	if err == nil && slices.ContainsFunc(tagged, func(tokens []Tagged) bool { return !finite(tokens[0].Logits) }) {
		err = errDamaged
	}
	return tagged, err
}
