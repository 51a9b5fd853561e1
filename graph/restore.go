package graph

import (
	"cmp"
	"slices"
	"time"
)

// The Restore functions put back records that were exported, exactly as they
// were. What is already in the store wins: they then change nothing, and
// report that they added nothing.

// RestoreEntity returns the id that e has in the store. That is another one if
// an entity that the export does not know (as ours says) has the same handle.
func RestoreEntity(w Writer, e Entity, ours func(id string) bool) (id string, added bool, err error) {
	if _, found, err := Lookup(w.Entity(e.ID)); found || err != nil {
		return e.ID, false, err
	}
	twin, taken, err := holder(w, e.Handle(), e.ID)
	if err != nil || taken && !ours(twin.ID) {
		return twin.ID, false, err
	}
	stamp(&e.CreatedAt, &e.UpdatedAt)
	if err := e.Validate(); err != nil {
		return "", false, err
	}
	return e.ID, true, logged(w, w.PutEntity(e), EntityCreated, e.ID)
}

// RestoreMemory restores a memory with its earlier versions, after the entities
// that they mention. It gets a new slug if another memory has its own.
func RestoreMemory(w Writer, m Memory, versions []Memory) (added bool, err error) {
	if _, found, err := Lookup(w.Memory(m.ID)); found || err != nil {
		return false, err
	}
	if assignTitleAndSlug(w, &m) != nil {
		m.Slug = ""
	}
	m.tidy()
	if err := cmp.Or(assignTitleAndSlug(w, &m), checkVersions(w, m, versions)); err != nil {
		return false, err
	}
	for _, v := range versions {
		v.tidy()
		if err := w.PutVersion(v); err != nil {
			return false, err
		}
	}
	return true, logged(w, w.PutMemory(m), MemoryCreated, m.ID)
}

// checkVersions reports why a memory and its earlier versions, which come from
// a file that anyone may have edited, cannot be stored.
func checkVersions(r Reader, m Memory, earlier []Memory) error {
	for i, v := range append(slices.Clone(earlier), m) {
		if v.ID != m.ID || v.Version != i+1 {
			return Invalid("versions: must have the memory's id, and be numbered from 1 with no gap")
		}
		if err := v.Validate(); err != nil {
			return err
		}
		for _, mention := range v.Mentions {
			if _, found, err := Lookup(r.Entity(mention.Entity)); !found {
				return cmp.Or(err, Invalid("entities: one of them does not exist"))
			}
		}
	}
	return nil
}

// RestoreLink restores a link. The memory that it supersedes is retired only if
// the store still had it as active.
func RestoreLink(w Writer, l Link, now time.Time) (added bool, err error) {
	if _, found, err := Lookup(w.Link(l.ID)); found || err != nil {
		return false, err
	}
	stamp(&l.CreatedAt, &l.ResolvedAt)
	if _, added, err = putLink(w, l); !added || err != nil || l.Type != Supersedes {
		return added, err
	}
	old, err := w.Memory(l.To)
	if err != nil || old.Lifecycle == Superseded || old.Lifecycle == Archived {
		return true, err
	}
	return true, updateRetirement(w, l.To, now)
}

// RestoreRelation restores a relation.
func RestoreRelation(w Writer, rel Relation) (added bool, err error) {
	if _, found, err := Lookup(w.Relation(rel.ID)); found || err != nil || rel.From == rel.To {
		return false, err
	}
	if rel.Memory != "" {
		if _, err := w.Memory(rel.Memory); err != nil {
			return false, err
		}
	}
	stamp(&rel.CreatedAt)
	_, added, err = putRelation(w, rel)
	return added, err
}

// RestoreTurn restores a turn of an exported conversation. If another turn
// has taken its position, it goes to the end.
func RestoreTurn(w Writer, exported Conversation, t Turn) (added bool, err error) {
	if _, found, err := Lookup(w.Turn(t.ID)); found || err != nil {
		return false, err
	}
	if t.Conversation != exported.ID {
		return false, Invalid("conversation: the turn belongs to another")
	}
	c, found, err := Lookup(w.Conversation(exported.ID))
	if err := cmp.Or(err, exported.Validate()); err != nil {
		return false, err
	}
	if !found {
		c, c.Turns = exported, 0
		stamp(&c.StartedAt, &c.LastAt)
	}
	for other, err := range w.Turns(c.ID, t.Position) {
		if err != nil {
			return false, err
		}
		if other.Position == t.Position {
			t.Position = c.Next
		}
		break
	}
	counted := c
	if _, err := putTurn(w, &counted, t); err != nil {
		return false, err
	}
	counted.Project, counted.Next = c.Project, max(c.Next, counted.Next)
	return true, w.PutConversation(counted)
}
