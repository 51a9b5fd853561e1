package graph

import (
	"cmp"
	"time"
)

// A Draft is a memory that is not stored yet, with what its text refers to.
type Draft struct {
	Memory
	Reading
	// Unread is set if the text was read without the reader's model.
	Unread *Unread
}

// An Unread notes a memory that is to be read again, and which of its fields its writer gave.
type Unread struct {
	Memory   string `json:"memory"`
	User     string `json:"user"`
	Category bool   `json:"category,omitempty"`
	Layer    bool   `json:"layer,omitempty"`
	Trace    bool   `json:"trace,omitempty"`
}

// Add stores a new memory, with its entities and relations. If an active memory
// already says the same, that one is returned and created is false.
func Add(w Writer, d Draft, now time.Time) (m Memory, created bool, err error) {
	m = d.Memory
	m.ID, m.Version, m.Lifecycle = NewID(), 1, Active
	m.CreatedAt, m.UpdatedAt = now, now
	m.SaidAt = cmp.Or(Stamp(m.SaidAt), now)
	m.ValidFrom = cmp.Or(Stamp(m.ValidFrom), m.SaidAt)
	m.Confidence = m.Source.Confidence()
	m.tidy()

	old, known, err := Repeated(w, m, now)
	if known {
		m, err = mergeRepeat(w, old, m, d.Names, now)
	}
	if known || err != nil {
		return m, false, err
	}

	if err := assignTitleAndSlug(w, &m); err != nil {
		return m, false, err
	}
	// Logged first, so that followers hear of the memory before its entities.
	if err := logged(w, m.Validate(), MemoryCreated, m.ID); err != nil {
		return m, false, err
	}
	if m.Mentions, err = refer(w, m.ID, d.Reading, nil, now, now); err != nil {
		return m, false, err
	}
	return m, true, w.PutMemory(m)
}

// Find returns the memory with the given id or slug, if the scope's agent may
// see it.
func Find(r Reader, scope Scope, ref string) (Memory, error) {
	m, found, err := Lookup(r.Memory(ref))
	if err != nil {
		return m, err
	}
	if !found {
		holders, err := r.MemoriesWith(slugKey(ref))
		if err != nil {
			return m, err
		}
		if found = len(holders) > 0; found {
			m = holders[0]
		}
	}
	if !found || !scope.Everywhere().Sees(m.Project, m.PrivateTo) {
		return Memory{}, ErrNoMemory()
	}
	return m, nil
}

// ErrNoMemory is the error for a memory that does not exist, or is withheld from the caller.
func ErrNoMemory() error {
	return Errorf(ErrNotFound, "no memory has that id or slug; recall and list give the ids")
}
