package encoder

import (
	"math"
	"slices"
)

// minExponent is the least power of e that softmax and GELU compute. What lies
// below it is too small to count, and would lead to slow subnormal numbers.
const minExponent = -60

func matmulPortable(dst, x matrix, l *linear) {
	for j := 0; j < l.out; j += panelCols {
		panel := l.panels[j*l.in:][:panelCols*l.in]
		for i := 0; i < x.rows; i += 2 {
			for c := 0; c < panelCols; c += 4 {
				tile2x4(dst.data[i*dst.stride+j+c:], dst.data[(i+1)*dst.stride+j+c:],
					x.row(i), x.row(i+1), panel[c:], l.bias[j+c:])
			}
		}
	}
}

// tile2x4 computes four columns of two rows. Eight sums and their operands are
// as much as the registers of amd64 hold. The race detector would slow it tenfold.
//
//go:norace
func tile2x4(dst0, dst1, x0, x1, panel, bias []float32) {
	a0, a1, a2, a3 := bias[0], bias[1], bias[2], bias[3]
	b0, b1, b2, b3 := a0, a1, a2, a3
	x1 = x1[:len(x0)]
	for k, a := range x0 {
		b, w := x1[k], panel[k*panelCols:k*panelCols+4:k*panelCols+4]
		a0 += a * w[0]
		b0 += b * w[0]
		a1 += a * w[1]
		b1 += b * w[1]
		a2 += a * w[2]
		b2 += b * w[2]
		a3 += a * w[3]
		b3 += b * w[3]
	}
	dst0[0], dst0[1], dst0[2], dst0[3] = a0, a1, a2, a3
	dst1[0], dst1[1], dst1[2], dst1[3] = b0, b1, b2, b3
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
