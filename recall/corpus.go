package recall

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

// A doc numbers a text of a corpus, in the order that they were added.
type doc int32

const noDoc doc = -1

// A corpus holds texts of one kind, as postings and vectors. A deleted text is
// only marked, until there are enough of them to build the catalog again.
type corpus struct {
	docs     []document
	dead     bitmap
	gone     []doc // the same, as a list
	postings map[string]*[]posting
	live     int
	length   int // the terms of all live documents

	said  []instant // by document
	dated []datedDoc

	vectors  vec.Set
	missing  int   // how many live documents have no vector
	awaiting []doc // those, among others that have since got one

	spareLeads sync.Pool
}

type document struct {
	digest   uint64 // of the text that is embedded
	length   int32
	embedded bool
}

// A datedDoc is or was about a time.
type datedDoc struct {
	doc   doc
	about interval
}

type posting struct {
	doc           doc
	count, length uint16 // of the term, and of the whole text
}

// shortDigest is enough of a [graph.Digest] to tell one record's texts apart.
func shortDigest(digest string) uint64 {
	n, _ := strconv.ParseUint(digest[:min(len(digest), 16)], 16, 64)
	return n
}

// add indexes a document by its terms, and by the meaning of the text with a digest.
func (c *corpus) add(terms []string, digest uint64) doc {
	if c.postings == nil {
		c.postings = map[string]*[]posting{}
	}
	d := doc(len(c.docs))
	for _, term := range terms {
		list := c.postings[term]
		if list == nil {
			list = new([]posting)
			c.postings[strings.Clone(term)] = list
		}
		if n := len(*list); n == 0 || (*list)[n-1].doc != d {
			*list = append(*list, posting{d, 1, uint16(min(len(terms), math.MaxUint16))})
		} else if last := &(*list)[n-1]; last.count < math.MaxUint16 {
			last.count++
		}
	}
	if d%32 == 0 {
		c.dead = append(c.dead, 0)
	}
	c.docs, c.said, c.awaiting = append(c.docs, document{digest: digest, length: int32(len(terms))}), append(c.said, never), append(c.awaiting, d)
	c.live, c.missing, c.length = c.live+1, c.missing+1, c.length+len(terms)
	return d
}

// setTimes says when a document was said, and adds a time that it is about.
func (c *corpus) setTimes(d doc, said instant, about interval) {
	if c.said[d] = said; !about.empty() {
		c.dated = append(c.dated, datedDoc{d, about})
	}
}

func (c *corpus) remove(d doc) {
	if gone := c.docs[d]; !c.dead.has(d) {
		c.dead.set(d)
		c.gone = append(c.gone, d)
		c.live, c.length = c.live-1, c.length-int(gone.length)
		if !gone.embedded {
			c.oneLessMissing()
		}
	}
}

func (c *corpus) wasteful() bool { return len(c.docs)-c.live > max(1000, c.live/2) }

// setVector takes v if it is of the document's text.
func (c *corpus) setVector(d doc, v graph.Vector) {
	if target := &c.docs[d]; c.awaits(d) && target.digest == shortDigest(v.Text) {
		c.vectors.Put(int(d), v.Values)
		target.embedded = true
		c.oneLessMissing()
	}
}

func (c *corpus) awaits(d doc) bool { return !c.docs[d].embedded && !c.dead.has(d) }

func (c *corpus) oneLessMissing() {
	if c.missing--; len(c.awaiting) > 2*c.missing {
		c.awaiting = slices.Clone(slices.DeleteFunc(c.awaiting, func(d doc) bool { return !c.awaits(d) }))
	}
	for len(c.awaiting) > 0 && !c.awaits(c.awaiting[len(c.awaiting)-1]) {
		c.awaiting = c.awaiting[:len(c.awaiting)-1]
	}
}

// unembedded returns up to limit documents that have no vector, newest first.
func (c *corpus) unembedded(limit int) (found []doc) {
	for i := len(c.awaiting) - 1; i >= 0 && len(found) < limit; i-- {
		if c.awaits(c.awaiting[i]) {
			found = append(found, c.awaiting[i])
		}
	}
	return found
}

// postingsOf returns the documents that hold a term, in order, dead ones too.
func (c *corpus) postingsOf(term string) []posting {
	if list := c.postings[term]; list != nil {
		return *list
	}
	return nil
}

// living counts the live documents of a list.
func (c *corpus) living(list []posting) int {
	n := len(list)
	if 32*len(c.gone) < len(list) {
		for _, d := range c.gone {
			if _, held := find(list, d); held {
				n--
			}
		}
		return n
	}
	for _, p := range list {
		n -= int(c.dead[p.doc>>5] >> (p.doc & 31) & 1)
	}
	return n
}

// find returns a document's place in a list, or the place that it would have.
func find(list []posting, d doc) (i int, held bool) {
	i = sort.Search(len(list), func(i int) bool { return list[i].doc >= d })
	return i, i < len(list) && list[i].doc == d
}

// holding returns the documents that hold every one of some terms, or nil for no terms.
func (c *corpus) holding(terms []string) (all bitmap) {
	for _, term := range terms {
		some := c.newBitmap()
		for _, p := range c.postingsOf(term) {
			some.set(p.doc)
		}
		all = all.and(some)
	}
	return all
}

// around returns the documents that were said in a time, or may be about it.
func (c *corpus) around(when interval) bitmap {
	b := c.newBitmap()
	for d, said := range c.said {
		if when.holds(said) {
			b.set(doc(d))
		}
	}
	for _, dated := range c.dated {
		if dated.about.overlaps(when) {
			b.set(dated.doc)
		}
	}
	return b
}
