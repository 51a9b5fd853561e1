package vec

import (
	"encoding/binary"
	"math"
	"unsafe"
)

const (
	// pageRows keeps a large set from ever being copied to grow.
	pageRows   = 1024
	scaleBytes = 4
)

// Pack returns the form in which a vector is stored: a little-endian float32, which
// is the scale, and then a signed byte for each value.
func Pack(v []float32) []byte {
	packed := make([]byte, scaleBytes+len(v))
	binary.LittleEndian.PutUint32(packed, math.Float32bits(Quantize(signed(packed[scaleBytes:]), v)))
	return packed
}

// Size counts the values of a packed vector.
func Size(packed []byte) int { return len(packed) - scaleBytes }

// Unpack reverses Pack, to within its rounding.
func Unpack(packed []byte) []float32 {
	v, scale := make([]float32, Size(packed)), scaleOf(packed)
	for i, code := range signed(packed[scaleBytes:]) {
		v[i] = scale * float32(code)
	}
	return v
}

func scaleOf(packed []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(packed)) }

func signed(b []byte) []int8 {
	return unsafe.Slice((*int8)(unsafe.Pointer(unsafe.SliceData(b))), len(b))
}

// A Set holds numbered vectors of one size. A number that was never put is a zero vector.
type Set struct {
	size, count int
	pages       []page
	sketch      sketch
}

type page struct {
	codes  []int8
	scales []float32
	signs  []byte // see sketch
}

// Put stores a packed vector.
func (s *Set) Put(n int, packed []byte) {
	s.size = Size(packed)
	for len(s.pages) <= n/pageRows {
		s.pages = append(s.pages, page{})
	}
	p, row := &s.pages[n/pageRows], n%pageRows
	if rows := pageRows; row >= len(p.scales) {
		if n < pageRows { // most sets stay small
			rows = min(pageRows, row+row/4+8)
		}
		p.codes, p.scales = grown(p.codes, rows*s.size), grown(p.scales, rows)
	}
	copy(p.codes[row*s.size:], signed(packed[scaleBytes:]))
	p.scales[row] = scaleOf(packed)
	s.count++
	s.keepSketch(p, row)
}

func grown[T any](old []T, n int) []T {
	larger := make([]T, n)
	copy(larger, old)
	return larger
}

func (s *Set) row(n int) (codes []int8, scale float32) {
	if n/pageRows >= len(s.pages) || n%pageRows >= len(s.pages[n/pageRows].scales) {
		return nil, 0
	}
	p := &s.pages[n/pageRows]
	return p.codes[n%pageRows*s.size:][:s.size], p.scales[n%pageRows]
}

// Bytes is the memory that the set takes.
func (s *Set) Bytes() (n int) {
	for _, p := range s.pages {
		n += len(p.codes) + scaleBytes*len(p.scales) + len(p.signs)
	}
	return n
}

// Between is the dot product of two of the set's vectors.
func (s *Set) Between(a, b int) float32 { return s.Across(a, s, b) }

// Across is the dot product of one of the set's vectors and one of another set's.
func (s *Set) Across(a int, other *Set, b int) float32 {
	codes, scale := s.row(a)
	return other.Dot(&Query{codes: codes, scale: scale}, b)
}

// A Query is a vector that is ready to be compared with those of a set.
type Query struct {
	values []float32
	codes  []int8
	scale  float32
}

// NewQuery keeps v.
func NewQuery(v []float32) *Query {
	q := &Query{values: v, codes: make([]int8, len(v))}
	q.scale = Quantize(q.codes, v)
	return q
}

// Dot is the dot product of a query and one vector.
func (s *Set) Dot(q *Query, n int) float32 {
	codes, scale := s.row(n)
	if scale == 0 || len(q.codes) != len(codes) {
		return 0
	}
	return float32(dotOne(q.codes, codes)) * scale * q.scale
}

// Prefetch asks the processor for a vector that Dot will soon need.
func (s *Set) Prefetch(n int) {
	if codes, _ := s.row(n); len(codes) > 0 {
		prefetch(&codes[0], len(codes))
	}
}
