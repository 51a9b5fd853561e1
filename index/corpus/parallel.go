package corpus

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// leastPart is how many documents are worth waking a processor for.
	leastPart = 12_000
	mostParts = 16
	// More than this would only wait for memory.
	mostWorkers = 4
)

// partsFor says into how many parts to cut a pass over some documents.
func partsFor(docs int) int { return min(max(docs/leastPart, 1), mostParts) }

// InRanges splits the documents into ranges, and calls work for each in parallel.
func (c *Corpus) InRanges(work func(from, to Doc)) {
	n := partsFor(len(c.Docs))
	inParallel(n, func(part int) { work(Doc(len(c.Docs)*part/n), Doc(len(c.Docs)*(part+1)/n)) })
}

// inParallel calls work for each of n parts. The caller does those that no other
// processor has begun, so on a busy machine it does not wait for one to come free.
func inParallel(n int, work func(part int)) {
	var (
		taken    atomic.Int32
		left     sync.WaitGroup
		panicked atomic.Pointer[any]
	)
	do := func(part int) {
		defer left.Done()
		defer func() {
			if p := recover(); p != nil {
				panicked.Store(new(p))
			}
		}()
		work(part)
	}
	take := func() {
		for part := int(taken.Add(1)); part <= n; part = int(taken.Add(1)) {
			do(part - 1)
		}
	}
	left.Add(n)
	for range min(n, runtime.NumCPU(), mostWorkers) - 1 {
		go take()
	}
	take()
	left.Wait()
	if p := panicked.Load(); p != nil {
		panic(*p) // where it fails one request, and not the server
	}
}
