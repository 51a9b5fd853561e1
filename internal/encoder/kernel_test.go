package encoder

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomValues(r *rand.Rand, n int, spread float64) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(r.NormFloat64() * spread)
	}
	return v
}

// wantClose allows an error of tolerance, or that share of a value above 1.
func wantClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d values, want %d", what, len(got), len(want))
	}
	for i := range want {
		if gap := math.Abs(float64(got[i] - want[i])); math.IsNaN(gap) || gap > tolerance*max(1, math.Abs(float64(want[i]))) {
			t.Fatalf("%s: value %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

// randomMatrix has NaN in its padding, which would show in any result it reached.
func randomMatrix(r *rand.Rand, rows, cols int) (m matrix) {
	m.reshape(rows, cols)
	for i := range m.data {
		m.data[i] = float32(math.NaN())
	}
	for i := range rows {
		copy(m.row(i), randomValues(r, cols, 1))
	}
	return m
}

func TestEveryKernelMultipliesAnyShape(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for rows := 1; rows <= 21; rows++ {
		for _, shape := range [][2]int{{1, 1}, {3, 15}, {7, 16}, {32, 17}, {33, 32}, {65, 33}, {10, 100}, {128, 64}} {
			in, out := shape[0], shape[1]
			x, w := randomMatrix(r, rows, in), randomMatrix(r, in, out)
			var columns matrix
			columns.transpose(w)
			var want, wantBytes []float32
			for i := range rows {
				sums := make([]float32, out)
				for d, a := range x.row(i) {
					for j, b := range w.row(d) {
						sums[j] += a * b
					}
				}
				want = append(want, sums...)
			}
			for _, k := range slices.Backward(kernels()) {
				what, l := fmt.Sprintf("%s, %d×%d×%d", k.name, rows, in, out), newLinear(in, out)
				var got matrix
				got.reshape(rows, out)
				k.matmul(got, x, w)
				wantClose(t, what, values(got), want, 1e-5)

				l.setColumns(&k, 0, columns)
				(&pass{kernel: &k}).apply(&got, x, &l)
				wantClose(t, what+" in bytes", values(got), want, 0.05*math.Sqrt(float64(in)))
				if wantBytes == nil {
					wantBytes = values(got)
				}
				wantClose(t, what+" in bytes, against portable", values(got), wantBytes, 1e-4)
			}
		}
	}
}

func values(m matrix) (all []float32) {
	for i := range m.rows {
		all = append(all, m.row(i)...)
	}
	return all
}

func TestNoKernelOverflowsOnTheLargestCodes(t *testing.T) {
	const in = 1536
	for _, k := range kernels() {
		for _, sign := range []float32{1, -1} {
			x, l := slices.Repeat([]float32{1}, in), newLinear(in, 1)
			l.setColumns(&k, 0, matrix{slices.Repeat([]float32{sign}, in), 1, in, in})
			x[0] = -1
			var got matrix
			(&pass{kernel: &k}).apply(&got, matrix{x, 1, in, in}, &l)
			wantClose(t, k.name, got.row(0), []float32{sign * (in - 2)}, 1e-5)
		}
	}
}

func TestEveryKernelAgreesWithThePortableOneOnRows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 7, 8, 9, 16, 31, 48, 384, 1536} {
		for _, spread := range []float64{0, 0.01, 1, 5, 1000} {
			// Eight values past the end show a kernel that writes too far.
			x, y := randomValues(r, n+8, spread), randomValues(r, n, spread)
			norm := &layerNorm{randomValues(r, n, 1), randomValues(r, n, 1), 1e-12}
			for name, run := range map[string]func(kernel, []float32){
				"gelu":    func(k kernel, x []float32) { k.gelu(x) },
				"softmax": func(k kernel, x []float32) { k.softmax(x, 0.18) },
				"addNorm": func(k kernel, x []float32) { k.addNorm(x, y, norm) },
				"masked softmax": func(k kernel, x []float32) {
					for i := n/2 + 1; i < n; i++ {
						x[i] = float32(math.Inf(-1))
					}
					k.softmax(x, 0.18)
				},
			} {
				all, want := kernels(), slices.Clone(x)
				run(all[len(all)-1], want[:n])
				for _, k := range all {
					got := slices.Clone(x)
					run(k, got[:n])
					wantClose(t, fmt.Sprintf("%s %s of %d values, spread %v", k.name, name, n, spread), got, want, 5e-6)
				}
			}
		}
	}
}
