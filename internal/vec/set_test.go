package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomUnit leans towards a direction, as real embeddings do.
func randomUnit(r *rand.Rand, size int, towards []float32, pull float32) []float32 {
	v := make([]float32, size)
	for i := range v {
		if v[i] = float32(r.NormFloat64() / math.Sqrt(float64(size))); towards != nil {
			v[i] += pull * towards[i]
		}
	}
	Normalize(v)
	return v
}

func TestEveryKernelAddsScoresAsThePortableOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, bytes := range []int{1, 2, 13, 48} {
		signs, tables := make([]byte, BlockRows*bytes), make([]byte, 32*bytes)
		for i := range signs {
			signs[i], tables[i] = byte(r.Uint32()), byte(r.IntN(128))
		}
		var got [BlockRows]uint16
		for i := range got {
			got[i] = uint16(r.IntN(8192))
		}
		want, unadded := got, got
		addScoresPortable(&want, signs, tables, 0)
		for _, least := range []uint16{0, want[3], want[20], 40_000} {
			got, want = unadded, unadded
			if a, b := addScores(&got, signs, tables, &signs[0], least), addScoresPortable(&want, signs, tables, least); a != b || got != want {
				t.Fatalf("%d bytes: got %b and %v, want %b and %v", bytes, a, got, b, want)
			}
		}
	}
}

func TestASetGivesBackItsVectorsAndEstimatesThem(t *testing.T) {
	for _, size := range []int{101, 384} {
		r := rand.New(rand.NewPCG(1, 2))
		centre := randomUnit(r, size, nil, 0)
		query := randomUnit(r, size, centre, 0.5)
		var s Set
		vectors := make([][]float32, SketchFrom+500)
		for _, n := range r.Perm(len(vectors))[1:] { // in any order, and one never
			vectors[n] = randomUnit(r, size, centre, 0.5)
			if n%100 == 0 {
				vectors[n] = randomUnit(r, size, query, 1)
			}
			s.Put(n, Pack(vectors[n]))
		}
		const weight = 1000
		q := NewQuery(query)
		estimator := s.Estimator(q, weight)
		var near, far []uint16
		for n, v := range vectors {
			var exact float32
			for i, x := range v {
				exact += x * query[i]
			}
			if got := s.Dot(q, n); math.Abs(float64(got-exact)) > 0.005 {
				t.Fatalf("vector %d of size %d gives %v, want %v", n, size, got, exact)
			}
			var sums [BlockRows]uint16
			if estimator.Add(n/BlockRows, n/BlockRows+40, &sums, 0); v != nil && n%100 == 0 {
				near = append(near, sums[n%BlockRows])
			} else {
				far = append(far, sums[n%BlockRows])
			}
		}
		slices.Sort(far)
		if gap := int(slices.Min(near)) - int(far[len(far)/2]); gap < 0.25*weight || gap > 0.6*weight {
			t.Errorf("size %d: vectors that are nearer by about 0.5 score at least %d more, at a weight of %d", size, gap, weight)
		}
	}
}
