package recall

import (
	"sync/atomic"

	"github.com/hyphel-memory/hyphel/graph"
)

// A kind is the fields that a memory has in common with many others. A catalog keeps
// each once, so a filter on them is worked out once for all those memories.
type kind struct {
	pinned, sensitive  bool
	note               bool // it retells a conversation
	layer              graph.Layer
	category           graph.Category
	trace              graph.Trace
	lifecycle          graph.Lifecycle
	source             graph.SourceKind
	project, privateTo string
}

// A kindNumber stands for a kind, or is 0 for a document that its kind does not settle:
// an earlier wording, a note, or one of a memory that is not active for good.
type kindNumber uint32

type kinds struct {
	numbers map[kind]kindNumber
	all     []*kind      // by number, from 1
	of      []kindNumber // by document
}

func (k *kinds) intern(given *kind) (*kind, kindNumber) {
	if k.numbers == nil {
		k.numbers, k.all = map[kind]kindNumber{}, []*kind{nil}
	}
	n, known := k.numbers[*given]
	if !known {
		n = kindNumber(len(k.all))
		k.numbers[*given], k.all = n, append(k.all, new(*given))
	}
	return k.all[n], n
}

// byKind returns test, but asking it only once for each kind that settles it.
func (k *kinds) byKind(test func(doc) bool) func(doc) bool {
	const unknown, yes, no = 0, 1, 2
	verdicts := make([]atomic.Int32, len(k.all))
	return func(d doc) bool {
		n := k.of[d]
		if n == 0 {
			return test(d)
		}
		verdict := verdicts[n].Load()
		if verdict == unknown {
			if verdict = no; test(d) {
				verdict = yes
			}
			verdicts[n].Store(verdict)
		}
		return verdict == yes
	}
}

// pickOf returns the version of a document's memory that passes, if that has the document.
func (c *catalog) pickOf(d doc, s *sieve) (pick, bool) {
	e := c.memoryOf[d]
	if e == nil {
		return pick{}, false
	}
	p, ok := s.pick(e)
	return p, ok && p.state().doc == d
}

// admitting returns a quick test for the documents that a sieve lets through.
func (c *catalog) admitting(s *sieve) func(doc) bool {
	test := func(d doc) bool {
		_, ok := c.pickOf(d, s)
		return ok
	}
	if s.Tag != "" || s.Entity != "" || s.timed() {
		return test
	}
	return c.kinds.byKind(test)
}
