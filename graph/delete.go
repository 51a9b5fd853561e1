package graph

import (
	"slices"
	"strings"
	"time"
)

// Delete removes a memory for good, with its versions, vectors, links and
// relations, the entities that nothing else mentions, and whatever quotes it or
// was derived from it. What it superseded stays superseded, and the lineage
// closes over the gap. What a conflict with it concealed stays sensitive, since
// it may reveal the deleted fact.
func Delete(w Writer, id string, now time.Time) error {
	m, err := w.Memory(id)
	if err != nil {
		return err
	}
	versions, err := AllVersions(w, m)
	if err != nil {
		return err
	}
	if err := w.Log(MemoryDeleted, id); err != nil {
		return err
	}
	if err := unlinkAll(w, id, now); err != nil {
		return err
	}
	if err := unrelateAll(w, id); err != nil {
		return err
	}
	if err := w.DeleteMemory(id); err != nil {
		return err
	}
	var released []Mention
	for _, v := range versions {
		for _, mention := range v.Mentions {
			if slices.Contains(released, mention) {
				continue
			}
			released = append(released, mention)
			if err := release(w, mention, now); err != nil {
				return err
			}
			if err := respellNamesakes(w, mention, now); err != nil {
				return err
			}
		}
	}
	return deleteCopies(w, id, now)
}

func unlinkAll(w Writer, id string, now time.Time) error {
	newer, older, err := neighbours(w, id)
	if err != nil {
		return err
	}
	links, err := w.LinksOf(id)
	if err != nil {
		return err
	}
	for _, l := range links {
		if err := logged(w, w.DeleteLink(l.ID), LinkDeleted, l.ID); err != nil {
			return err
		}
	}
	for _, from := range newer {
		for _, to := range older {
			if _, _, err := putLink(w, Link{ID: NewID(), Type: Supersedes, From: from, To: to, CreatedAt: Stamp(now)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// release tidies up after a mention has gone. Entities that are merged stand
// or fall together, since each is a name that the owner gave the others.
func release(w Writer, gone Mention, now time.Time) error {
	e, found, err := Lookup(w.Entity(gone.Entity))
	if !found {
		return err
	}
	members, err := family(w, e)
	if err != nil {
		return err
	}
	needed, err := mentioned(w, members)
	switch {
	case err != nil:
		return err
	case !needed && !slices.ContainsFunc(members, func(e Entity) bool { return e.Kept }):
		return deleteEntities(w, members)
	case !e.Named && !e.Unnamed && !e.IsOwner() && NameKey(gone.Name) == NameKey(e.Name):
		return respell(w, e, now)
	}
	return nil
}

// respellNamesakes takes a full name from those who had it only through a split.
func respellNamesakes(w Writer, gone Mention, now time.Time) error {
	if !strings.Contains(gone.Name, " ") {
		return nil
	}
	namesakes, err := w.EntitiesWith("name:" + NameKey(gone.Name))
	if err != nil {
		return err
	}
	for _, e := range namesakes {
		if e.ID == gone.Entity || e.Named || e.Kept || NameKey(e.Name) != NameKey(gone.Name) {
			continue
		}
		if err := respell(w, e, now); err != nil {
			return err
		}
	}
	return nil
}

func mentioned(r Reader, entities []Entity) (bool, error) {
	for _, e := range entities {
		for _, err := range r.Mentioning(e.ID) {
			return err == nil, err
		}
	}
	return false, nil
}

// respell names an entity as the remaining memories do. Without it, "Chen"
// would outlive the only memory that said "Sarah Chen".
func respell(w Writer, e Entity, now time.Time) error {
	fullest := ""
	for id, err := range w.Mentioning(e.ID) {
		if err != nil {
			return err
		}
		spellings, err := spellingsOf(w, id, e.ID)
		if err != nil {
			return err
		}
		for _, spelling := range spellings {
			if NameKey(spelling) == NameKey(e.Name) {
				return nil
			}
			if len(spelling) > len(fullest) {
				fullest = spelling
			}
		}
	}
	if fullest == "" {
		return nil
	}
	e.Name, e.Number, e.Former = fullest, 0, nil
	ties, err := TiesOf(w, e)
	if err == nil && (len(ties) > 0 || e.SplitFrom != "") { // it is known not to be its namesake
		e, err = withFreeHandle(w, e)
	}
	if err != nil {
		return err
	}
	if _, err := updateEntity(w, e, now); err != nil {
		return err
	}
	// A handle stands for one entity, so two that now have the same are merged.
	if shared, err := sharesHandle(w, e); !shared {
		return err
	}
	twin, _, err := holder(w, e.Handle(), e.ID)
	if err != nil {
		return err
	}
	if e.MergedInto != "" {
		e, twin = twin, e // what the owner merged it into keeps its name
	}
	return errorOf(Merge(w, e, twin, now))
}

func spellingsOf(r Reader, memory, entity string) ([]string, error) {
	m, err := r.Memory(memory)
	if err != nil {
		return nil, err
	}
	versions, err := AllVersions(r, m)
	var spellings []string
	for _, v := range versions {
		for _, mention := range v.Mentions {
			if mention.Entity == entity {
				spellings = append(spellings, mention.Name)
			}
		}
	}
	return spellings, err
}

// DeleteEntity removes an entity that no memory mentions, with its relations
// and whatever is merged with it.
func DeleteEntity(w Writer, e Entity) error {
	members, err := family(w, e)
	if err != nil {
		return err
	}
	needed, err := mentioned(w, members)
	if err != nil {
		return err
	}
	if needed {
		return Errorf(ErrConflict, "memories still mention this entity; delete them, and it goes too")
	}
	return deleteEntities(w, members)
}

func deleteEntities(w Writer, entities []Entity) error {
	for _, e := range entities {
		if err := unrelateAll(w, e.ID); err != nil {
			return err
		}
		if err := logged(w, w.DeleteEntity(e.ID), EntityDeleted, e.ID); err != nil {
			return err
		}
	}
	return nil
}
