package recall

import (
	"cmp"
	"slices"
	"sync"
	"unique"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/internal/vec"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A catalog is what is known of one user's graph as of one change.
type catalog struct {
	seq   uint64
	model *embedder.Model // nil until the vectors are loaded

	memories    map[string]*memoryEntry
	standing    map[*memoryEntry]struct{} // those that a context may hold whatever its topic
	memoryTexts corpus
	memoryOf    []*memoryEntry // by document; nil once deleted
	kinds       kinds
	stems       terms.Stems
	entries     slab[memoryEntry]
	mentioned   slab[*entityEntry]
	ids         textSlab

	turns       map[string]doc
	turnTexts   corpus
	turnOf      []turnEntry // by document
	threads     map[string]*thread
	speakers    map[string]int // how many turns each has
	spareScores sync.Pool
	oldTurns    int // those of format 1

	proposals     map[string]doc
	proposalTexts corpus
	proposalOf    []proposalEntry // by document

	restricted audience.Index
	notes      map[*memoryEntry]*audience.Note
	sentences  restate.Tokenizer

	links   map[string]graph.Link
	linksOf map[string][]graph.Link

	entities  map[string]*entityEntry
	named     map[string][]*entityEntry // by the key of each name that they go by
	relations map[string]graph.Relation
}

func newCatalog() *catalog {
	return &catalog{
		memories: map[string]*memoryEntry{}, turns: map[string]doc{}, threads: map[string]*thread{}, speakers: map[string]int{},
		proposals: map[string]doc{}, notes: map[*memoryEntry]*audience.Note{},
		standing: map[*memoryEntry]struct{}{}, links: map[string]graph.Link{}, linksOf: map[string][]graph.Link{},
		entities: map[string]*entityEntry{}, named: map[string][]*entityEntry{}, relations: map[string]graph.Relation{},
	}
}

func loadCatalog(r graph.Reader) (*catalog, error) {
	c := newCatalog()
	var err error
	c.seq, err = r.Seq()
	return c, cmp.Or(
		err,
		graph.Each(r.Entities(), infallible(c.putEntity)),
		overlapped(withVersions(r), c.putVersions),
		graph.Each(r.Links(), infallible(c.putLink)),
		graph.Each(r.Relations(), infallible(c.putRelation)),
		graph.Each(r.Conversations(), func(conv graph.Conversation) error {
			return graph.Each(r.Turns(conv.ID, 0), infallible(c.putTurn))
		}),
		c.loadProposals(r),
	)
}

func infallible[T any](put func(T)) func(T) error {
	return func(record T) error {
		put(record)
		return nil
	}
}

// follow brings the catalog up to the reader's snapshot. A change only says
// which record to look at, so applying one twice does no harm.
func (c *catalog) follow(r graph.Reader) error {
	changes, err := r.Changes(c.seq, graph.LogLength)
	for len(changes) > 0 && err == nil {
		for _, change := range changes {
			if err := c.apply(r, change); err != nil {
				return err
			}
			c.seq = change.Seq
		}
		changes, err = r.Changes(c.seq, graph.LogLength)
	}
	return err
}

func (c *catalog) apply(r graph.Reader, change graph.Change) error {
	id := change.ID
	switch change.Type.Record() {
	case "memory":
		if change.Type == graph.MemoryCreated {
			c.dropMemory(id) // an import can bring a deleted id back, at an older version
		}
		if change.Type == graph.MemoryCreated || change.Type == graph.MemoryRecalled && c.memories[id] != nil { // which bring no vector
			return refresh(id, r.Memory, func(m graph.Memory) error { return c.putMemory(r, m) }, c.dropMemory)
		}
		return refresh(id, r.Memory, func(m graph.Memory) error { return cmp.Or(c.putMemory(r, m), c.readVectors(r, id)) }, c.dropMemory)
	case "turn":
		return refresh(id, r.Turn, func(t graph.Turn) error {
			if c.putTurn(t); change.Type == graph.TurnCreated {
				return nil
			}
			return c.readVectors(r, id)
		}, c.dropTurn)
	case "link":
		return refresh(id, r.Link, infallible(c.putLink), c.dropLink)
	case "entity":
		return refresh(id, r.Entity, infallible(c.putEntity), c.dropEntity)
	case "relation":
		return refresh(id, r.Relation, infallible(c.putRelation), c.dropRelation)
	case "proposal":
		return c.followProposal(r, id)
	case "vector":
		return c.readVectors(r, id)
	}
	return nil
}

func refresh[T any](id string, read func(string) (T, error), put func(T) error, drop func(string)) error {
	record, found, err := graph.Lookup(read(id))
	if found {
		return put(record)
	}
	drop(id)
	return err
}

func (c *catalog) loadVectors(r graph.Reader, model *embedder.Model) error {
	c.model = model
	if err := proposalVectors.Each(r, func(id string, v graph.Vector) { c.putVector(graph.Embedding{ID: id, Vector: v}) }); err != nil {
		return err
	}
	return overlapped(r.AllVectors(), c.putVector)
}

// readVectors gives a record's documents the stored vectors of the model in use.
func (c *catalog) readVectors(r graph.Reader, id string) error {
	if c.model == nil {
		return nil
	}
	if _, waits := c.proposals[id]; waits {
		v, _, err := proposalVectors.Get(r, id)
		c.putVector(graph.Embedding{ID: id, Vector: v})
		return err
	}
	vectors, err := r.Vectors(id)
	for _, v := range vectors {
		c.putVector(graph.Embedding{ID: id, Vector: v})
	}
	return err
}

func (c *catalog) putVector(v graph.Embedding) {
	if v.Model != c.model.ID || vec.Size(v.Values) != c.model.Size {
		return
	}
	if texts, d := c.textOf(v.ID); texts != nil {
		texts.setVector(d, v.Vector)
	} else if e := c.memories[v.ID]; e != nil {
		for _, s := range e.states {
			c.memoryTexts.setVector(s.doc, v.Vector)
		}
	}
}

func (c *catalog) putLink(l graph.Link) {
	c.dropLink(l.ID)
	c.links[l.ID] = l
	c.linksOf[l.From] = append(c.linksOf[l.From], l)
	c.linksOf[l.To] = append(c.linksOf[l.To], l)
}

func (c *catalog) dropLink(id string) {
	if l, ok := c.links[id]; ok {
		delete(c.links, id)
		for _, end := range []string{l.From, l.To} {
			removeFrom(c.linksOf, end, func(o graph.Link) bool { return o.ID == id })
		}
	}
}

func removeFrom[T any](lists map[string][]T, key string, gone func(T) bool) {
	if lists[key] = slices.DeleteFunc(lists[key], gone); len(lists[key]) == 0 {
		delete(lists, key)
	}
}

// shared returns the one copy of a word that many records hold.
func shared[T ~string](word T) T { return unique.Make(word).Value() }
