package graph

import (
	"cmp"
	"strings"
	"time"
)

// A Relation is a labelled edge between two entities, read as "from label to".
type Relation struct {
	ID        string    `json:"id"`
	From      string    `json:"from"`
	Label     string    `json:"label"`
	To        string    `json:"to"`
	Role      string    `json:"role,omitempty" jsonschema_description:"The memory's own word for it, such as dentist."`
	Past      bool      `json:"past,omitempty" jsonschema_description:"It is told of as over."`
	Memory    string    `json:"memory,omitempty" jsonschema_description:"The memory that states it. The relation holds only while that memory does."`
	CreatedAt time.Time `json:"created_at"`
}

// Validate reports the first field that breaks a rule.
func (r Relation) Validate() error {
	if r.From == r.To {
		return Invalid("to: an entity cannot be related to itself")
	}
	return cmp.Or(checkIDs("id", r.ID), checkIDs("from", r.From), checkName("label", r.Label), checkIDs("to", r.To), checkOptionalName("role", r.Role))
}

// Relate stores a relation between two entities that exist. If the same one is
// there already, it is returned and created is false.
func Relate(w Writer, rel Relation, now time.Time) (_ Relation, created bool, _ error) {
	rel.ID, rel.Label, rel.CreatedAt = NewID(), strings.TrimSpace(rel.Label), Stamp(now)
	return putRelation(w, rel)
}

func putRelation(w Writer, rel Relation) (Relation, bool, error) {
	if err := rel.Validate(); err != nil {
		return rel, false, err
	}
	if err := errorOf(w.Entity(rel.From)); err != nil {
		return rel, false, err
	}
	if err := errorOf(w.Entity(rel.To)); err != nil {
		return rel, false, err
	}
	existing, err := w.RelationsOf(cmp.Or(rel.Memory, rel.From))
	if err != nil {
		return rel, false, err
	}
	for _, old := range existing {
		if old.From == rel.From && old.To == rel.To && old.Label == rel.Label && old.Memory == rel.Memory && old.Past == rel.Past && (rel.Role == "" || old.Role == rel.Role) {
			return old, false, nil
		}
	}
	return rel, true, logged(w, w.PutRelation(rel), RelationCreated, rel.ID)
}

// Unrelate deletes a relation.
func Unrelate(w Writer, id string) error {
	if _, err := w.Relation(id); err != nil {
		return err
	}
	return logged(w, w.DeleteRelation(id), RelationDeleted, id)
}

// Correct replaces a relation with next, which keeps its id, its memory and its place in time.
func Correct(w Writer, next Relation) (Relation, error) {
	if err := Unrelate(w, next.ID); err != nil {
		return next, err
	}
	next.Label = strings.TrimSpace(next.Label)
	next, _, err := putRelation(w, next)
	return next, err
}

// unrelateAll deletes the relations of an entity, or those that a memory states.
func unrelateAll(w Writer, id string) error {
	relations, err := w.RelationsOf(id)
	if err != nil {
		return err
	}
	for _, rel := range relations {
		if err := Unrelate(w, rel.ID); err != nil {
			return err
		}
	}
	return nil
}
