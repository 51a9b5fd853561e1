package recall

import (
	"math/bits"
	"slices"

	"github.com/hyphel-memory/hyphel/internal/vec"
)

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

// scan returns the best of every nth block that reach a score, newest first.
func (p *probe) scan(s search, estimator *vec.Estimator, nth, want int, least uint16) []rough {
	last := (len(p.docs) - 1) / vec.BlockRows
	blocks := last/nth + 1
	lists := make([][]rough, partsFor(blocks*vec.BlockRows))
	inParts(len(lists), func(part int) {
		lists[part] = p.scanBlocks(s, estimator, last-blocks*part/len(lists)*nth, max(-1, last-blocks*(part+1)/len(lists)*nth), nth, want, least)
	})
	list := slices.Concat(lists...)
	if len(list) > want {
		list, _ = trim(list, want, least)
	}
	return list
}

// scanBlocks goes down from one block to above another, and raises least as it goes.
func (p *probe) scanBlocks(s search, estimator *vec.Estimator, from, to, nth, want int, least uint16) []rough {
	const ahead = 4 // blocks, which take about as long as fetching one does
	list, admitted := make([]rough, 0, want/4), 0
	admit := func() { // many at once, so that the processor waits for their records together
		list = list[:admitted+len(slices.DeleteFunc(list[admitted:], func(r rough) bool { return int(r.doc) >= len(p.docs) || !s.admit(r.doc) }))]
		admitted = len(list)
	}
	var sums [vec.BlockRows]uint16
	for block, above := from, least; block > to; block -= nth {
		open := ^p.dead[block]
		if s.among != nil {
			open &= s.among[block]
		}
		if open == 0 {
			continue
		}
		sums = [vec.BlockRows]uint16(s.leads[block*vec.BlockRows:])
		for open &= estimator.Add(block, block-ahead*nth, &sums, above); open != 0; {
			row := bits.Len32(open) - 1
			list, open = append(list, rough{doc(block*vec.BlockRows + row), sums[row]}), open&^(1<<row)
		}
		if len(list) < admitted+want {
			continue
		}
		if admit(); admitted >= 2*want {
			list, least = trim(list, want, least)
			above, admitted = least+1, want
		}
	}
	admit()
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
