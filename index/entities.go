package index

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
)

// An EntityEntry is an entity, with the documents that mention it.
type EntityEntry struct {
	Into   *EntityEntry // what it is merged into
	Handle string
	graph.Entity
	merged   []*EntityEntry // what is merged into it
	Docs     []corpus.Doc   // that mention it in some version, dead ones too
	Memories int            // how many live ones those are of
	edges    []labelled
	// Proposed says that it is stored nowhere, and only an end of relations that wait.
	Proposed bool
	tie      string // of a proposed one: the label of its role to the owner
}

// entity returns an id's entry. A record can name an entity before the log does.
func (c *Catalog) entity(id string) *EntityEntry {
	if c.Entities[id] == nil {
		c.Entities[id] = &EntityEntry{Entity: graph.Entity{ID: id}}
	}
	return c.Entities[id]
}

// mentionedBy notes a version that is about to be added to a memory.
func (e *EntityEntry) mentionedBy(m *MemoryEntry, d corpus.Doc) {
	counted := false
	for _, old := range m.Versions {
		if slices.Contains(old.Entities, e) {
			if counted = true; old.Doc == d {
				return
			}
		}
	}
	if e.Docs = append(e.Docs, d); !counted {
		e.Memories++
	}
}

// Root returns the entity that e is merged into, or e itself.
func (e *EntityEntry) Root() *EntityEntry {
	for e.Into != nil {
		e = e.Into
	}
	return e
}

// Family returns e's root, and then all that is merged into it.
func (e *EntityEntry) Family() []*EntityEntry {
	members := []*EntityEntry{e.Root()}
	for i := 0; i < len(members); i++ {
		members = append(members, members[i].merged...)
	}
	return members
}

// NameKeys returns the [graph.NameKey] of each name that an entity goes by.
func NameKeys(e graph.Entity) []string {
	var keys []string
	for _, key := range e.Keys() {
		if kind, name, _ := strings.Cut(key, ":"); (kind == "name" || kind == "short") && !slices.Contains(keys, name) {
			keys = append(keys, name)
		}
	}
	return keys
}

func (c *Catalog) putEntity(record graph.Entity) {
	e := c.entity(record.ID)
	c.detach(e)
	e.Entity, e.Handle = record, record.Handle()
	for _, key := range NameKeys(record) {
		c.named[key] = append(c.named[key], e)
	}
	if e.Unnamed {
		c.unnamed[e], c.byRoleName[e.Handle] = struct{}{}, e
	} else if e.IsOwner() {
		c.owner = e
	}
	if record.MergedInto != "" {
		e.Into = c.entity(record.MergedInto)
		e.Into.merged = append(e.Into.merged, e)
	}
}

func (c *Catalog) detach(e *EntityEntry) {
	isThis := func(o *EntityEntry) bool { return o == e }
	for _, key := range NameKeys(e.Entity) {
		removeFrom(c.named, key, isThis)
	}
	if c.byRoleName[e.Handle] == e {
		delete(c.byRoleName, e.Handle)
	}
	if delete(c.unnamed, e); c.owner == e {
		c.owner = nil
	}
	if e.Into != nil {
		e.Into.merged, e.Into = slices.DeleteFunc(e.Into.merged, isThis), nil
	}
}

func (c *Catalog) dropEntity(id string) {
	if e := c.Entities[id]; e != nil {
		c.detach(e)
		delete(c.Entities, id)
	}
}

// longestName is how many words of a query are tried as one name.
const longestName = 5

// EntitiesIn returns the roots of the entities that a text names. The longest
// name wins, so "Sarah Chen" does not also name every other Sarah.
func (c *Catalog) EntitiesIn(words []string) []*EntityEntry {
	var found []*EntityEntry
	for i := 0; i < len(words); i++ {
		for n := min(longestName, len(words)-i); n > 0; n-- {
			named := c.named[strings.Join(words[i:i+n], " ")]
			for _, e := range named {
				if !slices.Contains(found, e.Root()) {
					found = append(found, e.Root())
				}
			}
			if len(named) > 0 {
				i += n - 1
				break
			}
		}
	}
	return found
}
