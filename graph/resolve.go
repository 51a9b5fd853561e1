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
	if e, found, err := Lookup(r.Entity(ref)); found || err != nil {
		return e, err
	}
	key := NameKey(ref)
	for _, lookup := range []string{"handle:" + ref, "former:" + ref, "name:" + key, "short:" + key} {
		found, err := distinct(r, lookup)
		switch {
		case err != nil:
			return Entity{}, err
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			handles := make([]string, 0, len(found))
			for _, e := range found[:min(len(found), 10)] {
				handles = append(handles, e.Handle())
			}
			return Entity{}, Errorf(ErrConflict, "entity: the name fits several; use one of %s", strings.Join(handles, ", "))
		}
	}
	return Entity{}, Errorf(ErrNotFound, "no entity has that name or handle")
}

// KnownType returns the type of the entity that goes by a name, if one does.
func KnownType(r Reader, name string) (string, bool, error) {
	key := NameKey(name)
	for _, lookup := range []string{"name:" + key, "short:" + key} {
		found, err := r.EntitiesWith(lookup)
		if err != nil {
			return "", false, err
		}
		if len(found) > 0 {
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
func resolveName(w Writer, n Name, now time.Time) (Entity, error) {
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
	for _, match := range []func(Writer, Name, time.Time) (Entity, bool, error){sameName, fromShortName, toFullName} {
		if e, found, err := match(w, n, now); found || err != nil {
			return e, err
		}
	}
	e := Entity{ID: NewID(), Type: cmp.Or(n.Type, "thing"), Name: n.Name, CreatedAt: Stamp(now), UpdatedAt: Stamp(now)}
	if err := e.Validate(); err != nil {
		return e, err
	}
	return e, logged(w, w.PutEntity(e), EntityCreated, e.ID)
}

// sameName matches a name or an alias. A guessed type gives way to the known one.
func sameName(w Writer, n Name, now time.Time) (Entity, bool, error) {
	found, err := w.EntitiesWith("name:" + NameKey(n.Name))
	if err != nil || len(found) == 0 {
		return Entity{}, false, err
	}
	e := found[max(0, slices.IndexFunc(found, func(e Entity) bool { return e.Type == n.Type }))]
	next := e
	if n.Given && n.Type != "" && n.Type != e.Type {
		if e.Type != "thing" || e.Named || NameKey(e.Name) != NameKey(n.Name) {
			return Entity{}, false, nil
		}
		next = e.renamed(n.Type, e.Name)
	}
	if !e.Named && e.Name == strings.ToLower(e.Name) && strings.EqualFold(e.Name, n.Name) {
		next.Name = n.Name // "sarah chen" gains its capitals
	}
	if next.Name != e.Name || next.Type != e.Type {
		next, err = updateEntity(w, next, now)
	}
	return next, true, err
}

// fromShortName matches "Sarah" to the only "Sarah Chen".
func fromShortName(w Writer, n Name, _ time.Time) (Entity, bool, error) {
	found, err := distinct(w, "short:"+NameKey(n.Name))
	if err != nil || len(found) != 1 || n.Type != "" && n.Type != found[0].Type {
		return Entity{}, false, err
	}
	return found[0], true, nil
}

// toFullName matches "Sarah Chen" to a lone "Sarah", who takes the full name.
func toFullName(w Writer, n Name, now time.Time) (Entity, bool, error) {
	shorts := shortNames(n.Type, n.Name)
	if len(shorts) == 0 {
		return Entity{}, false, nil
	}
	rivals, err := w.EntitiesWith("short:" + shorts[0])
	if err != nil || len(rivals) > 0 {
		return Entity{}, false, err
	}
	found, err := w.EntitiesWith("name:" + shorts[0])
	at := slices.IndexFunc(found, func(e Entity) bool { return e.Type == n.Type && NameKey(e.Name) == shorts[0] })
	if err != nil || at < 0 || found[at].Named {
		return Entity{}, false, err
	}
	e, err := updateEntity(w, found[at].renamed(n.Type, n.Name), now)
	return e, true, err
}
