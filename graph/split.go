package graph

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Split moves some of an entity's memories, and the relations that they state, to a new entity. That
// has the same name and type unless as gives others. [Unsplit] undoes it.
func Split(w Writer, e Entity, memories []Memory, as Name, now time.Time) (Entity, error) {
	from, err := sharedMember(w, e, memories)
	if err != nil {
		return e, err
	}
	part := Entity{Type: cmp.Or(as.Type, from.Type), Name: cmp.Or(strings.TrimSpace(as.Name), from.Name), Named: as.Name != "", SplitFrom: from.ID}
	part.Unnamed = from.Unnamed && !part.Named
	if part, err = createEntity(w, part, now); err != nil {
		return part, err
	}
	for _, m := range memories {
		if err := repoint(w, m.ID, from.ID, part.ID); err != nil {
			return part, err
		}
	}
	if stays, err := mentioned(w, []Entity{from}); err != nil || stays || from.Kept {
		return part, err
	}
	return part, Invalid("memories: those are all that mention %s; rename or unmerge it instead", from.Handle())
}

// sharedMember returns the one record of an entity's family that some memories all mention.
func sharedMember(r Reader, e Entity, memories []Memory) (Entity, error) {
	members, err := family(r, e)
	if err != nil || len(memories) == 0 {
		return e, cmp.Or(err, Invalid("memories: name at least one"))
	}
	var shared Entity
	for _, m := range memories {
		at := slices.IndexFunc(members, func(member Entity) bool { return placeOf(m.Mentions, member.ID) >= 0 })
		if at < 0 {
			return e, Invalid("memories: %s does not name %s", m.ID, e.Handle())
		}
		if shared.ID != "" && shared.ID != members[at].ID {
			return e, Invalid("memories: they name %s and %s, which are merged; split them one at a time", shared.Handle(), members[at].Handle())
		}
		shared = members[at]
	}
	return shared, nil
}

// Unsplit gives all of an entity's memories and relations back to the one that it was split from, and returns that.
func Unsplit(w Writer, part Entity, _ time.Time) (Entity, error) {
	if part.SplitFrom == "" {
		return part, Errorf(ErrConflict, "%s was not split from another entity; name the one that was", part.Handle())
	}
	from, found, err := Lookup(w.Entity(part.SplitFrom))
	if !found {
		return part, cmp.Or(err, Errorf(ErrConflict, "the entity that %s was split from no longer exists", part.Handle()))
	}
	if members, err := family(w, part); err != nil || len(members) > 1 {
		return part, cmp.Or(err, Errorf(ErrConflict, "%s has been merged since; unmerge it first", part.Handle()))
	}
	ids, err := Collect(w.Mentioning(part.ID))
	if err != nil {
		return part, err
	}
	for _, id := range ids {
		if err := repoint(w, id, part.ID, from.ID); err != nil {
			return part, err
		}
	}
	if err := moveRelations(w, part.ID, part.ID, from.ID); err != nil {
		return part, err
	}
	return from, deleteEntities(w, []Entity{part})
}

// moveMention is repoint, and tidies up the entity that the memory leaves.
func moveMention(w Writer, memory, from, to string, now time.Time) error {
	if err := repoint(w, memory, from, to); err != nil {
		return err
	}
	left, err := w.Entity(from)
	if err != nil {
		return err
	}
	return release(w, Mention{Entity: from, Name: left.Name}, now)
}

// repoint has a memory mention one entity in place of another. Whom a name meant is no part of what
// was said, so it changes every version and makes no new one.
func repoint(w Writer, memory, from, to string) error {
	m, err := w.Memory(memory)
	if err != nil {
		return err
	}
	versions, err := AllVersions(w, m)
	if err != nil {
		return err
	}
	for _, v := range versions {
		if at := placeOf(v.Mentions, from); at >= 0 && placeOf(v.Mentions, to) >= 0 {
			v.Mentions = slices.Delete(v.Mentions, at, at+1)
		} else if at >= 0 {
			v.Mentions[at].Entity = to
		}
		if v.Version < m.Version {
			err = w.PutVersion(v)
		} else {
			err = logged(w, w.PutMemory(v), MemoryUpdated, v.ID)
		}
		if err != nil {
			return err
		}
	}
	return moveRelations(w, memory, from, to)
}

// moveRelations changes an end of the relations of a memory or an entity.
func moveRelations(w Writer, of, from, to string) error {
	relations, err := w.RelationsOf(of)
	if err != nil {
		return err
	}
	for _, rel := range relations {
		switch from {
		case rel.From:
			rel.From = to
		case rel.To:
			rel.To = to
		default:
			continue
		}
		if rel.From == rel.To {
			err = Unrelate(w, rel.ID)
		} else {
			_, err = Correct(w, rel)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
