package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomInt8(r *rand.Rand, n int) []int8 {
	v := make([]int8, n)
	for i := range v {
		v[i] = int8(r.Uint32())
	}
	return v
}

func TestEveryKernelMultipliesExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	lowest := slices.Repeat([]int8{-128}, 4096)
	pairs := [][2][]int8{{lowest, lowest}}
	for _, size := range []int{0, 1, 3, 15, 16, 17, 33, 100, 384} {
		pairs = append(pairs, [2][]int8{randomInt8(r, size), randomInt8(r, size)})
	}
	for _, pair := range pairs {
		var want int32
		for i, x := range pair[0] {
			want += int32(x) * int32(pair[1][i])
		}
		if got, portable := dotOne(pair[0], pair[1]), dot(pair[0], pair[1]); got != want || portable != want {
			t.Errorf("%d values: got %d, and %d by the portable path, want %d", len(pair[0]), got, portable, want)
		}
	}
}

func TestQuantizeIsWithinHalfAStep(t *testing.T) {
	v := []float32{0.3, -0.9, 0.001, 0, 0.8999}
	q := make([]int8, len(v))
	scale := Quantize(q, v)
	if q[1] != -127 {
		t.Errorf("the peak became %d, want -127", q[1])
	}
	for i, x := range v {
		if got := scale * float32(q[i]); math.Abs(float64(got-x)) > float64(scale)/2 {
			t.Errorf("%v came back as %v", x, got)
		}
	}
}

func TestUnusableVectorsQuantizeToZero(t *testing.T) {
	for _, v := range [][]float32{{0, 0}, {float32(math.NaN()), 1}, {1, float32(math.Inf(-1))}} {
		q := []int8{5, 5}
		if scale := Quantize(q, v); scale != 0 || q[0] != 0 || q[1] != 0 {
			t.Errorf("%v became %v with scale %v", v, q, scale)
		}
	}
}

func TestNormalize(t *testing.T) {
	for _, c := range []struct{ v, want []float32 }{
		{[]float32{3, -4}, []float32{0.6, -0.8}},
		{[]float32{0, 0}, []float32{0, 0}},
		{[]float32{3e38, 0}, []float32{1, 0}},
		{[]float32{0, 1e-44}, []float32{0, 1}},
	} {
		if Normalize(c.v); !slices.Equal(c.v, c.want) {
			t.Errorf("got %v, want %v", c.v, c.want)
		}
	}
}
