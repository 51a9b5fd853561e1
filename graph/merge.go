package graph

import (
	"cmp"
	"slices"
	"time"
)

// Root returns the entity that e was merged into, or e itself.
func Root(r Reader, e Entity) (Entity, error) {
	for seen := []string{e.ID}; e.MergedInto != ""; seen = append(seen, e.ID) {
		if slices.Contains(seen, e.MergedInto) {
			return e, Errorf(ErrConflict, "entity %s is merged into itself", e.ID)
		}
		var err error
		if e, err = r.Entity(e.MergedInto); err != nil {
			return e, err
		}
	}
	return e, nil
}

// family returns e's root, and then all that is merged into it.
func family(r Reader, e Entity) ([]Entity, error) {
	root, err := Root(r, e)
	members := []Entity{root}
	for i := 0; i < len(members) && err == nil; i++ {
		var merged []Entity
		merged, err = r.EntitiesWith("into:" + members[i].ID)
		members = append(members, merged...)
	}
	return members, err
}

// Merge makes e another name for into, and returns the merged entity.
func Merge(w Writer, e, into Entity, now time.Time) (Entity, error) {
	e, fromErr := Root(w, e)
	into, intoErr := Root(w, into)
	if err := cmp.Or(fromErr, intoErr); err != nil {
		return into, err
	}
	if e.ID == into.ID {
		return into, Errorf(ErrConflict, "into: these are already one entity")
	}
	if e.IsOwner() { // who stays person:me
		e, into = into, e
	}
	e.MergedInto = into.ID
	_, err := updateEntity(w, e, now)
	return into, err
}

// Unmerge makes e an entity of its own again, with the memories that named it.
func Unmerge(w Writer, e Entity, now time.Time) (Entity, error) {
	if e.MergedInto == "" {
		return e, Errorf(ErrConflict, "%s was not merged into another entity; name the one that was", e.Handle())
	}
	into, err := w.Entity(e.MergedInto)
	if err != nil {
		return e, err
	}
	e.MergedInto = ""
	if e, err = updateEntity(w, e, now); err != nil {
		return e, err
	}
	members, err := family(w, e)
	if err != nil {
		return e, err
	}
	for _, member := range members {
		if shared, err := sharesHandle(w, member); shared || err != nil {
			if err != nil {
				return e, err
			}
			return e, Errorf(ErrConflict, "two entities would then be %s; rename one first", member.Handle())
		}
	}
	// Either side may have lasted only through the other's memories.
	for _, side := range []Entity{e, into} {
		if err := release(w, Mention{Entity: side.ID}, now); err != nil {
			return e, err
		}
	}
	return e, nil
}
