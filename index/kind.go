package index

import (
	"sync/atomic"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
)

// A Kind is the fields that a memory has in common with many others. A catalog keeps
// each once, so a filter on them is worked out once for all those memories.
type Kind struct {
	Pinned, Sensitive  bool
	note               bool // it retells a conversation
	Layer              graph.Layer
	Category           graph.Category
	Trace              graph.Trace
	Lifecycle          graph.Lifecycle
	source             graph.SourceKind
	Project, PrivateTo string
}

// A kindNumber identifies a kind. It is 0 for a document that cannot be filtered by its kind
// alone: an earlier wording, a note, or a memory that is inactive or active only for a time.
type kindNumber uint32

type kinds struct {
	numbers map[Kind]kindNumber
	All     []*Kind      // by number, from 1
	Of      []kindNumber // by document
}

func (k *kinds) intern(given *Kind) (*Kind, kindNumber) {
	if k.numbers == nil {
		k.numbers, k.All = map[Kind]kindNumber{}, []*Kind{nil}
	}
	n, known := k.numbers[*given]
	if !known {
		n = kindNumber(len(k.All))
		k.numbers[*given], k.All = n, append(k.All, new(*given))
	}
	return k.All[n], n
}

// byKind wraps test so that its result is cached for each kind. Documents of kind 0 are each tested.
func (k *kinds) byKind(test func(corpus.Doc) bool) func(corpus.Doc) bool {
	const unknown, yes, no = 0, 1, 2
	verdicts := make([]atomic.Int32, len(k.All))
	return func(d corpus.Doc) bool {
		n := k.Of[d]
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

// PickOf returns the version of a document's memory that passes, if that has the document.
func (c *Catalog) PickOf(d corpus.Doc, s *Matcher) (Pick, bool) {
	e := c.MemoryOf[d]
	if e == nil {
		return Pick{}, false
	}
	p, ok := s.Match(e)
	return p, ok && p.Version().Doc == d
}

// Admitter returns a quick test for the documents that a matcher lets through.
func (c *Catalog) Admitter(s *Matcher) func(corpus.Doc) bool {
	test := func(d corpus.Doc) bool {
		_, ok := c.PickOf(d, s)
		return ok
	}
	if s.Tag != "" || s.Entity != "" || s.Timed() || s.Applying && c.overrides > 0 && s.Reader.Project != "" {
		return test
	}
	return c.Kinds.byKind(test)
}
