package graph

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// An EntityEdit changes the parts of an entity that it sets.
type EntityEdit struct {
	Name          string    `json:"name,omitempty" jsonschema_description:"A new name. The old one becomes an alias. The owner stays person:me, and gains an alias."`
	Type          string    `json:"type,omitempty"`
	Aliases       *[]string `json:"aliases,omitempty" jsonschema_description:"Replaces its other names."`
	RemoveAliases []string  `json:"remove_aliases,omitempty" jsonschema_description:"Names that it no longer goes by."`
}

// EditEntity renames an entity, changes its type or changes its aliases.
func EditEntity(w Writer, e Entity, edit EntityEdit, now time.Time) (Entity, error) {
	old, name, aliases := e, strings.TrimSpace(edit.Name), *cmp.Or(edit.Aliases, &e.Aliases)
	switch {
	case e.IsOwner() && edit.Type != "" && edit.Type != e.Type:
		return e, Invalid("type: the owner is always a person")
	case e.IsOwner() && name != "":
		aliases = append(slices.Clone(aliases), name)
	case !e.Unnamed:
		aliases = append(slices.Clone(aliases), old.Name)
		fallthrough
	default:
		e = e.renamed(cmp.Or(edit.Type, e.Type), cmp.Or(name, e.Name))
		e.Named, e.Unnamed = e.Named || name != "", e.Unnamed && name == ""
	}
	e.Aliases = nil
	seen := map[string]bool{NameKey(e.Name): true}
	for _, alias := range aliases {
		if key := NameKey(alias); !seen[key] {
			seen[key] = true
			e.Aliases = append(e.Aliases, strings.TrimSpace(alias))
		}
	}
	for _, alias := range edit.RemoveAliases {
		if !e.removeAlias(alias) {
			return e, Invalid("remove_aliases: %q is no alias of its own; a name that comes from a merge or a relation goes when that is undone", alias)
		}
	}
	if edit.Aliases != nil || len(edit.RemoveAliases) > 0 {
		if err := w.Scrub(); err != nil {
			return e, err
		}
	}
	if _, taken, err := holder(w, e.Handle(), e.ID); err != nil {
		return e, err
	} else if taken && e.Handle() != old.Handle() {
		return e, Errorf(ErrConflict, "name: %s already exists; merge the two, or choose another name", e.Handle())
	}
	return updateEntity(w, e, now)
}

// removeAlias also forgets the handle that the entity had under that name.
func (e *Entity) removeAlias(alias string) (found bool) {
	had := len(e.Aliases)
	e.Aliases = slices.DeleteFunc(e.Aliases, func(own string) bool { return NameKey(own) == NameKey(alias) })
	e.Former = slices.DeleteFunc(e.Former, func(handle string) bool {
		_, name, _ := strings.Cut(handle, ":")
		name, _, _ = strings.Cut(name, ".")
		return NameKey(name) == NameKey(alias)
	})
	return len(e.Aliases) < had
}

// KeepApart notes that two entities are not one.
func KeepApart(w Writer, e, other Entity, now time.Time) (Entity, error) {
	if e.ID == other.ID {
		return e, Errorf(ErrConflict, "from: these are one entity; unmerge or split it")
	}
	e.Distinct = union(e.Distinct, other.ID)
	return updateEntity(w, e, now)
}
