package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/labels"
)

// An Entity is someone or something that memories mention, as it is stored.
// Outside the store it is known by its [Entity.Handle].
type Entity struct {
	ID      string   `json:"id"`
	Type    string   `json:"type"`
	Name    string   `json:"name"`
	Number  int      `json:"number,omitempty" jsonschema_description:"From 2, it tells it from a namesake."`
	Unnamed bool     `json:"unnamed,omitempty" jsonschema_description:"It is known only by a role, such as my sister."`
	Common  bool     `json:"common,omitempty" jsonschema_description:"Its name is a common noun, such as peanuts."`
	Aliases []string `json:"aliases,omitempty"`
	Former  []string `json:"former_handles,omitempty"`
	// A merge only sets this pointer, and memories keep mentioning the record
	// that they named. That is what makes it cheap, and its undo exact.
	MergedInto string    `json:"merged_into,omitempty"`
	Named      bool      `json:"named,omitempty" jsonschema_description:"The owner chose its name, so no text changes it."`
	Kept       bool      `json:"kept,omitempty" jsonschema_description:"Created on its own, so it stays when no memory mentions it."`
	SplitFrom  string    `json:"split_from,omitempty"`
	Distinct   []string  `json:"distinct_from,omitempty" jsonschema_description:"The entities that it is never suggested to be merged with."`
	CreatedAt  time.Time `json:"created_at"`
	UpdatedAt  time.Time `json:"updated_at"`
}

// The owner is an entity, once a relation needs one.
const (
	OwnerName   = labels.Owner
	OwnerHandle = "person:" + OwnerName
)

// Handle is the entity's outside name, as in person:sarah_chen, or person:anna.2 for a namesake.
func (e Entity) Handle() string {
	handle := e.Type + ":" + strings.ReplaceAll(HandleKey(e.Name), " ", "_")
	if e.Number > 0 {
		handle += "." + strconv.Itoa(e.Number)
	}
	return handle
}

// IsOwner reports whether the entity is the owner.
func (e Entity) IsOwner() bool {
	return e.Type == "person" && e.Number == 0 && strings.EqualFold(e.Name, OwnerName)
}

// Keys returns what [Reader.EntitiesWith] finds the entity by. They hold names,
// so a store hashes them before putting them in a key of its own.
func (e Entity) Keys() []string {
	keys := []string{"handle:" + e.Handle()}
	for _, handle := range e.Former {
		keys = append(keys, "former:"+handle)
	}
	names := e.Aliases
	if !e.Unnamed && !e.IsOwner() { // which are everyday words
		names = append([]string{e.Name}, names...)
	}
	for _, name := range names {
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
	if e.Number < 0 {
		return Invalid("number: must not be negative")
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
	if typ != e.Type || HandleKey(name) != HandleKey(e.Name) {
		e.Number = 0
	}
	e.Type, e.Name = typ, name
	e.Former = slices.DeleteFunc(append(slices.Clone(e.Former), old), func(h string) bool { return h == e.Handle() })
	return e
}

// Keep makes sure that an entity exists. One that no memory mentions is marked
// to stay; one that memories brought in still goes with them, unless it is the owner.
func Keep(w Writer, n Name, now time.Time) (Entity, error) {
	e, err := resolveName(w, n, clues{}, now)
	if err != nil || e.Kept {
		return e, err
	}
	needed, err := mentioned(w, []Entity{e})
	if err != nil || needed && !e.IsOwner() {
		return e, err
	}
	e.Kept = true
	return updateEntity(w, e, now)
}
