package graph

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// FindEntity returns the entity record that a handle, a name or an id refers
// to. The record may be merged into another; see [Root].
func FindEntity(r Reader, ref string) (Entity, error) {
	found, err := FindEntities(r, ref)
	switch {
	case err != nil:
		return Entity{}, err
	case len(found) == 0:
		return Entity{}, ErrNoEntity()
	case len(found) > 1:
		return Entity{}, ErrSeveralEntities(found)
	}
	return found[0], nil
}

// FindEntities returns all that a handle, a name or an id may refer to.
func FindEntities(r Reader, ref string) ([]Entity, error) {
	if e, found, err := Lookup(r.Entity(ref)); found || err != nil {
		return []Entity{e}, err
	}
	key := NameKey(ref)
	if key == OwnerName {
		ref = OwnerHandle
	}
	for _, lookup := range []string{"handle:" + ref, "former:" + ref, "name:" + key, "short:" + key} {
		if found, err := distinct(r, lookup); len(found) > 0 || err != nil {
			return found, err
		}
	}
	return nil, nil
}

// ErrNoEntity is the error for an entity that does not exist, or is withheld from the caller.
func ErrNoEntity() error { return Errorf(ErrNotFound, "no entity has that name, handle or role") }

// ErrSeveralEntities is the error for a name or a role that fits more than one.
func ErrSeveralEntities(found []Entity) error {
	handles := make([]string, len(found))
	for i, e := range found {
		handles[i] = e.Handle()
	}
	slices.Sort(handles)
	return Errorf(ErrConflict, "entity: the name fits several; use one of %s", strings.Join(handles[:min(len(handles), 10)], ", "))
}

// KnownType returns the type of the entity that goes by a name, if one does. It is empty if
// namesakes of several types do.
func KnownType(r Reader, name string) (string, bool, error) {
	key := NameKey(name)
	for _, lookup := range []string{"name:" + key, "short:" + key} {
		found, err := r.EntitiesWith(lookup)
		if err != nil {
			return "", false, err
		}
		found = slices.DeleteFunc(found, func(e Entity) bool { return e.Common })
		if slices.ContainsFunc(found, func(e Entity) bool { return e.Type != found[0].Type }) {
			return "", true, nil
		} else if len(found) > 0 {
			return found[0].Type, true, nil
		}
	}
	return "", false, nil
}

// distinct returns the entities with a key, counting merged ones as one.
func distinct(r Reader, key string) ([]Entity, error) {
	found, err := r.EntitiesWith(key)
	if err != nil || len(found) < 2 {
		return found, err
	}
	var kept []Entity
	var roots []string
	for _, e := range found {
		root, err := Root(r, e)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(roots, root.ID) {
			kept, roots = append(kept, e), append(roots, root.ID)
		}
	}
	return kept, nil
}

// resolveName returns the entity that a name refers to, and creates it if there
// is none. A short name and a full one are the same entity only while no other
// entity could be meant.
func resolveName(w Writer, n Name, known clues, now time.Time) (Entity, error) {
	n = n.tidy()
	if err := n.validate(); err != nil {
		return Entity{}, err
	}
	if n.Handle() {
		if e, found, err := Lookup(FindEntity(w, n.Name)); found || err != nil {
			return e, err
		}
		typ, name, _ := strings.Cut(n.Name, ":")
		n = Name{Name: strings.ReplaceAll(name, "_", " "), Type: typ, Given: true}
	}
	if n.IsOwner() {
		n = OwnerEnd()
	}
	fresh := Entity{Type: cmp.Or(n.Type, "thing"), Name: n.Name, Number: known.number, Unnamed: n.Unnamed, Common: n.Implied && !n.Unnamed && !n.IsOwner()}
	if n.Unnamed || n.IsOwner() {
		if e, found, err := holder(w, fresh.Handle(), ""); found || err != nil {
			return e, err
		}
		return createEntity(w, fresh, now)
	}
	for _, match := range []func(Writer, Name, clues, time.Time) (Entity, bool, error){sameName, fromShortName, toFullName} {
		if e, found, err := match(w, n, known, now); found || err != nil {
			return e, err
		}
	}
	return createEntity(w, fresh, now)
}

// createEntity stores a new entity, with a number if a namesake has its handle.
func createEntity(w Writer, e Entity, now time.Time) (Entity, error) {
	e.ID, e.CreatedAt, e.UpdatedAt = NewID(), Stamp(now), Stamp(now)
	if err := e.Validate(); err != nil {
		return e, err
	}
	e, err := withFreeHandle(w, e)
	if err != nil {
		return e, err
	}
	return e, logged(w, w.PutEntity(e), EntityCreated, e.ID)
}

func withFreeHandle(r Reader, e Entity) (Entity, error) {
	for ; ; e.Number = max(e.Number+1, 2) {
		if _, taken, err := holder(r, e.Handle(), e.ID); !taken || err != nil {
			return e, err
		}
	}
}

// sameName matches a name or an alias. A guessed type gives way to the known one.
func sameName(w Writer, n Name, known clues, now time.Time) (Entity, bool, error) {
	found, err := distinct(w, "name:"+NameKey(n.Name))
	if err != nil {
		return Entity{}, false, err
	}
	// The spice is not the dog Pepper, nor the fruit the firm.
	isProper := func(typ string) bool { return isBeing(typ) || typ == "org" || typ == "place" }
	e, chosen, err := known.choose(w, n, slices.DeleteFunc(found, func(e Entity) bool {
		return e.Type != n.Type && (n.Implied && isProper(e.Type) || !n.Implied && e.Common && isProper(n.Type))
	}))
	if !chosen {
		return e, false, err
	}
	next, isOwnName := e, NameKey(e.Name) == NameKey(n.Name)
	if n.Given && n.Type != "" && n.Type != e.Type {
		if e.Type != "thing" || e.Named || !isOwnName {
			return Entity{}, false, nil
		}
		next = e.renamed(n.Type, e.Name)
	} else if n.Sure && isBeing(n.Type) && n.Type != e.Type && isOwnName {
		if settled, err := hasSettledType(w, e); err != nil {
			return e, false, err
		} else if !settled {
			next = e.renamed(n.Type, e.Name) // the person Pepper turns out to be a dog
		}
	}
	if !e.Named && e.Name == strings.ToLower(e.Name) && strings.EqualFold(e.Name, n.Name) && !n.Implied {
		next.Name = n.Name // "sarah chen" gains its capitals
	}
	if next.Common = e.Common && n.Implied; next.Name == e.Name && next.Type == e.Type && next.Common == e.Common {
		return e, true, nil
	}
	if next, err = withFreeHandle(w, next); err != nil {
		return e, false, err
	}
	next, err = updateEntity(w, next, now)
	return next, true, err
}

// fromShortName matches "Sarah" to the only "Sarah Chen" that it can be.
func fromShortName(w Writer, n Name, known clues, _ time.Time) (Entity, bool, error) {
	found, err := distinct(w, "short:"+NameKey(n.Name))
	if err != nil || n.Implied {
		return Entity{}, false, err
	}
	if len(found) > 1 { // only a tie tells them apart
		if found, err = known.withTie(w, found); err != nil {
			return Entity{}, false, err
		}
	}
	if len(found) != 1 || n.Type != "" && n.Type != found[0].Type {
		return Entity{}, false, nil
	}
	return known.choose(w, n, found)
}

// toFullName matches "Sarah Chen" to a lone "Sarah", who takes the full name.
func toFullName(w Writer, n Name, known clues, now time.Time) (Entity, bool, error) {
	full, shorts := n.Name, shortNames(n.Type, n.Name)
	if len(shorts) == 0 {
		return Entity{}, false, nil
	}
	rivals, err := w.EntitiesWith("short:" + shorts[0])
	if err != nil || len(rivals) > 0 {
		return Entity{}, false, err
	}
	found, err := w.EntitiesWith("name:" + shorts[0])
	if err != nil {
		return Entity{}, false, err
	}
	n.Name = shorts[0]
	short, chosen, err := known.choose(w, n, slices.DeleteFunc(found, func(e Entity) bool { return e.Type != n.Type || NameKey(e.Name) != shorts[0] || e.Named }))
	if !chosen {
		return Entity{}, false, err
	}
	e, err := updateEntity(w, short.renamed(n.Type, full), now)
	return e, true, err
}
