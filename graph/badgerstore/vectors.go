package badgerstore

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
	"math"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

func vectorOf(digest string, value []byte) (graph.Vector, error) {
	model, raw, ok := bytes.Cut(value, []byte{0})
	if !ok || len(raw)%4 != 0 {
		return graph.Vector{}, errors.New("a stored vector is damaged")
	}
	v := graph.Vector{Text: digest, Model: string(model), Values: make([]float32, len(raw)/4)}
	for i := range v.Values {
		v.Values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return v, nil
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
	value := make([]byte, 0, len(v.Model)+1+4*len(v.Values))
	value = append(append(value, v.Model...), 0)
	for _, x := range v.Values {
		value = binary.LittleEndian.AppendUint32(value, math.Float32bits(x))
	}
	return r.putRaw(vectors+idKey(id)+v.Text, value)
}
