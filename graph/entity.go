package graph

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// An Entity is someone or something that memories mention, as it is stored.
// Outside the store it is known by its [Entity.Handle].
type Entity struct {
	ID      string   `json:"id"`
	Type    string   `json:"type"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Former  []string `json:"former_handles,omitempty"`
	// A merge only sets this pointer, and memories keep mentioning the record
	// that they named. That is what makes it cheap, and its undo exact.
	MergedInto string    `json:"merged_into,omitempty"`
	Named      bool      `json:"named,omitempty" jsonschema_description:"The owner chose its name, so no text changes it."`
	Kept       bool      `json:"kept,omitempty" jsonschema_description:"Created on its own, so it stays when no memory mentions it."`
	CreatedAt  time.Time `json:"created_at"`
	UpdatedAt  time.Time `json:"updated_at"`
}

// Handle is the entity's outside name, as in person:sarah_chen.
func (e Entity) Handle() string {
	return e.Type + ":" + strings.ReplaceAll(HandleKey(e.Name), " ", "_")
}

// Keys returns what [Reader.EntitiesWith] finds the entity by. They hold names,
// so a store hashes them before putting them in a key of its own.
func (e Entity) Keys() []string {
	keys := []string{"handle:" + e.Handle()}
	for _, handle := range e.Former {
		keys = append(keys, "former:"+handle)
	}
	for _, name := range append([]string{e.Name}, e.Aliases...) {
		keys = append(keys, "name:"+NameKey(name))
		for _, short := range shortNames(e.Type, name) {
			keys = append(keys, "short:"+short)
		}
	}
	if e.MergedInto != "" {
		keys = append(keys, "into:"+e.MergedInto)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Validate reports the first field that breaks a rule.
func (e Entity) Validate() error {
	if e.Type == "" {
		return Invalid("entity type: must not be empty")
	}
	for _, alias := range e.Aliases {
		if NameKey(alias) == "" {
			return Invalid("aliases: each must hold a letter or a digit")
		}
	}
	return cmp.Or(checkIDs("id", e.ID), Name{Name: e.Name, Type: e.Type}.validate(), checkNames("aliases", e.Aliases))
}

// holder returns an entity other than the given one that has a handle.
func holder(r Reader, handle, except string) (Entity, bool, error) {
	holders, err := r.EntitiesWith("handle:" + handle)
	for _, e := range holders {
		if e.ID != except {
			return e, true, err
		}
	}
	return Entity{}, false, err
}

// sharesHandle reports whether e's handle also stands for an entity that e is
// not merged with, so that neither could be named.
func sharesHandle(r Reader, e Entity) (bool, error) {
	holders, err := distinct(r, "handle:"+e.Handle())
	return len(holders) > 1, err
}

func updateEntity(w Writer, e Entity, now time.Time) (Entity, error) {
	if err := e.Validate(); err != nil {
		return e, err
	}
	e.UpdatedAt = Stamp(now)
	return e, logged(w, w.PutEntity(e), EntityUpdated, e.ID)
}

// renamed returns e under a new type and name. Its old handle still resolves.
func (e Entity) renamed(typ, name string) Entity {
	old := e.Handle()
	e.Type, e.Name = typ, name
	e.Former = slices.DeleteFunc(append(slices.Clone(e.Former), old), func(h string) bool { return h == e.Handle() })
	return e
}

// An EntityEdit changes the parts of an entity that it sets.
type EntityEdit struct {
	Name    string    `json:"name,omitempty" jsonschema_description:"A new name. The old one becomes an alias."`
	Type    string    `json:"type,omitempty"`
	Aliases *[]string `json:"aliases,omitempty" jsonschema_description:"Replaces its other names."`
}

// EditEntity renames an entity, changes its type or sets its aliases.
func EditEntity(w Writer, e Entity, edit EntityEdit, now time.Time) (Entity, error) {
	oldName, oldHandle := e.Name, e.Handle()
	e = e.renamed(cmp.Or(edit.Type, e.Type), cmp.Or(strings.TrimSpace(edit.Name), e.Name))
	e.Named = e.Named || edit.Name != ""
	aliases := e.Aliases
	if edit.Aliases != nil {
		aliases = *edit.Aliases
		if err := w.Scrub(); err != nil {
			return e, err
		}
	}
	e.Aliases = nil
	seen := map[string]bool{NameKey(e.Name): true}
	for _, alias := range append(slices.Clone(aliases), oldName) {
		if key := NameKey(alias); !seen[key] {
			seen[key] = true
			e.Aliases = append(e.Aliases, strings.TrimSpace(alias))
		}
	}
	if _, taken, err := holder(w, e.Handle(), e.ID); err != nil {
		return e, err
	} else if taken && e.Handle() != oldHandle {
		return e, Errorf(ErrConflict, "name: %s already exists; merge the two, or choose another name", e.Handle())
	}
	return updateEntity(w, e, now)
}

// Keep makes sure that an entity exists. One that no memory mentions is marked
// to stay; one that memories brought in still goes with them.
func Keep(w Writer, n Name, now time.Time) (Entity, error) {
	e, err := resolveName(w, n, now)
	if err != nil || e.Kept {
		return e, err
	}
	needed, err := mentioned(w, []Entity{e})
	if err != nil || needed {
		return e, err
	}
	e.Kept = true
	return updateEntity(w, e, now)
}
