package recall

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

type entityEntry struct {
	into   *entityEntry // what it is merged into
	handle string
	graph.Entity
	merged    []*entityEntry // what is merged into it
	docs      []doc          // that mention it in some version, dead ones too
	memories  int            // how many live ones those are of
	relations []graph.Relation
}

// entity returns an id's entry. A record can name an entity before the log does.
func (c *catalog) entity(id string) *entityEntry {
	if c.entities[id] == nil {
		c.entities[id] = &entityEntry{Entity: graph.Entity{ID: id}}
	}
	return c.entities[id]
}

// mentionedBy notes a version that is about to be added to a memory.
func (e *entityEntry) mentionedBy(m *memoryEntry, d doc) {
	counted := false
	for _, old := range m.states {
		if slices.Contains(old.entities, e) {
			if counted = true; old.doc == d {
				return
			}
		}
	}
	if e.docs = append(e.docs, d); !counted {
		e.memories++
	}
}

func (e *entityEntry) name() EntityName { return EntityName{e.handle, e.Name, e.Type} }

func (e *entityEntry) root() *entityEntry {
	for e.into != nil {
		e = e.into
	}
	return e
}

// family returns e's root, and then all that is merged into it.
func (e *entityEntry) family() []*entityEntry {
	members := []*entityEntry{e.root()}
	for i := 0; i < len(members); i++ {
		members = append(members, members[i].merged...)
	}
	return members
}

// nameKeys returns the [graph.NameKey] of each name that an entity goes by.
func nameKeys(e graph.Entity) []string {
	var keys []string
	for _, key := range e.Keys() {
		if kind, name, _ := strings.Cut(key, ":"); (kind == "name" || kind == "short") && !slices.Contains(keys, name) {
			keys = append(keys, name)
		}
	}
	return keys
}

func (c *catalog) putEntity(record graph.Entity) {
	e := c.entity(record.ID)
	c.detach(e)
	e.Entity, e.handle = record, record.Handle()
	for _, key := range nameKeys(record) {
		c.named[key] = append(c.named[key], e)
	}
	if record.MergedInto != "" {
		e.into = c.entity(record.MergedInto)
		e.into.merged = append(e.into.merged, e)
	}
}

func (c *catalog) detach(e *entityEntry) {
	isThis := func(o *entityEntry) bool { return o == e }
	for _, key := range nameKeys(e.Entity) {
		removeFrom(c.named, key, isThis)
	}
	if e.into != nil {
		e.into.merged, e.into = slices.DeleteFunc(e.into.merged, isThis), nil
	}
}

func (c *catalog) dropEntity(id string) {
	if e := c.entities[id]; e != nil {
		c.detach(e)
		delete(c.entities, id)
	}
}

func (c *catalog) putRelation(rel graph.Relation) {
	c.dropRelation(rel.ID)
	c.relations[rel.ID] = rel
	for _, end := range []*entityEntry{c.entity(rel.From), c.entity(rel.To)} {
		end.relations = append(end.relations, rel)
	}
}

func (c *catalog) dropRelation(id string) {
	rel := c.relations[id]
	delete(c.relations, id)
	for _, end := range []*entityEntry{c.entities[rel.From], c.entities[rel.To]} {
		if end != nil {
			end.relations = slices.DeleteFunc(end.relations, func(o graph.Relation) bool { return o.ID == id })
		}
	}
}

// findEntity returns the root of the entity that a name, handle or id refers to.
func (c *catalog) findEntity(r graph.Reader, ref string) (*entityEntry, error) {
	if e := c.onlyEntity(ref); e != nil {
		return e.root(), nil
	}
	record, err := graph.FindEntity(r, ref)
	if err != nil {
		return nil, err
	}
	e := c.entities[record.ID]
	if e == nil {
		return nil, errNoEntity()
	}
	return e.root(), nil
}

// onlyEntity settles the plain cases of [graph.FindEntity] without the store: a handle, and
// a name that one entity goes by.
func (c *catalog) onlyEntity(ref string) *entityEntry {
	_, name, isHandle := strings.Cut(ref, ":")
	if !isHandle {
		name = ref
	}
	found := c.named[graph.NameKey(name)]
	if isHandle {
		found = slices.DeleteFunc(slices.Clone(found), func(e *entityEntry) bool { return e.handle != ref })
	}
	if len(found) != 1 || c.entities[ref] != nil {
		return nil
	}
	return found[0]
}

func errNoEntity() error {
	return graph.Errorf(graph.ErrNotFound, "no entity has that name or handle")
}

// longestName is how many words of a query are tried as one name.
const longestName = 5

// entitiesIn returns the roots of the entities that a text names. The longest
// name wins, so "Sarah Chen" does not also name every other Sarah.
func (c *catalog) entitiesIn(words []string) []*entityEntry {
	var found []*entityEntry
	for i := 0; i < len(words); i++ {
		for n := min(longestName, len(words)-i); n > 0; n-- {
			named := c.named[strings.Join(words[i:i+n], " ")]
			for _, e := range named {
				if !slices.Contains(found, e.root()) {
					found = append(found, e.root())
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
