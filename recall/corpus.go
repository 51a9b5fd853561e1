package recall

import (
	"math"
	"slices"
	"strconv"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

// A doc numbers a text of a corpus, in the order that they were added.
type doc int32

const noDoc doc = -1

// A corpus holds texts of one kind, as postings and vectors. A deleted text is
// only marked, until there are enough of them to build the catalog again.
type corpus struct {
	docs     []document
	postings map[string][]posting
	live     int
	length   int // the terms of all live documents

	vectors []int8 // a row for each document up to the last that has a vector
	missing int    // how many live documents have none
}

type document struct {
	digest   uint64 // of the text that is embedded
	length   int32
	scale    float32
	embedded bool
	dead     bool
}

type posting struct {
	doc   doc
	count int32
}

// shortDigest is enough of a [graph.Digest] to tell one record's texts apart.
func shortDigest(digest string) uint64 {
	n, _ := strconv.ParseUint(digest[:min(len(digest), 16)], 16, 64)
	return n
}

// add indexes a document by its words, and by the meaning of the embedded text.
func (c *corpus) add(words, embedded string) doc {
	if c.postings == nil {
		c.postings = map[string][]posting{}
	}
	d, list := doc(len(c.docs)), terms.Of(words)
	for _, term := range list {
		p := c.postings[term]
		if n := len(p); n > 0 && p[n-1].doc == d {
			p[n-1].count++
		} else {
			c.postings[term] = append(p, posting{d, 1})
		}
	}
	c.docs = append(c.docs, document{digest: shortDigest(graph.Digest(embedded)), length: int32(len(list))})
	c.live, c.missing, c.length = c.live+1, c.missing+1, c.length+len(list)
	return d
}

func (c *corpus) remove(d doc) {
	if gone := &c.docs[d]; !gone.dead {
		gone.dead = true
		c.live, c.length = c.live-1, c.length-int(gone.length)
		if !gone.embedded {
			c.missing--
		}
	}
}

func (c *corpus) wasteful() bool { return len(c.docs)-c.live > max(1000, c.live/2) }

// setVector takes v if it is of the document's text.
func (c *corpus) setVector(d doc, v graph.Vector) {
	target := &c.docs[d]
	if target.embedded || target.digest != shortDigest(v.Text) {
		return
	}
	size := len(v.Values)
	if end := (int(d) + 1) * size; end > len(c.vectors) {
		c.vectors = append(c.vectors, make([]int8, end-len(c.vectors))...)
	}
	target.scale, target.embedded = vec.Quantize(c.vectors[int(d)*size:], v.Values), true
	c.missing--
}

// unembedded returns up to limit documents that have no vector, newest first.
func (c *corpus) unembedded(limit int) []doc {
	var found []doc
	for d := len(c.docs) - 1; d >= 0 && len(found) < min(limit, c.missing); d-- {
		if !c.docs[d].embedded && !c.docs[d].dead {
			found = append(found, doc(d))
		}
	}
	return found
}

// meanings returns how alike each document and a query are, from 0 for
// unrelated texts to 1 for the same. With no query vector all are 0.
func (c *corpus) meanings(query []float32, baseline float32) []float32 {
	scores := make([]float32, len(c.docs))
	if len(query) == 0 {
		return scores
	}
	quantised := make([]int8, len(query))
	scale := vec.Quantize(quantised, query)
	dots := make([]int32, len(c.vectors)/len(query))
	vec.Dots(dots, quantised, c.vectors)
	for d, dot := range dots {
		if !c.docs[d].dead {
			scores[d] = max(0, (float32(dot)*scale*c.docs[d].scale-baseline)/(1-baseline))
		}
	}
	return scores
}

// BM25's constants. Memories and turns are short, and a longer one says more,
// so length counts for less than the usual 0.75.
const (
	saturation   = 0.9
	lengthEffect = 0.3
)

// rarity is BM25's weight for a term that some of all documents hold.
func rarity(some, all int) float32 {
	return float32(math.Log(1 + (float64(all-some)+0.5)/(float64(some)+0.5)))
}

// presence is BM25's weight for a term's count in a text, scaled so that once
// in a text of average length is 1.
func presence(count, length, average float32) float32 {
	return count * (saturation + 1) / (count + saturation*(1-lengthEffect+lengthEffect*length/max(average, 1)))
}

// matches returns the live documents that hold a term, in order.
func (c *corpus) matches(term string) []posting {
	if c.live == len(c.docs) {
		return c.postings[term]
	}
	return slices.DeleteFunc(slices.Clone(c.postings[term]), func(p posting) bool { return c.docs[p.doc].dead })
}

func (c *corpus) presence(p posting) float32 {
	return presence(float32(p.count), float32(c.docs[p.doc].length), float32(c.length)/float32(c.live))
}

// shares returns each term's part of a query's weight. A term that no document
// holds counts as much as the rarest could.
func (c *corpus) shares(query []string) []float32 {
	shares := make([]float32, len(query))
	var sum float32
	for i, term := range query {
		shares[i] = rarity(max(len(c.matches(term)), 1), max(c.live, 1))
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= sum
	}
	return shares
}

// keywords returns each document's BM25 score, scaled so that a text of average
// length that holds every term once has 1.
func (c *corpus) keywords(query []string) []float32 {
	scores := make([]float32, len(c.docs))
	for i, share := range c.shares(query) {
		for _, p := range c.matches(query[i]) {
			scores[p.doc] += share * c.presence(p)
		}
	}
	return scores
}
