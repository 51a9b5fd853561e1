package corpus

import (
	"math/bits"
	"slices"

	"github.com/hyphel-memory/hyphel/internal/vec"
)

// sampleEvery is the share of the blocks from which a shortlist's lowest score is guessed.
const sampleEvery = 16

// An estimate is a document with its score by the sketch.
type estimate struct {
	doc   Doc
	score uint16
}

// shortlist returns the documents that score best by the sketch. Most of the work is for
// those that reach the lowest score so far, so that starts from a guess, which about twice
// as many as are wanted should reach.
func (p *Query) shortlist(s Search) []Doc {
	estimator := p.Vectors.Estimator(p.Vector, s.Weight*StepsInOne/(1-p.baseline))
	want, guess := shortlistLength(len(p.Docs), s.Limit), uint16(1)
	if sample := p.scan(s, estimator, sampleEvery, 2*want/sampleEvery, 1); len(sample) == 2*want/sampleEvery {
		guess = slices.MinFunc(sample, func(a, b estimate) int { return int(a.score) - int(b.score) }).score
	}
	list := p.scan(s, estimator, 1, want, guess)
	if len(list) < want && guess > 1 {
		list = p.scan(s, estimator, 1, want, 1)
	}
	docs := make([]Doc, len(list))
	for i, r := range list {
		docs[i] = r.doc
	}
	return docs
}

// scan returns the best of every nth block that reach a score, newest first.
func (p *Query) scan(s Search, estimator *vec.Estimator, nth, want int, least uint16) []estimate {
	last := (len(p.Docs) - 1) / vec.BlockRows
	blocks := last/nth + 1
	lists := make([][]estimate, partsFor(blocks*vec.BlockRows))
	inParallel(len(lists), func(part int) {
		lists[part] = p.scanBlocks(s, estimator, last-blocks*part/len(lists)*nth, max(-1, last-blocks*(part+1)/len(lists)*nth), nth, want, least)
	})
	list := slices.Concat(lists...)
	if len(list) > want {
		list, _ = trim(list, want, least)
	}
	return list
}

// scanBlocks goes down from one block to above another, and raises least as it goes.
func (p *Query) scanBlocks(s Search, estimator *vec.Estimator, from, to, nth, want int, least uint16) []estimate {
	const ahead = 4 // blocks, which take about as long as fetching one does
	list, admitted := make([]estimate, 0, want/4), 0
	admit := func() { // many at once, so that the processor waits for their records together
		list = list[:admitted+len(slices.DeleteFunc(list[admitted:], func(r estimate) bool { return int(r.doc) >= len(p.Docs) || !s.Admit(r.doc) }))]
		admitted = len(list)
	}
	var sums [vec.BlockRows]uint16
	for block, above := from, least; block > to; block -= nth {
		open := ^p.Dead[block]
		if s.Among != nil {
			open &= s.Among[block]
		}
		if open == 0 {
			continue
		}
		sums = [vec.BlockRows]uint16(s.Bounds[block*vec.BlockRows:])
		for open &= estimator.Add(block, block-ahead*nth, &sums, above); open != 0; {
			row := bits.Len32(open) - 1
			list, open = append(list, estimate{Doc(block*vec.BlockRows + row), sums[row]}), open&^(1<<row)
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
func trim(list []estimate, room int, least uint16) ([]estimate, uint16) {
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
