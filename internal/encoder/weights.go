package encoder

import (
	"fmt"
	"os"
)

// readWeights loads the network that the model's config describes. It returns the
// checksums of the tensors, in the order of reading.
func (m *Model) readWeights(path string, adapter *tensorFile) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	tensors, err := openTensors(file, info.Size())
	if err != nil {
		return nil, err
	}
	w := weightReader{file: tensors, adapter: adapter, kernel: &m.kernel}
	if m.network = w.bert(m.config); tensors.has("classifier.weight") { // under an adapter too, since the fingerprint covers it
		w.adapter = nil
		m.classifier = w.classifier("bert.pooler.dense", "classifier", m.config.Hidden, 1)
		w.adapter = adapter
	}
	switch {
	case adapter != nil && adapter.has(classifierHead+".weight"):
		m.labels = w.labels("labels")
		m.classifier = w.classifier("classifier.dense", classifierHead, m.config.Hidden, len(m.labels))
	case adapter != nil:
		m.labels = w.labels("labels")
		m.tagHead = w.tagHead(m.config.Hidden, len(m.labels))
		m.pairHead = w.pairHead(m.config.Hidden)
	}
	return tensors.checksums, w.err
}

// A weightReader reads the parts of a network by their Hugging Face names. After
// the first failure, which it keeps in err, it returns zero values.
type weightReader struct {
	file    *tensorFile
	adapter *tensorFile // or nil
	kernel  *kernel
	err     error
}

func (w *weightReader) bert(c config) *bert {
	root := ""
	if w.file.has(c.Type + ".embeddings.word_embeddings.weight") { // saved with a head
		root = c.Type + "."
	}
	b := &bert{
		hidden: c.Hidden, heads: c.Heads,
		words:     w.table(root+"embeddings.word_embeddings.weight", c.Vocabulary, c.Hidden),
		positions: w.tensor(root+"embeddings.position_embeddings.weight", c.Positions, c.Hidden),
		segments:  w.tensor(root+tokenTypes, c.Segments, c.Hidden),
		norm:      w.layerNorm(root+"embeddings.LayerNorm", c),
	}
	b.positions = b.positions[min(len(b.positions), c.firstPosition()*c.Hidden):]
	for i := 0; i < c.Layers && w.err == nil; i++ {
		name := fmt.Sprintf("%sencoder.layer.%d.", root, i)
		b.layers = append(b.layers, layer{
			project:       w.linear(c.Hidden, c.Hidden, name+"attention.self.query", name+"attention.self.key", name+"attention.self.value"),
			merge:         w.linear(c.Hidden, c.Hidden, name+"attention.output.dense"),
			attentionNorm: w.layerNorm(name+"attention.output.LayerNorm", c),
			expand:        w.linear(c.Hidden, c.Intermediate, name+"intermediate.dense"),
			reduce:        w.linear(c.Intermediate, c.Hidden, name+"output.dense"),
			outputNorm:    w.layerNorm(name+"output.LayerNorm", c),
		})
	}
	if w.err == nil && w.file.has(fmt.Sprintf("%sencoder.layer.%d.output.dense.weight", root, c.Layers)) {
		w.err = fmt.Errorf("it has more layers than the %d in config.json", c.Layers)
	}
	return b
}

// classifier reads a head with some outputs. Its last layer is the adapter's, if that has one.
func (w *weightReader) classifier(pooler, last string, hidden, outputs int) *classifier {
	c := &classifier{pooler: w.tensor(pooler+".weight", hidden, hidden), poolerBias: w.tensor(pooler+".bias", hidden)}
	own := w
	if w.adapter != nil {
		own = &weightReader{file: w.adapter, err: w.err}
	}
	c.weights, c.bias = own.tensor(last+".weight", outputs, hidden), own.tensor(last+".bias", outputs)
	w.err = own.err
	return c
}

// linear reads functions of one input, and joins their outputs side by side.
func (w *weightReader) linear(in, out int, names ...string) (l linear) {
	for n, name := range names {
		column, update := n*out, w.update(name, in, out)
		w.parts(name+".weight", out, in, func(weights matrix) {
			if column == 0 {
				l = newLinear(in, out*len(names))
			}
			if update.rows > 0 {
				addRows(weights, update, column-n*out)
			}
			l.setColumns(w.kernel, column, weights)
			column += weights.rows
		})
		for i, bias := range w.tensor(name+".bias", out) {
			l.columns[(n*out+i)/panelCols].bias[(n*out+i)%panelCols] = bias
		}
	}
	return l
}

func (w *weightReader) table(name string, rows, cols int) (t table) {
	w.parts(name, rows, cols, func(words matrix) {
		if t.codes == nil {
			t = table{make([]int8, rows*cols), make([]float32, 0, rows)}
		}
		for i := range words.rows {
			t.scales = append(t.scales, w.kernel.quantiseWeights(t.codes[len(t.scales)*cols:], words.row(i)))
		}
	})
	return t
}

// parts reads a matrix a few rows at a time, so that it is never all in memory as floats.
func (w *weightReader) parts(name string, rows, cols int, use func(matrix)) {
	if w.err == nil {
		w.err = w.file.readParts(name, []int{rows, cols}, 64*cols, func(values []float32) { use(matrix{values, len(values) / cols, cols, cols}) })
	}
}

func (w *weightReader) layerNorm(name string, c config) layerNorm {
	gain, bias := name+".weight", name+".bias"
	if w.file.has(name + ".gamma") { // converted from TensorFlow
		gain, bias = name+".gamma", name+".beta"
	}
	return layerNorm{gain: w.tensor(gain, c.Hidden), bias: w.tensor(bias, c.Hidden), epsilon: c.Epsilon}
}

func (w *weightReader) tensor(name string, shape ...int) (values []float32) {
	if w.err == nil {
		values, w.err = w.file.read(name, shape...)
	}
	if own := w.adapted(name, shape[len(shape)-1]); own.rows > 0 {
		return own.data
	}
	return values
}
