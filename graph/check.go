package graph

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Fault is a broken rule. It names a record by id, and holds none of its text.
type Fault struct {
	ID, Problem string
	mend        func(Writer) error
}

// Mendable reports whether [Mend] can put it right.
func (f Fault) Mendable() bool { return f.mend != nil }

// Faults reads a user's whole graph. With an error, it returns those that it found before.
func Faults(r Reader) ([]Fault, error) {
	c := checker{Reader: r, shared: map[string][]string{}}
	err := errors.Join(
		Each(r.Memories(), c.memory),
		Each(r.Links(), c.link),
		Each(r.Entities(), c.entity),
		Each(r.Relations(), c.relation),
		Each(r.Conversations(), c.conversation),
		Each(r.AllVectors(), c.vector),
	)
	return c.faults, err
}

// Check returns an error that lists a user's [Faults], if there are any.
func Check(r Reader) error {
	faults, err := Faults(r)
	for _, f := range faults {
		err = errors.Join(err, fmt.Errorf("%s: %s", f.ID, f.Problem))
	}
	return err
}

// Mend removes or counts again some of what is derived and wrong: what belongs to a record
// that is gone, and the counts of turns. It reports whether it did any.
func Mend(w Writer) (some bool, err error) {
	const mostAtOnce = 200
	faults, err := Faults(w)
	faults = slices.DeleteFunc(faults, func(f Fault) bool { return !f.Mendable() })
	for _, f := range faults[:min(len(faults), mostAtOnce)] {
		if err == nil {
			err = f.mend(w)
		}
	}
	return len(faults) > 0, err
}

type checker struct {
	Reader
	faults []Fault
	shared map[string][]string // what holders found under keys that memories share
}

func (c *checker) note(id string, err error) {
	if err != nil {
		c.faults = append(c.faults, Fault{ID: id, Problem: err.Error()})
	}
}

func (c *checker) require(ok bool, id, fault string) { c.requireOr(ok, id, fault, nil) }

func (c *checker) requireOr(ok bool, id, fault string, mend func(Writer) error) {
	if !ok {
		c.faults = append(c.faults, Fault{id, fault, mend})
	}
}

// needs notes the failure to read what a record belongs to. If that is gone, so should the
// record be, but not if it is only damaged.
func (c *checker) needs(id string, err error, remove func(Writer) error) {
	if errors.Is(err, ErrNotFound) {
		c.requireOr(false, id, err.Error(), remove)
	} else {
		c.note(id, err)
	}
}

func (c *checker) memory(m Memory) error {
	versions, err := c.Versions(m.ID)
	if err != nil {
		return err
	}
	for i, v := range append(versions, m) {
		c.note(m.ID, v.Validate())
		c.require(v.Version == i+1, m.ID, "a version is missing")
		for _, mention := range v.Mentions {
			c.note(m.ID, errorOf(c.Entity(mention.Entity)))
		}
	}
	for _, key := range m.Keys() {
		found, err := c.holders(key)
		if err != nil {
			return err
		}
		c.require(slices.Contains(found, m.ID), m.ID, "missing from an index")
		c.require(key != slugKey(m.Slug) || len(found) < 2, m.ID, "shares its slug")
	}
	return nil
}

// holders returns the ids of the memories with a key. All the memories of a
// conversation share one, which is read only once.
func (c *checker) holders(key string) ([]string, error) {
	if ids, ok := c.shared[key]; ok {
		return ids, nil
	}
	found, err := c.MemoriesWith(key)
	ids := make([]string, len(found))
	for i, m := range found {
		ids[i] = m.ID
	}
	if len(ids) > 1 {
		c.shared[key] = ids
	}
	return ids, err
}

func (c *checker) link(l Link) error {
	c.note(l.ID, l.Validate())
	to, err := c.Memory(l.To)
	c.needs(l.ID, cmp.Or(err, errorOf(c.Memory(l.From))), func(w Writer) error { return logged(w, w.DeleteLink(l.ID), LinkDeleted, l.ID) })
	if err != nil || l.Type != Supersedes {
		return nil //nolint:nilerr // noted as a fault
	}
	c.require(to.Lifecycle == Superseded || to.Lifecycle == Archived, l.ID, "what it supersedes is not retired")
	replaced, err := walkLineage(c, l.To, false)
	c.require(!slices.Contains(replaced, l.From), l.ID, "part of a cycle")
	return err
}

func (c *checker) entity(e Entity) error {
	c.note(e.ID, e.Validate())
	members, err := family(c, e)
	if c.note(e.ID, err); err != nil {
		return nil //nolint:nilerr // noted as a fault
	}
	shared, err := sharesHandle(c, e)
	c.note(e.ID, err)
	c.require(!shared, e.ID, "shares its handle")
	needed, err := mentioned(c, members)
	c.requireOr(needed || err != nil || slices.ContainsFunc(members, func(e Entity) bool { return e.Kept }), e.ID, "no memory mentions this entity",
		func(w Writer) error { return deleteEntities(w, members) })
	return err
}

func (c *checker) relation(rel Relation) error {
	c.note(rel.ID, rel.Validate())
	err := cmp.Or(errorOf(c.Entity(rel.From)), errorOf(c.Entity(rel.To)))
	if rel.Memory != "" {
		err = cmp.Or(err, errorOf(c.Memory(rel.Memory)))
	}
	c.needs(rel.ID, err, func(w Writer) error { return logged(w, w.DeleteRelation(rel.ID), RelationDeleted, rel.ID) })
	return nil
}

func (c *checker) vector(v Embedding) error {
	err := errorOf(c.Memory(v.ID))
	if errors.Is(err, ErrNotFound) {
		err = errorOf(c.Turn(v.ID))
	}
	c.requireOr(!errors.Is(err, ErrNotFound), v.ID, "a vector is left of what is gone", func(w Writer) error { return w.DeleteMemory(v.ID) })
	return nil
}

func (c *checker) conversation(conv Conversation) error {
	counted := conv
	counted.Turns = 0
	err := Each(c.Turns(conv.ID, 0), func(t Turn) error {
		counted.Turns, counted.Next = counted.Turns+1, max(counted.Next, t.Position+1)
		c.note(t.ID, t.Validate())
		return nil
	})
	c.requireOr(err != nil || counted.Turns == conv.Turns && counted.Next == conv.Next && conv.Turns > 0, conv.ID, "the count of turns is wrong", func(w Writer) error {
		if counted.Turns == 0 {
			return w.DeleteConversation(conv.ID)
		}
		return w.PutConversation(counted)
	})
	return err
}
