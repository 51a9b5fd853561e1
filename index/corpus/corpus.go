// Package corpus searches texts of one kind by BM25 and by their vectors. A large corpus is searched
// through a shortlist, which is estimated from the vectors' sign bits. It knows nothing of
// memories or turns, which package index maps to its documents.
package corpus

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

// A Doc numbers a text of a corpus, in the order that they were added.
type Doc int32

// NoDoc stands for no document.
const NoDoc Doc = -1

// A Corpus holds texts of one kind, as postings and vectors. A deleted text is
// only marked, until there are enough of them to build the catalog again.
type Corpus struct {
	Docs     []document
	Dead     Bitmap
	deleted  []Doc // the same, as a list
	Postings map[string]*[]Posting
	Live     int
	Length   int // the terms of all live documents

	Said  []graph.Instant // by document
	Dated []datedDoc

	Vectors    vec.Set
	Missing    int   // how many live documents have no vector
	embedQueue []Doc // those, among others that have since got one

	spareBounds sync.Pool
}

type document struct {
	Digest   uint64 // of the text that is embedded
	Length   int32
	Embedded bool
}

// A datedDoc is or was about a time.
type datedDoc struct {
	Doc   Doc
	About graph.Interval
}

// A Posting is a term's occurrence in one document.
type Posting struct {
	Doc           Doc
	Count, length uint16 // of the term, and of the whole text
}

// ShortDigest is enough of a [graph.Digest] to tell one record's texts apart.
func ShortDigest(digest string) uint64 {
	n, _ := strconv.ParseUint(digest[:min(len(digest), 16)], 16, 64)
	return n
}

// Add indexes a document by its terms, and by the meaning of the text with a digest.
func (c *Corpus) Add(terms []string, digest uint64) Doc {
	if c.Postings == nil {
		c.Postings = map[string]*[]Posting{}
	}
	d := Doc(len(c.Docs))
	for _, term := range terms {
		list := c.Postings[term]
		if list == nil {
			list = new([]Posting)
			c.Postings[strings.Clone(term)] = list
		}
		if n := len(*list); n == 0 || (*list)[n-1].Doc != d {
			*list = append(*list, Posting{d, 1, uint16(min(len(terms), math.MaxUint16))})
		} else if last := &(*list)[n-1]; last.Count < math.MaxUint16 {
			last.Count++
		}
	}
	if d%32 == 0 {
		c.Dead = append(c.Dead, 0)
	}
	c.Docs, c.Said, c.embedQueue = append(c.Docs, document{Digest: digest, Length: int32(len(terms))}), append(c.Said, graph.Never), append(c.embedQueue, d)
	c.Live, c.Missing, c.Length = c.Live+1, c.Missing+1, c.Length+len(terms)
	return d
}

// SetTimes says when a document was said, and adds a time that it is about.
func (c *Corpus) SetTimes(d Doc, said graph.Instant, about graph.Interval) {
	if c.Said[d] = said; !about.Empty() {
		c.Dated = append(c.Dated, datedDoc{d, about})
	}
}

// Remove marks a document as deleted.
func (c *Corpus) Remove(d Doc) {
	if gone := c.Docs[d]; !c.Dead.Has(d) {
		c.Dead.Set(d)
		c.deleted = append(c.deleted, d)
		c.Live, c.Length = c.Live-1, c.Length-int(gone.Length)
		if !gone.Embedded {
			c.oneLessMissing()
		}
	}
}

// NeedsRebuild reports whether deleted documents take up too much of the corpus.
func (c *Corpus) NeedsRebuild() bool { return len(c.Docs)-c.Live > max(1000, c.Live/2) }

// SetVector takes v if it is of the document's text.
func (c *Corpus) SetVector(d Doc, v graph.Vector) {
	if target := &c.Docs[d]; c.lacksVector(d) && target.Digest == ShortDigest(v.Text) {
		c.Vectors.Put(int(d), v.Values)
		target.Embedded = true
		c.oneLessMissing()
	}
}

func (c *Corpus) lacksVector(d Doc) bool { return !c.Docs[d].Embedded && !c.Dead.Has(d) }

func (c *Corpus) oneLessMissing() {
	if c.Missing--; len(c.embedQueue) > 2*c.Missing {
		c.embedQueue = slices.Clone(slices.DeleteFunc(c.embedQueue, func(d Doc) bool { return !c.lacksVector(d) }))
	}
	for len(c.embedQueue) > 0 && !c.lacksVector(c.embedQueue[len(c.embedQueue)-1]) {
		c.embedQueue = c.embedQueue[:len(c.embedQueue)-1]
	}
}

// Unembedded returns up to limit documents that have no vector, newest first.
func (c *Corpus) Unembedded(limit int) (found []Doc) {
	for i := len(c.embedQueue) - 1; i >= 0 && len(found) < limit; i-- {
		if c.lacksVector(c.embedQueue[i]) {
			found = append(found, c.embedQueue[i])
		}
	}
	return found
}

// PostingsOf returns the documents that hold a term, in order, dead ones too.
func (c *Corpus) PostingsOf(term string) []Posting {
	if list := c.Postings[term]; list != nil {
		return *list
	}
	return nil
}

// countLive counts the live documents of a list.
func (c *Corpus) countLive(list []Posting) int {
	n := len(list)
	if 32*len(c.deleted) < len(list) {
		for _, d := range c.deleted {
			if _, held := find(list, d); held {
				n--
			}
		}
		return n
	}
	for _, p := range list {
		n -= int(c.Dead[p.Doc>>5] >> (p.Doc & 31) & 1)
	}
	return n
}

// find returns a document's place in a list, or the place that it would have.
func find(list []Posting, d Doc) (i int, held bool) {
	i = sort.Search(len(list), func(i int) bool { return list[i].Doc >= d })
	return i, i < len(list) && list[i].Doc == d
}

// Containing returns the documents that hold every one of some terms, or nil for no terms.
func (c *Corpus) Containing(terms []string) (all Bitmap) {
	for _, term := range terms {
		some := c.NewBitmap()
		for _, p := range c.PostingsOf(term) {
			some.Set(p.Doc)
		}
		all = all.And(some)
	}
	return all
}

// During returns the documents that were said in a time, or may be about it.
func (c *Corpus) During(when graph.Interval) Bitmap {
	b := c.NewBitmap()
	for d, said := range c.Said {
		if when.Holds(said) {
			b.Set(Doc(d))
		}
	}
	for _, dated := range c.Dated {
		if dated.About.Overlaps(when) {
			b.Set(dated.Doc)
		}
	}
	return b
}
