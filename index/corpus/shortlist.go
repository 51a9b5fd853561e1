package corpus

import (
	"iter"
	"math"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

// Bounds holds, for each document, a bound on its evidence other than meaning, in steps.
type Bounds []uint16

const (
	// StepsInOne is how many steps of a bound make a score of 1.
	StepsInOne = 1024
	mostSteps  = 8 * StepsInOne
)

// Quantize returns a score in steps. It rounds up, so that any evidence gives a bound above 0.
func Quantize(evidence float32) uint16 { return uint16(min(evidence*StepsInOne+1, mostSteps)) }

// Add raises a document's bound.
func (l Bounds) Add(d Doc, steps uint16) { l[d] = min(l[d]+steps, mostSteps) }

// NewBounds returns zeros for whole blocks of documents. They are valid until done is called.
func (c *Corpus) NewBounds() (l Bounds, done func()) {
	spare, _ := c.spareBounds.Get().(*Bounds)
	n := (len(c.Docs)/vec.BlockRows + 1) * vec.BlockRows
	if spare == nil || cap(*spare) < n {
		spare = new(make(Bounds, n, n+n/16))
	}
	l = (*spare)[:n]
	clear(l)
	return l, func() { c.spareBounds.Put(spare) }
}

// A Bitmap has a bit for each document.
type Bitmap []uint32

// NewBitmap returns an empty bitmap with room for every document.
func (c *Corpus) NewBitmap() Bitmap { return make(Bitmap, len(c.Docs)/32+1) }

// Set adds a document.
func (b Bitmap) Set(d Doc) { b[d/32] |= 1 << (d % 32) }

// Has reports whether a document is set.
func (b Bitmap) Has(d Doc) bool { return b[d/32]&(1<<(d%32)) != 0 }

// And returns the documents of both, where nil stands for all. It may change o.
func (b Bitmap) And(o Bitmap) Bitmap {
	for i := range b {
		o[i] &= b[i]
	}
	return o
}

// A Search asks for the documents with the most evidence: their meaning at a weight,
// plus their bounds.
type Search struct {
	Bounds Bounds
	Weight float32
	Limit  int            // how many are wanted in the end
	Among  Bitmap         // nil for all
	Admit  func(Doc) bool // it is asked only in a large corpus, from several goroutines
}

// shortlistLength allows for the error of a sketch. bench speed measures how much of
// the exact top ten it keeps.
func shortlistLength(docs, limit int) int { return 400 + docs/600 + 8*limit }

// UsesShortlist is false for a small corpus, and for a caller who asks for as much as can be.
func (c *Corpus) UsesShortlist(limit int) bool {
	return len(c.Docs) > vec.SketchFrom && limit < graph.MaxPage
}

// Best yields documents with a bound on their evidence, highest first. In a small corpus
// those are all that have any, and in a large one a shortlist.
func (p *Query) Best(s Search) iter.Seq2[Doc, float32] {
	var list []Doc
	if p.UsesShortlist(s.Limit) && (p.Vector == nil || p.Vectors.Sketched()) {
		list = p.shortlist(s)
	} else {
		for d, text := range p.Docs {
			if !p.Dead.Has(Doc(d)) && (s.Bounds[d] > 0 || text.Embedded && p.Vector != nil) && (s.Among == nil || s.Among.Has(Doc(d))) {
				list = append(list, Doc(d))
			}
		}
	}
	// The bits of a float that is not negative sort as it does.
	heap := make([]uint64, 0, len(list))
	for i, d := range list {
		if p.Vector != nil && i+8 < len(list) {
			p.Vectors.Prefetch(int(list[i+8]))
		}
		heap = append(heap, uint64(math.Float32bits(s.Weight*p.Similarity(d)+float32(s.Bounds[d])/StepsInOne))<<32|uint64(d))
	}
	return func(yield func(Doc, float32) bool) {
		for i := len(heap)/2 - 1; i >= 0; i-- {
			siftDown(heap, i)
		}
		for len(heap) > 0 && yield(Doc(uint32(heap[0])), math.Float32frombits(uint32(heap[0]>>32))) {
			heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
			siftDown(heap, 0)
		}
	}
}

func siftDown(heap []uint64, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1] > heap[child] {
			child++
		}
		if heap[i] >= heap[child] {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
