package encoder

import (
	"fmt"
	"strings"
)

// A kernel is the network's arithmetic for one kind of processor. Kernels agree
// to within rounding. Each gives a row the same result wherever that row lies.
type kernel struct {
	name string

	// product sets dst to l(x). All have room for whole tiles.
	product func(dst matrix, x *codes, l *linear)
	// unsigned says that product takes codes that are 128 higher, as unsigned bytes.
	unsigned bool

	// matmul sets dst to x·w. It may write up to a tile below and to the right of dst.
	matmul func(dst, x, w matrix)

	// span returns the least and the greatest value.
	span func(x []float32) (low, high float32)

	// code sets dst to (x-centre)·factor, rounded half to even.
	code func(dst []int8, x []float32, centre, factor float32, unsigned bool)

	// gelu replaces each value x with x·Φ(x).
	gelu func(x []float32)

	// softmax replaces x with the softmax of scale·x, for a scale above 0.
	softmax func(x []float32, scale float32)

	// addNorm replaces x with the layer norm of x+y.
	addNorm func(x, y []float32, n *layerNorm)
}

// kernels lists those that this processor can run, fastest first.
func kernels() []kernel {
	return append(assemblyKernels(), kernel{
		name: "portable", product: productPortable, matmul: matmulPortable, span: spanPortable, code: codePortable,
		gelu: geluPortable, softmax: softmaxPortable, addNorm: addNormPortable,
	})
}

// rowRoutines is the assembly for rows whose length is a positive multiple of lanes.
type rowRoutines struct {
	span    func(x *float32, n int) (low, high float32)
	code    func(dst *int8, x *float32, n int, centre, factor float32, flip uint32)
	gelu    func(x *float32, n int)
	softmax func(x *float32, n int, scale float32)
	addNorm func(x, y, gain, bias *float32, n int, epsilon float32)
}

// kernel leaves other lengths, which no real model has, to the portable code.
func (r rowRoutines) kernel(name string, product func(matrix, *codes, *linear), unsigned bool, matmul func(dst, x, w matrix)) kernel {
	fits := func(x []float32) bool { return len(x) > 0 && len(x)%lanes == 0 }
	return kernel{
		name: name, product: product, unsigned: unsigned, matmul: matmul,
		span: func(x []float32) (low, high float32) {
			if !fits(x) {
				return spanPortable(x)
			}
			return r.span(&x[0], len(x))
		},
		code: func(dst []int8, x []float32, centre, factor float32, unsigned bool) {
			var flip uint32
			if unsigned {
				flip = 0x80808080
			}
			if fits(x) {
				r.code(&dst[:len(x)][0], &x[0], len(x), centre, factor, flip)
			} else {
				codePortable(dst, x, centre, factor, unsigned)
			}
		},
		gelu: func(x []float32) {
			if fits(x) {
				r.gelu(&x[0], len(x))
			} else {
				geluPortable(x)
			}
		},
		softmax: func(x []float32, scale float32) {
			if fits(x) {
				r.softmax(&x[0], len(x), scale)
			} else {
				softmaxPortable(x, scale)
			}
		},
		addNorm: func(x, y []float32, n *layerNorm) {
			if fits(x) {
				r.addNorm(&x[0], &y[:len(x)][0], &n.gain[:len(x)][0], &n.bias[:len(x)][0], len(x), n.epsilon)
			} else {
				addNormPortable(x, y, n)
			}
		},
	}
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

// Kernel names the kernel in use.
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
