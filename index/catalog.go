package index

import (
	"slices"
	"sync"
	"unique"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/internal/vec"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A Catalog is what is known of one user's graph as of one change.
type Catalog struct {
	Seq   uint64
	Model *embedder.Model // nil until the vectors are loaded

	Memories      map[string]*MemoryEntry
	Unconditional map[*MemoryEntry]struct{} // those that a context may hold whatever its topic
	MemoryTexts   corpus.Corpus
	MemoryOf      []*MemoryEntry // by document; nil once deleted
	Kinds         kinds
	stems         terms.Stems
	entries       slab[MemoryEntry]
	mentioned     slab[*EntityEntry]
	ids           textSlab

	Turns       map[string]corpus.Doc
	TurnTexts   corpus.Corpus
	TurnOf      []TurnEntry // by document
	Threads     map[string]*Thread
	Speakers    map[string]int // how many turns each has
	SpareScores sync.Pool
	OldTurns    int // those of format 1

	Proposals     map[string]corpus.Doc
	ProposalTexts corpus.Corpus
	ProposalOf    []proposalEntry          // by document
	clashesOf     map[string][]graph.Clash // by the older side, and by its turn if it is a proposal

	Restricted audience.Index
	Notes      map[*MemoryEntry]*audience.Note
	tokenizer  restate.Tokenizer

	Links     map[string]graph.Link
	LinksOf   map[string][]graph.Link
	overrides int // how many of them have that type

	Entities   map[string]*EntityEntry
	named      map[string][]*EntityEntry // by the key of each name that they go by
	unnamed    map[*EntityEntry]struct{} // proposed ones too
	byRoleName map[string]*EntityEntry   // the stored ones of those, by handle
	owner      *EntityEntry              // nil until a relation needs one

	relations     map[string]*edge
	statedBy      map[string][]*edge        // by memory or proposal
	proposed      map[string][]*EntityEntry // the ends of proposals' relations, by the key of their name
	proposedOwner *EntityEntry
	roleWords     map[string]int // how many edges have each
}

func newCatalog() *Catalog {
	return &Catalog{
		Memories: map[string]*MemoryEntry{}, Turns: map[string]corpus.Doc{}, Threads: map[string]*Thread{}, Speakers: map[string]int{},
		Proposals: map[string]corpus.Doc{}, clashesOf: map[string][]graph.Clash{}, Notes: map[*MemoryEntry]*audience.Note{},
		Unconditional: map[*MemoryEntry]struct{}{}, Links: map[string]graph.Link{}, LinksOf: map[string][]graph.Link{},
		Entities: map[string]*EntityEntry{}, named: map[string][]*EntityEntry{}, unnamed: map[*EntityEntry]struct{}{},
		byRoleName: map[string]*EntityEntry{}, relations: map[string]*edge{}, roleWords: map[string]int{}, statedBy: map[string][]*edge{}, proposed: map[string][]*EntityEntry{},
		proposedOwner: proposedEntry(graph.Entity{Type: "person", Name: graph.OwnerName}),
	}
}

func loadCatalog(r graph.Reader) (*Catalog, error) {
	c := newCatalog()
	var err error
	c.Seq, err = r.Seq()
	if err != nil {
		return c, err
	}
	if err := graph.Each(r.Entities(), noError(c.putEntity)); err != nil {
		return c, err
	}
	if err := pipelined(withVersions(r), c.putVersions); err != nil {
		return c, err
	}
	if err := graph.Each(r.Links(), noError(c.putLink)); err != nil {
		return c, err
	}
	if err := graph.Each(r.Relations(), noError(c.putRelation)); err != nil {
		return c, err
	}
	if err := graph.Each(r.Conversations(), func(conv graph.Conversation) error {
		return graph.Each(r.Turns(conv.ID, 0), noError(c.putTurn))
	}); err != nil {
		return c, err
	}
	return c, c.loadProposals(r)
}

func noError[T any](put func(T)) func(T) error {
	return func(record T) error {
		put(record)
		return nil
	}
}

// follow brings the catalog up to the reader's snapshot. A change only says
// which record to look at, so applying one twice does no harm.
func (c *Catalog) follow(r graph.Reader) error {
	changes, err := r.Changes(c.Seq, graph.LogLength)
	for len(changes) > 0 && err == nil {
		for _, change := range changes {
			if err := c.apply(r, change); err != nil {
				return err
			}
			c.Seq = change.Seq
		}
		changes, err = r.Changes(c.Seq, graph.LogLength)
	}
	return err
}

func (c *Catalog) apply(r graph.Reader, change graph.Change) error {
	id := change.ID
	switch change.Type.Record() {
	case "memory":
		if change.Type == graph.MemoryCreated {
			c.dropMemory(id) // an import can bring a deleted id back, at an older version
		}
		if change.Type == graph.MemoryCreated || change.Type == graph.MemoryRecalled && c.Memories[id] != nil { // which bring no vector
			return refresh(id, r.Memory, func(m graph.Memory) error { return c.putMemory(r, m) }, c.dropMemory)
		}
		return refresh(id, r.Memory, func(m graph.Memory) error {
			if err := c.putMemory(r, m); err != nil {
				return err
			}
			return c.readVectors(r, id)
		}, c.dropMemory)
	case "turn":
		return refresh(id, r.Turn, func(t graph.Turn) error {
			if c.putTurn(t); change.Type == graph.TurnCreated {
				return nil
			}
			return c.readVectors(r, id)
		}, c.dropTurn)
	case "link":
		return refresh(id, r.Link, noError(c.putLink), c.dropLink)
	case "entity":
		return refresh(id, r.Entity, noError(c.putEntity), c.dropEntity)
	case "relation":
		return refresh(id, r.Relation, noError(c.putRelation), c.dropRelation)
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

func (c *Catalog) loadVectors(r graph.Reader, model *embedder.Model) error {
	c.Model = model
	if err := proposalVectors.Each(r, func(id string, v graph.Vector) { c.putVector(graph.Embedding{ID: id, Vector: v}) }); err != nil {
		return err
	}
	return pipelined(r.AllVectors(), c.putVector)
}

// readVectors gives a record's documents the stored vectors of the model in use.
func (c *Catalog) readVectors(r graph.Reader, id string) error {
	if c.Model == nil {
		return nil
	}
	if _, waits := c.Proposals[id]; waits {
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

func (c *Catalog) putVector(v graph.Embedding) {
	if v.Model != c.Model.ID || vec.Size(v.Values) != c.Model.Size {
		return
	}
	if texts, d := c.textOf(v.ID); texts != nil {
		texts.SetVector(d, v.Vector)
	} else if e := c.Memories[v.ID]; e != nil {
		for _, s := range e.Versions {
			c.MemoryTexts.SetVector(s.Doc, v.Vector)
		}
	}
}

func removeFrom[T any](lists map[string][]T, key string, gone func(T) bool) {
	if lists[key] = slices.DeleteFunc(lists[key], gone); len(lists[key]) == 0 {
		delete(lists, key)
	}
}

// intern returns the one copy of a word that many records hold.
func intern[T ~string](word T) T { return unique.Make(word).Value() }
