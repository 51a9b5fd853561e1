package encoder

import (
	"fmt"
	"strings"
)

// A kernel is the network's arithmetic for one kind of processor. Kernels agree
// to within rounding. Each gives a row the same result wherever that row lies.
type kernel struct {
	name string

	// matmul sets dst to l(x). Both matrices have room for whole tiles.
	matmul func(dst, x matrix, l *linear)

	// gelu replaces each value x with x·Φ(x).
	gelu func(x []float32)

	// softmax replaces x with the softmax of scale·x, for a scale above 0.
	softmax func(x []float32, scale float32)

	// addNorm replaces x with the layer norm of x+y.
	addNorm func(x, y []float32, n *layerNorm)
}

// apply shapes dst and sets it to l(x).
func (k *kernel) apply(dst *matrix, x matrix, l *linear) {
	dst.reshape(x.rows, l.out)
	k.matmul(*dst, x, l)
}

// kernels lists those that this processor can run, fastest first.
func kernels() []kernel {
	return append(assemblyKernels(), kernel{"portable", matmulPortable, geluPortable, softmaxPortable, addNormPortable})
}

// Kernels names the kernels that this processor can run, fastest first. Load
// picks the first, and the last is always "portable".
func Kernels() []string {
	var names []string
	for _, k := range kernels() {
		names = append(names, k.name)
	}
	return names
}

// Kernel names the kernel in use: "avx512", "avx2" or "portable".
func (m *Model) Kernel() string { return m.kernel.name }

// WithKernel returns a model that shares m's weights and runs on one of Kernels.
func (m *Model) WithKernel(name string) (*Model, error) {
	for _, k := range kernels() {
		if k.name == name {
			other := *m
			other.kernel = k
			return &other, nil
		}
	}
	return nil, fmt.Errorf("no kernel %q on this processor, which has: %s", name, strings.Join(Kernels(), ", "))
}
