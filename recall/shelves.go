package recall

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hyphel-memory/hyphel/graph"
)

// DefaultCap is how much memory the catalogs may take, unless an index is told otherwise.
const DefaultCap = 1 << 30

// A shelf holds one user's catalog.
type shelf struct {
	mu        sync.RWMutex
	catalog   *catalog      // nil until it is first needed
	embedding chan struct{} // held by whoever is embedding this user's texts

	importing atomic.Int64 // when the queue of those was last long, in Unix nanoseconds

	used  atomic.Int64 // the index's count of reads, at its last
	bytes int64        // guarded by the index's mu
}

func (x *Index) shelf(user string) *shelf {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.shelves[user] == nil {
		x.shelves[user] = &shelf{embedding: make(chan struct{}, 1)}
	}
	return x.touch(x.shelves[user])
}

func (x *Index) shelfIfAny(user string) *shelf {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.touch(x.shelves[user])
}

func (x *Index) touch(s *shelf) *shelf {
	if s != nil {
		x.reads++
		s.used.Store(x.reads)
	}
	return s
}

// size estimates a catalog's bytes. TestTheSizeOfACatalogIsEstimated holds it to the heap's.
func (c *catalog) size() int64 {
	n := 4096 + 350*len(c.memories) + 270*len(c.turns) + 400*len(c.links) + 900*len(c.entities) + 450*len(c.relations) +
		200*len(c.proposals) + 600*c.restricted.Len() + 3000*len(c.notes)
	for _, texts := range []*corpus{&c.memoryTexts, &c.turnTexts, &c.proposalTexts} {
		n += 30*len(texts.docs) + 11*texts.length + 90*len(texts.postings) + texts.vectors.Bytes()
	}
	return int64(n)
}

// account notes a shelf's size, and lets go of those that were read longest ago while
// all are over the cap. It never lets go of this one, however large. A read that is
// under way keeps its own. A recall reads what is shared too, so that neither goes nor
// displaces another: a user who is over the cap alone would be loaded again every time.
func (x *Index) account(user string, s *shelf, bytes int64) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.shelves[user] != s {
		return
	}
	if x.bytes, s.bytes = x.bytes+bytes-s.bytes, bytes; x.bytes <= x.Cap || user == graph.SharedUser {
		return
	}
	byUse := func(a, b string) int { return cmp.Compare(x.shelves[a].used.Load(), x.shelves[b].used.Load()) }
	for _, other := range slices.SortedFunc(maps.Keys(x.shelves), byUse) {
		if other != user && other != graph.SharedUser && x.bytes > x.Cap-x.Cap/20 { // a little more, so that the next load need not sort again
			x.bytes -= x.shelves[other].bytes
			x.evictions++
			delete(x.shelves, other)
		}
	}
}

// A Load says how much an index holds, and how often it has had to let go.
type Load struct {
	Users            []string
	Bytes, Evictions int64
}

// Load describes what is in memory now.
func (x *Index) Load() Load {
	x.mu.Lock()
	defer x.mu.Unlock()
	return Load{slices.Collect(maps.Keys(x.shelves)), x.bytes, x.evictions}
}
