package index

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
)

// DefaultCap is how much memory the catalogs may take, unless an index is told otherwise.
const DefaultCap = 1 << 30

// A cacheEntry holds one user's catalog.
type cacheEntry struct {
	mu        sync.RWMutex
	catalog   *Catalog      // nil until it is first needed
	embedding chan struct{} // held by whoever is embedding this user's texts

	importing atomic.Int64 // when the embedding queue last exceeded shortQueue, in Unix nanoseconds

	used  atomic.Int64 // the index's count of reads, at its last
	bytes int64        // guarded by the index's mu
}

func (x *Index) entry(user string) *cacheEntry {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.entries[user] == nil {
		x.entries[user] = &cacheEntry{embedding: make(chan struct{}, 1)}
	}
	return x.touch(x.entries[user])
}

func (x *Index) entryIfAny(user string) *cacheEntry {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.touch(x.entries[user])
}

func (x *Index) touch(s *cacheEntry) *cacheEntry {
	if s != nil {
		x.reads++
		s.used.Store(x.reads)
	}
	return s
}

// size estimates a catalog's bytes. TestTheSizeOfACatalogIsEstimated holds it to the heap's.
func (c *Catalog) size() int64 {
	n := 4096 + 350*len(c.Memories) + 270*len(c.Turns) + 400*len(c.Links) + 900*len(c.Entities) + 450*len(c.relations) +
		200*len(c.Proposals) + 600*c.Restricted.Len() + 3000*len(c.Notes)
	for _, texts := range []*corpus.Corpus{&c.MemoryTexts, &c.TurnTexts, &c.ProposalTexts} {
		n += 30*len(texts.Docs) + 11*texts.Length + 90*len(texts.Postings) + texts.Vectors.Bytes()
	}
	return int64(n)
}

// resize notes a cache entry's size, and lets go of those that were read longest ago while
// all are over the cap. It never lets go of this one, however large. A read that is
// under way keeps its own. A recall reads what is shared too, so that neither goes nor
// displaces another: a user who is over the cap alone would be loaded again every time.
func (x *Index) resize(user string, s *cacheEntry, bytes int64) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.entries[user] != s {
		return
	}
	if x.bytes, s.bytes = x.bytes+bytes-s.bytes, bytes; x.bytes <= x.Cap || user == graph.SharedUser {
		return
	}
	byUse := func(a, b string) int { return cmp.Compare(x.entries[a].used.Load(), x.entries[b].used.Load()) }
	for _, other := range slices.SortedFunc(maps.Keys(x.entries), byUse) {
		if other != user && other != graph.SharedUser && x.bytes > x.Cap-x.Cap/20 { // a little more, so that the next load need not sort again
			x.bytes -= x.entries[other].bytes
			x.evictions++
			delete(x.entries, other)
		}
	}
}

// A Stats says how much an index holds, and how often it has had to let go.
type Stats struct {
	Users            []string
	Bytes, Evictions int64
}

// Stats describes what is in memory now.
func (x *Index) Stats() Stats {
	x.mu.Lock()
	defer x.mu.Unlock()
	return Stats{slices.Collect(maps.Keys(x.entries)), x.bytes, x.evictions}
}
