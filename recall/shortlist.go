package recall

import (
	"iter"
	"math"
	"math/bits"
	"slices"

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
	admit  func(doc) bool // it is asked only in a large corpus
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

// sampleEvery is the share of the blocks from which a shortlist's lowest score is guessed.
const sampleEvery = 16

// A rough is a document with its score by the sketch.
type rough struct {
	doc   doc
	score uint16
}

// shortlist returns the documents that score best by the sketch. Most of the work is for
// those that reach the lowest score so far, so that starts from a guess, which about twice
// as many as are wanted should reach.
func (p *probe) shortlist(s search) []doc {
	estimator := p.vectors.Estimator(p.vector, s.weight*stepsInOne/(1-p.baseline))
	want, guess := shortlistLength(len(p.docs), s.limit), uint16(1)
	if sample := p.scan(s, estimator, sampleEvery, 2*want/sampleEvery, 1); len(sample) == 2*want/sampleEvery {
		guess = slices.MinFunc(sample, func(a, b rough) int { return int(a.score) - int(b.score) }).score
	}
	list := p.scan(s, estimator, 1, want, guess)
	if len(list) < want && guess > 1 {
		list = p.scan(s, estimator, 1, want, 1)
	}
	docs := make([]doc, len(list))
	for i, r := range list {
		docs[i] = r.doc
	}
	return docs
}

// scan returns the best of every nth block that reach a score, newest first. It raises
// that score as it goes.
func (p *probe) scan(s search, estimator *vec.Estimator, nth, want int, least uint16) []rough {
	list := make([]rough, 0, 3*want+vec.BlockRows)
	var sums [vec.BlockRows]uint16
	for block, above := (len(p.docs)-1)/vec.BlockRows, least; block >= 0; block -= nth {
		open := ^p.dead[block]
		if s.among != nil {
			open &= s.among[block]
		}
		if open == 0 {
			continue
		}
		sums = [vec.BlockRows]uint16(s.leads[block*vec.BlockRows:])
		for open &= estimator.Add(block, &sums, above); open != 0; {
			row := bits.Len32(open) - 1
			if d := doc(block*vec.BlockRows + row); int(d) < len(p.docs) && s.admit(d) {
				list = append(list, rough{d, sums[row]})
			}
			open &^= 1 << row
		}
		if len(list) >= 3*want {
			list, least = trim(list, want, least)
			above = least + 1
		}
	}
	if len(list) > want {
		list, _ = trim(list, want, least)
	}
	return list
}

// trim keeps the best, and of those that tie, the first. It also returns their lowest score.
func trim(list []rough, room int, least uint16) ([]rough, uint16) {
	high := least
	for _, r := range list {
		high = max(high, r.score)
	}
	counts := make([]int32, high-least+1)
	for _, r := range list {
		counts[high-r.score]++
	}
	cut := high
	for ; int(counts[high-cut]) < room; cut-- {
		room -= int(counts[high-cut])
	}
	kept := 0
	for _, r := range list {
		if r.score == cut && room > 0 {
			list[kept], kept, room = r, kept+1, room-1
		} else if list[kept] = r; r.score > cut {
			kept++
		}
	}
	return list[:kept], cut
}
