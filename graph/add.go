package graph

import (
	"cmp"
	"slices"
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

// A Reading is what a memory refers to: names, and claims between them.
type Reading struct {
	Names  []Name
	Claims []Claim
}

// A Claim is a relation that a memory states between two of its names, which
// are given by their place in [Reading.Names].
type Claim struct {
	From, To int
	Label    string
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
	if m.Mentions, err = refer(w, m.ID, d.Reading, now); err != nil {
		return m, false, err
	}
	return m, true, w.PutMemory(m)
}

// refer resolves a reading's names, and stores its claims as relations.
func refer(w Writer, memory string, reading Reading, now time.Time) ([]Mention, error) {
	mentions, ids, err := mention(w, nil, reading.Names, now)
	if err != nil {
		return nil, err
	}
	for _, c := range reading.Claims {
		if from, to := ids[c.From], ids[c.To]; from != "" && to != "" && from != to {
			if _, _, err := Relate(w, Relation{From: from, To: to, Label: c.Label, Memory: memory}, now); err != nil {
				return nil, err
			}
		}
	}
	return mentions, nil
}

// mention adds names to a list of mentions, each entity once. It also returns
// each name's entity, or "" for a found name that there was no room for.
func mention(w Writer, have []Mention, names []Name, now time.Time) ([]Mention, []string, error) {
	mentions, ids := append([]Mention{}, have...), make([]string, len(names))
	for i, n := range names {
		if n = n.tidy(); !n.Given && (len(mentions) >= MaxListLength || n.validate() != nil) {
			continue
		}
		e, err := resolveName(w, n, now)
		if err != nil {
			return nil, nil, err
		}
		ids[i] = e.ID
		spelling := n.Name
		if n.Handle() {
			spelling = e.Name
		}
		at := slices.IndexFunc(mentions, func(m Mention) bool { return m.Entity == e.ID })
		if at < 0 {
			mentions = append(mentions, Mention{e.ID, spelling, n.Given})
			continue
		}
		mentions[at].Given = mentions[at].Given || n.Given
		if len(spelling) > len(mentions[at].Name) {
			mentions[at].Name = spelling
		}
	}
	if len(mentions) > MaxListLength {
		return nil, nil, Invalid("entities: more than the limit of %d", MaxListLength)
	}
	return mentions, ids, nil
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
