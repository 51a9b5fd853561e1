package graph

import (
	"errors"
	"fmt"
	"slices"
)

// Check reads a user's whole graph, and returns an error that lists every broken
// rule. The list names records by id, and holds none of their text.
func Check(r Reader) error {
	c := checker{Reader: r, shared: map[string][]string{}}
	err := errors.Join(
		Each(r.Memories(), c.memory),
		Each(r.Links(), c.link),
		Each(r.Entities(), c.entity),
		Each(r.Relations(), c.relation),
		Each(r.Conversations(), c.conversation),
	)
	return errors.Join(append(c.faults, err)...)
}

type checker struct {
	Reader
	faults []error
	shared map[string][]string // what holders found under keys that memories share
}

func (c *checker) note(id string, err error) {
	if err != nil {
		c.faults = append(c.faults, fmt.Errorf("%s: %w", id, err))
	}
}

func (c *checker) require(ok bool, id, fault string) {
	if !ok {
		c.note(id, errors.New(fault))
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
	c.note(l.ID, errorOf(c.Memory(l.From)))
	to, err := c.Memory(l.To)
	c.note(l.ID, err)
	if err != nil || l.Type != Supersedes {
		return nil //nolint:nilerr // noted as a fault
	}
	c.require(to.Lifecycle == Superseded || to.Lifecycle == Archived, l.ID, "what it supersedes is not retired")
	replaced, err := reach(c, l.To, false)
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
	c.require(needed || slices.ContainsFunc(members, func(e Entity) bool { return e.Kept }), e.ID, "no memory mentions this entity")
	return err
}

func (c *checker) relation(rel Relation) error {
	c.note(rel.ID, rel.Validate())
	c.note(rel.ID, errorOf(c.Entity(rel.From)))
	c.note(rel.ID, errorOf(c.Entity(rel.To)))
	if rel.Memory != "" {
		c.note(rel.ID, errorOf(c.Memory(rel.Memory)))
	}
	return nil
}

func (c *checker) conversation(conv Conversation) error {
	count := 0
	err := Each(c.Turns(conv.ID, 0), func(t Turn) error {
		count++
		c.note(t.ID, t.Validate())
		c.require(t.Position < conv.Next, t.ID, "past the end of its conversation")
		return nil
	})
	c.require(count == conv.Turns && count > 0, conv.ID, "the count of turns is wrong")
	return err
}
