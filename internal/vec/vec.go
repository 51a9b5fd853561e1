// Package vec holds the arithmetic of vector search: unit length, int8
// quantisation, and a set of vectors with exact and rough dot products. Ranking is
// left to others.
package vec

import "math"

// Normalize scales v to unit length, in place. A zero vector stays zero.
func Normalize(v []float32) {
	var sum float64
	for _, x := range v {
		sum += float64(x) * float64(x)
	}
	if sum == 0 {
		return
	}
	inverse := 1 / math.Sqrt(sum)
	for i, x := range v {
		v[i] = float32(float64(x) * inverse)
	}
}

// Quantize fills dst[:len(v)] with values from -127 to 127 such that v[i] is
// within half a scale of scale*dst[i]. A vector that is zero, or that holds a
// NaN or an infinity, becomes zeros with a scale of 0, so it matches nothing.
func Quantize(dst []int8, v []float32) (scale float32) {
	dst = dst[:len(v)]
	var peak float64
	for _, x := range v {
		peak = max(peak, math.Abs(float64(x)))
	}
	if peak == 0 || math.IsNaN(peak) || math.IsInf(peak, 0) {
		clear(dst)
		return 0
	}
	inverse := 127 / peak
	for i, x := range v {
		dst[i] = int8(math.Round(float64(x) * inverse))
	}
	return float32(peak / 127)
}

// dot multiplies a with the first len(a) values of b.
func dot(a, b []int8) int32 {
	var s0, s1, s2, s3 int32
	for len(a) >= 4 && len(b) >= 4 {
		s0 += int32(a[0]) * int32(b[0])
		s1 += int32(a[1]) * int32(b[1])
		s2 += int32(a[2]) * int32(b[2])
		s3 += int32(a[3]) * int32(b[3])
		a, b = a[4:], b[4:]
	}
	for i, x := range a {
		s0 += int32(x) * int32(b[i])
	}
	return s0 + s1 + s2 + s3
}
