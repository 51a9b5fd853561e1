package index

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/settings"
)

// An EntityEntry is an entity, with the documents that mention it.
type EntityEntry struct {
	Into   *EntityEntry // what it is merged into
	Handle string
	graph.Entity
	merged    []*EntityEntry // what is merged into it
	Docs      []corpus.Doc   // that mention it in some version, dead ones too
	Memories  int            // how many live ones those are of
	Relations []graph.Relation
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

func (c *Catalog) putRelation(rel graph.Relation) {
	c.dropRelation(rel.ID)
	c.Relations[rel.ID] = rel
	for _, end := range []*EntityEntry{c.entity(rel.From), c.entity(rel.To)} {
		end.Relations = append(end.Relations, rel)
	}
}

func (c *Catalog) dropRelation(id string) {
	rel := c.Relations[id]
	delete(c.Relations, id)
	for _, end := range []*EntityEntry{c.Entities[rel.From], c.Entities[rel.To]} {
		if end != nil {
			end.Relations = slices.DeleteFunc(end.Relations, func(o graph.Relation) bool { return o.ID == id })
		}
	}
}

// findEntity returns the root of the entity that a name, handle or id refers to.
func (c *Catalog) findEntity(r graph.Reader, ref string) (*EntityEntry, error) {
	if e := c.onlyEntity(ref); e != nil {
		return e.Root(), nil
	}
	record, err := graph.FindEntity(r, ref)
	if err != nil {
		return nil, err
	}
	e := c.Entities[record.ID]
	if e == nil {
		return nil, errNoEntity()
	}
	return e.Root(), nil
}

// onlyEntity settles the plain cases of [graph.FindEntity] without the store: a handle, and
// a name that one entity goes by.
func (c *Catalog) onlyEntity(ref string) *EntityEntry {
	_, name, isHandle := strings.Cut(ref, ":")
	if !isHandle {
		name = ref
	}
	found := c.named[graph.NameKey(name)]
	if isHandle {
		found = slices.DeleteFunc(slices.Clone(found), func(e *EntityEntry) bool { return e.Handle != ref })
	}
	if len(found) != 1 || c.Entities[ref] != nil {
		return nil
	}
	return found[0]
}

func errNoEntity() error {
	return graph.Errorf(graph.ErrNotFound, "no entity has that name or handle")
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

// FindVisible returns the root of the entity that a name or a handle refers to, if the reader may know of it.
func (c *Catalog) FindVisible(r graph.Reader, reader audience.Reader, ref string) (*EntityEntry, error) {
	root, err := c.findEntity(r, ref)
	if err == nil && !c.Visible(root, reader) {
		return nil, errNoEntity()
	}
	return root, err
}

// CheckEntity fails with [graph.ErrNotFound] unless the frame's agent may know of an
// entity, in some project.
func (x *Index) CheckEntity(ctx context.Context, f settings.Frame, ref string) error {
	if f.Agent == "" {
		return nil
	}
	return x.Read(ctx, f.User, func(c *Catalog, r graph.Reader) error {
		_, err := c.FindVisible(r, audience.Of(f).Everywhere(), ref)
		return err
	})
}
