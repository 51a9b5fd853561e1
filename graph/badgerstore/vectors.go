package badgerstore

import (
	"bytes"
	"errors"
	"iter"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

func vectorOf(digest string, value []byte) (graph.Vector, error) {
	model, raw, ok := bytes.Cut(value, []byte{0})
	if !ok {
		return graph.Vector{}, errors.New("a stored vector is damaged")
	}
	return graph.Vector{Text: digest, Model: string(model), Values: bytes.Clone(raw)}, nil
}

func (r *records) Vectors(id string) ([]graph.Vector, error) {
	return graph.Collect(each(r, vectors+idKey(id), "", vectorOf))
}

func (r *records) AllVectors() iter.Seq2[graph.Embedding, error] {
	return each(r, vectors, "", func(rest string, value []byte) (graph.Embedding, error) {
		id, digest, _ := strings.Cut(rest, "\x00")
		v, err := vectorOf(digest, value)
		return graph.Embedding{ID: id, Vector: v}, err
	})
}

func (r *records) PutVector(id string, v graph.Vector) error {
	return r.putRaw(vectors+idKey(id)+v.Text, append([]byte(v.Model+"\x00"), v.Values...))
}
