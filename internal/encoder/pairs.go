package encoder

// The shape of a pair head, as in train/reader/network.py.
const pairWidth, farthest = 160, 4

// A PairHead says how two stretches of a tagged text are related. It is small, so it stays in floats.
type PairHead struct {
	labels              []string
	source, target, out affine
	gaps                []float32 // a vector for each distance, and two for a pair with the speaker
}

type affine struct{ weights, bias []float32 }

//go:norace
func (a affine) of(input []float32) []float32 {
	output := make([]float32, len(a.bias))
	for i, sum := range a.bias {
		row := a.weights[i*len(input):][:len(input)]
		var other float32
		for j := 0; j+1 < len(row); j += 2 {
			sum, other = sum+row[j]*input[j], other+row[j+1]*input[j+1]
		}
		output[i] = sum + other
	}
	return output
}

func (w *weightReader) pairHead(hidden int) *PairHead {
	if !w.adapter.has("pair.gaps") {
		return nil
	}
	own := weightReader{file: w.adapter, adapter: w.adapter, err: w.err}
	h := &PairHead{labels: own.labels("pair_labels")}
	own.adapter = nil
	layer := func(name string, in, out int) affine {
		return affine{own.tensor(name+".weight", out, in), own.tensor(name+".bias", out)}
	}
	h.source, h.target = layer("pair.source", hidden, 2*pairWidth), layer("pair.target", hidden, 2*pairWidth)
	h.out, h.gaps = layer("pair.out", 2*pairWidth, len(h.labels)), own.tensor("pair.gaps", 2*farthest+3, pairWidth)
	w.err = own.err
	return h
}

// Pairs returns the pair head of a model that tags, or nil.
func (m *Model) Pairs() *PairHead { return m.pairHead }

// Labels names the logits of [PairHead.Relate].
func (h *PairHead) Labels() []string { return h.labels }

// Relate takes the vector of [CLS], which stands for the speaker, and then those of a text's other ends
// in order. It returns the logits from each to each, which are nil from one to itself.
//
//go:norace
func (h *PairHead) Relate(ends [][]float32) [][][]float32 {
	targets, logits := make([][]float32, len(ends)), make([][][]float32, len(ends))
	for j, end := range ends {
		targets[j] = h.target.of(end)
	}
	features := make([]float32, 2*pairWidth)
	for i, end := range ends {
		source := h.source.of(end)
		logits[i] = make([][]float32, len(ends))
		for j, target := range targets {
			if i == j {
				continue
			}
			for k, gap := range h.gaps[gapOf(i, j)*pairWidth:][:pairWidth] {
				features[k], features[pairWidth+k] = max(0, source[k]+target[k]+gap), source[pairWidth+k]*target[pairWidth+k]
			}
			logits[i][j] = h.out.of(features)
		}
	}
	return logits
}

func gapOf(from, to int) int {
	switch {
	case to == 0:
		return 2*farthest + 2
	case from == 0:
		return 2*farthest + 1
	}
	return farthest + min(max(to-from, -farthest), farthest)
}
