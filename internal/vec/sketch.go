package vec

import "math"

const (
	// BlockRows is how many vectors are estimated together.
	BlockRows  = 32
	pageBlocks = pageRows / BlockRows
	// SketchFrom is the count at which a set starts a sketch. Below it, comparing with
	// every vector is as quick.
	SketchFrom = 2048
	// The centre is found again each time that the set has grown this many times over.
	recentreEvery = 16
	centreSample  = 4096
)

// A sketch keeps one bit of each value: whether it is above the set's centre. That is
// an eighth of the bytes to read, and estimates a cosine to within about 0.04.
//
// A page's signs are in blocks, last first, which is how they are scanned. A block holds the first 8 values' bits of each of its
// rows, a byte for each, then the next 8, and so on.
type sketch struct {
	centre []float32
	spread float32 // what a sign stands for
	made   int     // the set's count then
}

func (s *Set) signBytes() int { return (s.size + 7) / 8 }

// Sketched reports whether [Set.Estimator] has anything to go by.
func (s *Set) Sketched() bool { return s.sketch.centre != nil }

func (s *Set) keepSketch(p *page, row int) {
	if s.count < max(SketchFrom, recentreEvery*s.sketch.made) {
		if s.Sketched() {
			s.setSigns(p, row)
		}
		return
	}
	s.centre()
	for i := range s.pages {
		for row, scale := range s.pages[i].scales {
			if scale != 0 {
				s.setSigns(&s.pages[i], row)
			}
		}
	}
}

//go:norace
func (s *Set) centre() {
	var sample [][]float32
	centre := make([]float32, s.size)
	for n, seen := 0, 0; n < len(s.pages)*pageRows; n++ {
		codes, scale := s.row(n)
		if scale == 0 {
			continue
		}
		if seen++; (seen-1)%(s.count/centreSample+1) == 0 {
			v := make([]float32, s.size)
			for i, code := range codes {
				v[i] = scale * float32(code)
				centre[i] += v[i]
			}
			sample = append(sample, v)
		}
	}
	for i := range centre {
		centre[i] /= float32(max(len(sample), 1))
	}
	// This spread makes the estimate of a vector against itself right on average.
	var squares, sizes float64
	for _, v := range sample {
		for i, x := range v {
			gap := float64(x - centre[i])
			squares, sizes = squares+gap*gap, sizes+math.Abs(gap)
		}
	}
	s.sketch = sketch{centre, float32(squares / max(sizes, 1e-9)), s.count}
}

func (s *Set) signsOf(p *page, block int) []byte {
	size := BlockRows * s.signBytes()
	return p.signs[(pageBlocks-1-block)*size:][:size]
}

// block returns nil for one that has no signs.
func (s *Set) block(n int) []byte {
	if n < 0 || n/pageBlocks >= len(s.pages) || s.pages[n/pageBlocks].signs == nil {
		return nil
	}
	return s.signsOf(&s.pages[n/pageBlocks], n%pageBlocks)
}

//go:norace
func (s *Set) setSigns(p *page, row int) {
	if p.signs == nil {
		p.signs = make([]byte, pageRows*s.signBytes())
	}
	block := s.signsOf(p, row/BlockRows)[row%BlockRows:]
	codes, scale, centre := p.codes[row*s.size:][:s.size], p.scales[row], s.sketch.centre[:s.size]
	var bits uint32
	for i, code := range codes {
		bits |= math.Float32bits(centre[i]-scale*float32(code)) >> 31 << (i % 8)
		if i%8 == 7 || i == len(codes)-1 {
			block[i/8*BlockRows], bits = byte(bits), 0
		}
	}
}

// An Estimator scores a set's vectors roughly against one query.
type Estimator struct {
	set *Set
	// tables has, for each 4 values, the score of each way that their signs can fall.
	tables []byte
	// Zero is the score of a vector that has nothing to do with the query.
	Zero uint16
}

// Estimator returns one whose scores rise by weight for each 1 of the dot product.
func (s *Set) Estimator(q *Query, weight float32) *Estimator {
	e := &Estimator{set: s}
	if q == nil || !s.Sketched() || len(q.values) != s.size {
		return e
	}
	e.tables = make([]byte, 2*16*s.signBytes())
	most := float32(min(127, math.MaxInt16/(2*s.signBytes()))) // two fit in a byte, and all in half of a score
	for first := 0; first < s.size; first += 4 {
		var sums [16]float32
		for bit, x := range q.values[first:min(first+4, s.size)] {
			gain := 2 * x * s.sketch.spread * weight
			for signs := range 1 << bit {
				sums[signs|1<<bit], sums[signs] = sums[signs]+max(gain, 0), sums[signs]+max(-gain, 0)
			}
		}
		for signs, sum := range sums {
			e.tables[4*first+signs] = byte(min(sum+0.5, most))
		}
		e.Zero += uint16(e.tables[4*first]) + uint16(e.tables[4*first+1<<min(4, s.size-first)-1])
	}
	e.Zero /= 2
	return e
}

// Add adds the scores of one block of vectors to sums, and returns a bit for each that
// then reaches least. A sum must start below 32,768. Meanwhile it fetches a block that
// is wanted soon.
func (e *Estimator) Add(block, soon int, sums *[BlockRows]uint16, least uint16) (reached uint32) {
	if signs := e.set.block(block); e.tables != nil && signs != nil {
		ahead := e.set.block(soon)
		if ahead == nil {
			ahead = signs
		}
		return addScores(sums, signs, e.tables, &ahead[0], least)
	}
	for i := range sums {
		if sums[i] += e.Zero; sums[i] >= least {
			reached |= 1 << i
		}
	}
	return reached
}

//go:norace
func addScoresPortable(sums *[BlockRows]uint16, signs, tables []byte, least uint16) (reached uint32) {
	for ; len(signs) > 0; signs, tables = signs[BlockRows:], tables[32:] {
		pair := (*[32]byte)(tables)
		for i, b := range (*[BlockRows]byte)(signs) {
			sums[i] += uint16(pair[b&15]) + uint16(pair[16+b>>4])
		}
	}
	for i, sum := range sums {
		if sum >= least {
			reached |= 1 << i
		}
	}
	return reached
}
