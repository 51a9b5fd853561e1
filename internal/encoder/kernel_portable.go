package encoder

import (
	"math"
	"slices"
)

// minExponent is the least power of e that softmax and GELU compute. What lies
// below it is too small to count, and would lead to slow subnormal numbers.
const minExponent = -60

// productPortable takes two rows at once, in the halves of one 64-bit number. The
// race detector would slow it tenfold.
//
//go:norace
func productPortable(dst matrix, x *codes, l *linear) {
	for j := 0; j < l.out; j++ {
		c, at := &l.columns[j/panelCols], j%panelCols
		column := l.panels[j/panelCols*panelCols*l.in+at*group:]
		for i := 0; i < x.rows; i += 2 {
			upper, lower := x.data[i*x.stride:][:l.in], x.data[(i+1)*x.stride:][:l.in]
			var both int64
			for d := 0; d < l.in; d += group {
				a, b, w := (*[group]int8)(upper[d:]), (*[group]int8)(lower[d:]), (*[group]int8)(column[d*panelCols:])
				both += (int64(a[0])<<32+int64(b[0]))*int64(w[0]) + (int64(a[1])<<32+int64(b[1]))*int64(w[1]) +
					(int64(a[2])<<32+int64(b[2]))*int64(w[2]) + (int64(a[3])<<32+int64(b[3]))*int64(w[3])
			}
			for n, sum := range [2]int32{int32((both - int64(int32(both))) >> 32), int32(both)} {
				r := x.ranges[i+n]
				dst.data[(i+n)*dst.stride+j] = (float32(sum)*r.scale+r.zero*c.sum[at])*c.scale[at] + c.bias[at]
			}
		}
	}
}

//go:norace
func matmulPortable(dst, x, w matrix) {
	for i := range x.rows {
		sums := dst.row(i)
		clear(sums)
		for d, a := range x.row(i) {
			for j, b := range w.row(d)[:len(sums)] {
				sums[j] += a * b
			}
		}
	}
}

func spanPortable(x []float32) (low, high float32) { return slices.Min(x), slices.Max(x) }

//go:norace
func codePortable(dst []int8, x []float32, centre, factor float32, unsigned bool) {
	for i, v := range x {
		if dst[i] = int8(min(max(math.RoundToEven(float64((v-centre)*factor)), -128), 127)); unsigned {
			dst[i] ^= -128
		}
	}
}

func geluPortable(x []float32) {
	for i, v := range x {
		x[i] = v * float32(0.5+0.5*math.Erf(float64(v)*(1/math.Sqrt2)))
	}
}

func softmaxPortable(x []float32, scale float32) {
	peak := slices.Max(x)
	var sum float32
	for i, v := range x {
		x[i] = float32(math.Exp(float64(max((v-peak)*scale, minExponent))))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}

func addNormPortable(x, y []float32, n *layerNorm) {
	var sum, squares float32
	for i := range x {
		x[i] += y[i]
		sum += x[i]
	}
	mean := sum / float32(len(x))
	for _, v := range x {
		squares += (v - mean) * (v - mean)
	}
	inverse := float32(1 / math.Sqrt(float64(squares/float32(len(x))+n.epsilon)))
	for i, v := range x {
		x[i] = (v-mean)*inverse*n.gain[i] + n.bias[i]
	}
}
