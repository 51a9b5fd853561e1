package recall

import (
	"iter"
	"math"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

// leads holds, for each document, a bound on its evidence other than meaning, in steps.
type leads []uint16

const (
	stepsInOne = 1024
	mostSteps  = 8 * stepsInOne
)

// steps rounds up, so that any evidence is a lead.
func steps(evidence float32) uint16 { return uint16(min(evidence*stepsInOne+1, mostSteps)) }

func (l leads) add(d doc, steps uint16) { l[d] = min(l[d]+steps, mostSteps) }

// newLeads returns zeros for whole blocks of documents. They are valid until done is called.
func (c *corpus) newLeads() (l leads, done func()) {
	spare, _ := c.spareLeads.Get().(*leads)
	n := (len(c.docs)/vec.BlockRows + 1) * vec.BlockRows
	if spare == nil || cap(*spare) < n {
		spare = new(make(leads, n, n+n/16))
	}
	l = (*spare)[:n]
	clear(l)
	return l, func() { c.spareLeads.Put(spare) }
}

// A bitmap has a bit for each document.
type bitmap []uint32

func (c *corpus) newBitmap() bitmap { return make(bitmap, len(c.docs)/32+1) }
func (b bitmap) set(d doc)          { b[d/32] |= 1 << (d % 32) }
func (b bitmap) has(d doc) bool     { return b[d/32]&(1<<(d%32)) != 0 }

// and returns the documents of both, where nil stands for all. It may change o.
func (b bitmap) and(o bitmap) bitmap {
	for i := range b {
		o[i] &= b[i]
	}
	return o
}

// A search asks for the documents with the most evidence: their meaning at a weight,
// plus their leads.
type search struct {
	leads  leads
	weight float32
	limit  int            // how many are wanted in the end
	among  bitmap         // nil for all
	admit  func(doc) bool // it is asked only in a large corpus, from several goroutines
}

// shortlistLength allows for the error of a sketch. bench speed measures how much of
// the exact top ten it keeps.
func shortlistLength(docs, limit int) int { return 400 + docs/600 + 8*limit }

// shortlists is false for a small corpus, and for a caller who asks for as much as can be.
func (c *corpus) shortlists(limit int) bool {
	return len(c.docs) > vec.SketchFrom && limit < graph.MaxPage
}

// best yields documents with a bound on their evidence, highest first. In a small corpus
// those are all that have any, and in a large one a shortlist.
func (p *probe) best(s search) iter.Seq2[doc, float32] {
	var list []doc
	if p.shortlists(s.limit) && (p.vector == nil || p.vectors.Sketched()) {
		list = p.shortlist(s)
	} else {
		for d, text := range p.docs {
			if !p.dead.has(doc(d)) && (s.leads[d] > 0 || text.embedded && p.vector != nil) && (s.among == nil || s.among.has(doc(d))) {
				list = append(list, doc(d))
			}
		}
	}
	// The bits of a float that is not negative sort as it does.
	heap := make([]uint64, 0, len(list))
	for i, d := range list {
		if p.vector != nil && i+8 < len(list) {
			p.vectors.Prefetch(int(list[i+8]))
		}
		heap = append(heap, uint64(math.Float32bits(s.weight*p.meaning(d)+float32(s.leads[d])/stepsInOne))<<32|uint64(d))
	}
	return func(yield func(doc, float32) bool) {
		for i := len(heap)/2 - 1; i >= 0; i-- {
			sink(heap, i)
		}
		for len(heap) > 0 && yield(doc(uint32(heap[0])), math.Float32frombits(uint32(heap[0]>>32))) {
			heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
			sink(heap, 0)
		}
	}
}

func sink(heap []uint64, i int) {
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
