package index

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// mostRoles is how many roles a phrase may go through.
const mostRoles = 6

// Find returns the entity that a name, a handle, an id or a role such as "my sister" refers to, if the
// reader may know of it. The error for several lists them.
func (n *Network) Find(ref string) (*EntityEntry, error) {
	found, err := n.FindAll(ref)
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, graph.ErrNoEntity()
	case len(found) > 1:
		records := make([]graph.Entity, len(found))
		for i, e := range found {
			records[i] = e.Entity
		}
		return nil, graph.ErrSeveralEntities(records)
	}
	return found[0], nil
}

// FindAll returns all that a reference may refer to.
func (n *Network) FindAll(ref string) ([]*EntityEntry, error) {
	found, err := n.byName(ref)
	start, roles := labels.ReadPath(ref)
	if len(found) > 0 || err != nil || len(roles) == 0 || len(roles) > mostRoles {
		return found, err
	}
	if found, err = n.byName(start); err != nil {
		return nil, err
	}
	for _, role := range roles {
		var next []*EntityEntry
		for _, anchor := range found {
			for _, rel := range n.Holders(anchor, role) {
				next = withEntry(next, rel.From)
			}
		}
		found = next
	}
	return found, n.Err
}

// Holders returns the relations in which someone has a role to an anchor, each turned so that From has it.
// One with no name counts only if none has a name. If nobody is a sister, a sibling may be.
func (n *Network) Holders(anchor *EntityEntry, role labels.Role) []Relation {
	wanted := Current
	if role.Past {
		wanted = Past
	}
	found := slices.DeleteFunc(n.holdersOf(anchor, role, true), func(r Relation) bool { return r.State != wanted })
	if broader := labels.Of(role.Label).Broader; len(found) == 0 && broader != "" && broader != "relative_of" {
		role.Label = broader
		found = slices.DeleteFunc(n.holdersOf(anchor, role, true), func(r Relation) bool {
			return r.State != wanted || r.label != broader && n.StandsFor(r.from, r.Said) == r.From
		})
	}
	if slices.ContainsFunc(found, func(r Relation) bool { return !r.From.Unnamed }) {
		return slices.DeleteFunc(found, func(r Relation) bool { return r.From.Unnamed })
	}
	return found
}

func withEntry(list []*EntityEntry, e *EntityEntry) []*EntityEntry {
	if slices.Contains(list, e) {
		return list
	}
	return append(list, e)
}

func (n *Network) byName(ref string) (found []*EntityEntry, err error) {
	if ref == graph.OwnerHandle || slices.Contains([]string{graph.OwnerName, "myself"}, graph.NameKey(ref)) {
		return []*EntityEntry{n.Owner()}, nil
	}
	entries, err := n.stored(ref)
	for _, e := range entries {
		if n.catalog.Visible(e, n.visibleTo) {
			found = withEntry(found, n.StandsFor(e, n.at))
		}
	}
	if n.filter == nil {
		return found, err
	}
	_, name, isHandle := strings.Cut(ref, ":")
	if !isHandle {
		name = ref
	}
	for _, e := range n.catalog.proposed[graph.NameKey(name)] {
		if (isHandle && e.Handle == ref && len(found) == 0 || !isHandle && !e.Unnamed) && n.hasShownEdge(e) {
			found = withEntry(found, n.StandsFor(e, n.at))
		}
	}
	return found, err
}

// stored is [graph.FindEntities]. It settles the plain cases without the store: a handle, and a
// name that one entity goes by.
func (n *Network) stored(ref string) (entries []*EntityEntry, err error) {
	_, name, isHandle := strings.Cut(ref, ":")
	if !isHandle {
		name = ref
	}
	if entries = n.catalog.named[graph.NameKey(name)]; isHandle {
		entries = slices.DeleteFunc(slices.Clone(entries), func(e *EntityEntry) bool { return e.Handle != ref })
	}
	if len(entries) == 1 && n.catalog.Entities[ref] == nil {
		return entries, nil
	}
	records, err := graph.FindEntities(n.store, ref)
	entries = nil
	for _, record := range records {
		if e := n.catalog.Entities[record.ID]; e != nil {
			entries = append(entries, e)
		}
	}
	return entries, err
}

// Locate returns what [graph.FindEntity] takes for a reference, which may be a role. It fails with
// [graph.ErrNotFound] unless the frame's agent may know of the entity, in some project.
func (x *Index) Locate(ctx context.Context, f settings.Frame, ref string) (located string, err error) {
	f.Scope = f.Everywhere()
	err = x.Read(ctx, f.User, func(c *Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, Filter{})
		if err != nil {
			return err
		}
		n := c.Network(r, &s, false)
		entries, err := n.stored(ref)
		if err != nil || len(entries) > 0 && f.Agent == "" || slices.ContainsFunc(entries, func(e *EntityEntry) bool { return c.Visible(e, s.Reader) }) {
			located = ref // which names a record, and not whom that stands for
			return err
		}
		e, err := n.Find(ref)
		if err == nil {
			located = e.Handle
		}
		return err
	})
	return located, err
}
