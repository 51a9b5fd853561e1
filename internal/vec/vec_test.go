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

func TestDotsAreExactForAnyShape(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, dim := range []int{0, 1, 3, 15, 16, 17, 33, 100, 384} {
		for _, count := range []int{0, 1, 3, 4, 5, 11, 2055} {
			query, rows := randomInt8(r, dim), randomInt8(r, dim*count)
			want := make([]int32, count+1)
			want[count] = 7 // must stay untouched
			for i, x := range rows {
				want[i/dim] += int32(x) * int32(query[i%dim])
			}
			for name, fn := range map[string]func([]int32, []int8, []int8){"best": Dots, "portable": dotsPortable} {
				got := slices.Repeat([]int32{7}, count+1)
				fn(got[:count], query, rows)
				if !slices.Equal(got, want) {
					t.Errorf("%s: %d rows of %d values give wrong products", name, count, dim)
				}
			}
		}
	}
}

func TestDotsDoNotSaturate(t *testing.T) {
	const dim = 4096
	rows, got := slices.Repeat([]int8{-128}, 4*dim), make([]int32, 4)
	Dots(got, rows[:dim], rows)
	if want := slices.Repeat([]int32{128 * 128 * dim}, 4); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDotsRefuseToReadPastTheRows(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("four results from three rows did not panic")
		}
	}()
	Dots(make([]int32, 4), make([]int8, 16), make([]int8, 48, 64))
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

func BenchmarkDots(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	query, rows, dst := randomInt8(r, 384), randomInt8(r, 384*100_000), make([]int32, 100_000)
	for name, fn := range map[string]func([]int32, []int8, []int8){"best": Dots, "portable": dotsPortable} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(rows)))
			for b.Loop() {
				fn(dst, query, rows)
			}
		})
	}
}
