package encoder

import (
	"fmt"
	"os"
)

// readBERT loads the network that c describes. It also returns the checksums of
// the tensors, in the order of reading.
func readBERT(path string, c config) (*bert, []byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	tensors, err := openTensors(file, info.Size())
	if err != nil {
		return nil, nil, err
	}
	w := weightReader{file: tensors}
	b := w.bert(c)
	return b, tensors.checksums, w.err
}

// A weightReader reads the parts of a network by their Hugging Face names. After
// the first failure, which it keeps in err, it returns zero values.
type weightReader struct {
	file    *tensorFile
	staging []float32 // holds one matrix between reading and packing
	err     error
}

func (w *weightReader) bert(c config) *bert {
	root := ""
	if w.file.has("bert.embeddings.word_embeddings.weight") { // saved with a head
		root = "bert."
	}
	b := &bert{
		hidden: c.Hidden, heads: c.Heads,
		words:     w.tensor(nil, root+"embeddings.word_embeddings.weight", c.Vocabulary, c.Hidden),
		positions: w.tensor(nil, root+"embeddings.position_embeddings.weight", c.Positions, c.Hidden),
		segments:  w.tensor(nil, root+"embeddings.token_type_embeddings.weight", c.Segments, c.Hidden),
		norm:      w.layerNorm(root+"embeddings.LayerNorm", c),
	}
	for i := 0; i < c.Layers && w.err == nil; i++ {
		name := fmt.Sprintf("%sencoder.layer.%d.", root, i)
		b.layers = append(b.layers, layer{
			query:         w.linear(name+"attention.self.query", c.Hidden, c.Hidden),
			key:           w.linear(name+"attention.self.key", c.Hidden, c.Hidden),
			value:         w.linear(name+"attention.self.value", c.Hidden, c.Hidden),
			merge:         w.linear(name+"attention.output.dense", c.Hidden, c.Hidden),
			attentionNorm: w.layerNorm(name+"attention.output.LayerNorm", c),
			expand:        w.linear(name+"intermediate.dense", c.Hidden, c.Intermediate),
			reduce:        w.linear(name+"output.dense", c.Intermediate, c.Hidden),
			outputNorm:    w.layerNorm(name+"output.LayerNorm", c),
		})
	}
	if w.err == nil && w.file.has(fmt.Sprintf("%sencoder.layer.%d.output.dense.weight", root, c.Layers)) {
		w.err = fmt.Errorf("it has more layers than the %d in config.json", c.Layers)
	}
	return b
}

func (w *weightReader) linear(name string, in, out int) (l linear) {
	w.staging = w.tensor(w.staging, name+".weight", out, in)
	bias := w.tensor(nil, name+".bias", out)
	if w.err == nil {
		l.packTransposed(matrix{data: w.staging, rows: out, cols: in, stride: in})
		copy(l.bias, bias)
	}
	return l
}

func (w *weightReader) layerNorm(name string, c config) layerNorm {
	gain, bias := name+".weight", name+".bias"
	if w.file.has(name + ".gamma") { // converted from TensorFlow
		gain, bias = name+".gamma", name+".beta"
	}
	return layerNorm{gain: w.tensor(nil, gain, c.Hidden), bias: w.tensor(nil, bias, c.Hidden), epsilon: c.Epsilon}
}

func (w *weightReader) tensor(buffer []float32, name string, shape ...int) (values []float32) {
	if w.err == nil {
		values, w.err = w.file.read(buffer, name, shape...)
	}
	return values
}
