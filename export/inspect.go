package export

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
)

// An outline is what must be known of a whole export before any of it is stored.
type outline struct {
	entities  map[string]graph.Entity
	handles   map[string]bool
	memories  map[string]bool
	mentioned map[string]bool
	replaces  map[string][]string
	turnCount int
}

// inspect reads a whole export, and reports its first fault.
func inspect(files fs.FS) (*outline, error) {
	o := &outline{map[string]graph.Entity{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string][]string{}, 0}
	steps := []func() error{
		func() error { return each(files, graphFile, "entities", o.entity) },
		o.merges,
		func() error { return eachMemory(files, o.memory) },
		func() error { return each(files, graphFile, "links", o.link) },
		func() error { return each(files, graphFile, "relations", o.relation) },
		func() error { return each(files, conversationsFile, "conversations", o.conversation) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return o, nil
}

func invalid(format string, args ...any) error {
	return graph.Errorf(graph.ErrInvalid, format, args...)
}

func (o *outline) entity(e graph.Entity) error {
	screen.Redact(&e)
	if o.handles[e.Handle()] {
		return invalid("name: another entity of its type has it; rename one, and merge them after the import")
	}
	o.entities[e.ID], o.handles[e.Handle()] = e, true
	return e.Validate()
}

func (o *outline) merges() error {
	for _, e := range o.entities {
		if o.lineOf(e) == nil {
			return damaged(graphFile, "entity %s is merged into itself, or into one that is missing", e.ID)
		}
	}
	return nil
}

// lineOf returns the ids from an entity to its root, or nil if it has no root.
func (o *outline) lineOf(e graph.Entity) []string {
	line := []string{e.ID}
	for e.MergedInto != "" {
		next, found := o.entities[e.MergedInto]
		if !found || slices.Contains(line, next.ID) {
			return nil
		}
		e, line = next, append(line, next.ID)
	}
	return line
}

func (o *outline) memory(m memory) error {
	screen.Redact(&m)
	if o.memories[m.ID] {
		return invalid("id: two memories have it")
	}
	o.memories[m.ID] = true
	for i, v := range append(m.Versions, m.Memory) {
		if err := v.Validate(); err != nil {
			return err
		}
		if v.Version != i+1 || v.ID != m.ID {
			return invalid("versions: must be this memory's, and count up from 1 to its own")
		}
		for _, mention := range v.Mentions {
			if _, found := o.entities[mention.Entity]; !found {
				return invalid("entities: one is missing from %s", graphFile)
			}
			o.mentioned[mention.Entity] = true
		}
	}
	return nil
}

// link and relation let a missing end pass: taking a memory out of an export by
// hand takes those with it.
func (o *outline) link(l graph.Link) error {
	if err := l.Validate(); err != nil || l.Type != graph.Supersedes {
		return err
	}
	seen := map[string]bool{}
	for queue := []string{l.To}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == l.From {
			return invalid("makes a cycle of supersedes links")
		}
		if !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, o.replaces[queue[0]]...)
		}
	}
	o.replaces[l.From] = append(o.replaces[l.From], l.To)
	return nil
}

func (o *outline) relation(rel graph.Relation) error {
	screen.Redact(&rel)
	return rel.Validate()
}

func (o *outline) conversation(c conversation) error {
	screen.Redact(&c)
	o.turnCount += len(c.List)
	for i, t := range c.List {
		err := t.Validate()
		if t.Conversation != c.ID {
			err = cmp.Or(err, invalid("conversation: is not the one that holds it"))
		}
		if err != nil {
			return fmt.Errorf("turns[%d]: %w", i, err)
		}
	}
	return c.Validate()
}

// needed returns the entities that something stands on, each after the one that
// it is merged into.
func (o *outline) needed() []graph.Entity {
	lines, roots := map[string][]string{}, map[string]bool{}
	for id, e := range o.entities {
		if lines[id] = o.lineOf(e); e.Kept || o.mentioned[id] {
			roots[lines[id][len(lines[id])-1]] = true
		}
	}
	var list []graph.Entity
	for id, line := range lines {
		if roots[line[len(line)-1]] {
			list = append(list, o.entities[id])
		}
	}
	slices.SortFunc(list, func(a, b graph.Entity) int {
		return cmp.Or(len(lines[a.ID])-len(lines[b.ID]), cmp.Compare(a.ID, b.ID))
	})
	return list
}
