package graph

import (
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/labels"
)

// A Reading is what a memory refers to: names, and claims between them.
type Reading struct {
	Names  []Name
	Claims []Claim
	// Closed says that the given names are all of its proper names. A claim with another is left out.
	Closed bool
}

// A Claim is a relation that a memory states between two of its names, which
// are given by their place in [Reading.Names].
type Claim struct {
	From, To    int
	Label, Role string
	Past        bool
}

// A StatedRelation is a claim whose ends are not entities yet, as a proposal has them.
type StatedRelation struct {
	From  StatedEnd `json:"from"`
	Label string    `json:"label"`
	To    StatedEnd `json:"to"`
	Role  string    `json:"role,omitempty"`
	Past  bool      `json:"past,omitempty"`
}

// A StatedEnd is an end of a [StatedRelation].
type StatedEnd struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Unnamed bool   `json:"unnamed,omitempty"`
}

// Stated returns the claims between the names that were found in the text.
func (r Reading) Stated() (all []StatedRelation) {
	for _, c := range r.Claims {
		if from, to := r.Names[c.From].tidy(), r.Names[c.To].tidy(); from.validate() == nil && to.validate() == nil && !from.Given && !to.Given {
			all = append(all, StatedRelation{StatedEnd{from.Name, from.Type, from.Unnamed}, c.Label, StatedEnd{to.Name, to.Type, to.Unnamed}, c.Role, c.Past})
		}
	}
	return all
}

// IsOfOwner reports whether an end of a claim is the owner, or is known only by a role to them.
func (r Reading) IsOfOwner(c Claim) bool {
	return slices.ContainsFunc([]Name{r.Names[c.From], r.Names[c.To]}, func(n Name) bool { return n.IsOwner() || n.Unnamed && strings.HasPrefix(n.Name, "my ") })
}

// StoredReading returns the reading that a memory's mentions and relations amount to.
func StoredReading(r Reader, m Memory) (reading Reading, err error) {
	for _, mention := range m.Mentions {
		e, err := r.Entity(mention.Entity)
		if err != nil {
			return reading, err
		}
		reading.Names = append(reading.Names, Name{Name: mention.Name, Type: e.Type, Implied: mention.Implied, Unnamed: e.Unnamed})
	}
	relations, err := r.RelationsOf(m.ID)
	for _, rel := range relations {
		if from, to := placeOf(m.Mentions, rel.From), placeOf(m.Mentions, rel.To); from >= 0 && to >= 0 {
			reading.Claims = append(reading.Claims, Claim{from, to, rel.Label, rel.Role, rel.Past})
		}
	}
	return reading, err
}

func placeOf(mentions []Mention, entity string) int {
	return slices.IndexFunc(mentions, func(m Mention) bool { return m.Entity == entity })
}

// tieOf returns the label of the role in which a reading has a name stand to the owner, or nothing.
func (r Reading) tieOf(name int) string {
	for _, c := range r.Claims {
		l, holder, anchor := labels.Of(c.Label), c.To, c.From
		if l.HolderIsFrom() {
			holder, anchor = anchor, holder
		}
		if l.TiesByRole(c.Role) && NameKey(r.Names[holder].Name) == NameKey(r.Names[name].Name) && r.Names[anchor].IsOwner() {
			return c.Label
		}
	}
	return ""
}

// A mentioner gathers a memory's mentions, each entity once.
type mentioner struct {
	Writer
	now      time.Time
	mentions []Mention
}

// add returns a name's entity, or "" for a found name that is not valid or that there is no room for.
func (m *mentioner) add(n Name, known clues) (string, error) {
	if n = n.tidy(); !n.Given && (len(m.mentions) >= MaxListLength || n.validate() != nil) {
		return "", nil //nolint:nilerr // a name that the reader found is only left out
	}
	e, err := resolveName(m, n, known, m.now)
	if err != nil {
		return "", err
	}
	spelling := n.Name
	if n.Handle() {
		spelling = e.Name
	}
	at := placeOf(m.mentions, e.ID)
	if at < 0 {
		at, m.mentions = len(m.mentions), append(m.mentions, Mention{e.ID, spelling, n.Given, n.Implied})
	}
	own := &m.mentions[at]
	if own.Given, own.Implied = own.Given || n.Given, own.Implied && n.Implied; len(spelling) > len(own.Name) {
		own.Name = spelling
	}
	if len(m.mentions) > MaxListLength {
		return "", Invalid("entities: more than the limit of %d", MaxListLength)
	}
	return e.ID, nil
}

// addImplied is add for an end with no proper name. "Anna's husband" has the number of that Anna.
func (m *mentioner) addImplied(n Name) (string, error) {
	for _, mention := range m.mentions {
		if n.Unnamed && !mention.Implied && strings.HasPrefix(n.Name, mention.Name+"'s ") {
			whose, err := m.Entity(mention.Entity)
			if err != nil {
				return "", err
			}
			return m.add(n, clues{number: whose.Number})
		}
	}
	return m.add(n, clues{})
}

// mentioned returns the entity that goes by a name among those that were added, or "".
func (m *mentioner) mentioned(n Name) (string, error) {
	for _, mention := range m.mentions {
		e, err := m.Entity(mention.Entity)
		if key := NameKey(n.Name); err != nil || slices.Contains(e.Keys(), "name:"+key) || slices.Contains(e.Keys(), "short:"+key) {
			return e.ID, err
		}
	}
	return "", nil
}

func withGiven(w Writer, have []Mention, names []Name, now time.Time) ([]Mention, error) {
	m := mentioner{w, now, slices.Clone(have)}
	for _, n := range names {
		if _, err := m.add(n, clues{}); err != nil {
			return nil, err
		}
	}
	return m.mentions, nil
}

// refer resolves a reading's names, and stores its claims as relations that were known from a time on.
// Of several namesakes, it prefers one that the memory had before.
func refer(w Writer, memory string, reading Reading, before []Mention, known, now time.Time) (_ []Mention, err error) {
	m, ids := mentioner{w, now, []Mention{}}, make([]string, len(reading.Names))
	for i, n := range reading.Names {
		switch {
		case n.Implied:
		case reading.Closed && !n.Given:
			ids[i], err = m.mentioned(n)
		default:
			ids[i], err = m.add(n, clues{tie: reading.tieOf(i), mentioned: slices.Concat(before, m.mentions), beside: reading.Names})
		}
		if err != nil {
			return nil, err
		}
	}
	stands := func(end int) bool { return ids[end] != "" || reading.Names[end].Implied }
	for _, c := range reading.Claims {
		if !stands(c.From) || !stands(c.To) {
			continue
		}
		if c.Role = strings.Join(strings.Fields(c.Role), " "); checkOptionalName("role", c.Role) != nil {
			c.Role = ""
		}
		for _, end := range []int{c.From, c.To} {
			if ids[end] != "" {
				continue
			}
			if ids[end], err = m.addImplied(reading.Names[end]); err != nil {
				return nil, err
			}
		}
		if from, to := ids[c.From], ids[c.To]; from != "" && to != "" && from != to {
			if _, _, err := Relate(w, Relation{From: from, To: to, Label: c.Label, Role: c.Role, Past: c.Past, Memory: memory}, known); err != nil {
				return nil, err
			}
		}
	}
	return m.mentions, nil
}

// AddRelations gives a stored memory the relations of a reading, and the entities that they need. Its
// text has always stated them, so it makes no new version.
func AddRelations(w Writer, m Memory, reading Reading, now time.Time) error {
	reading.Names = slices.Clone(reading.Names)
	for i := range reading.Names {
		if !slices.ContainsFunc(reading.Claims, func(c Claim) bool { return c.From == i || c.To == i }) {
			reading.Names[i] = Name{}
		}
	}
	old, err := w.RelationsOf(m.ID)
	if err != nil || len(m.Mentions)+2*len(reading.Claims) > MaxListLength {
		return err
	}
	found, err := refer(w, m.ID, reading, m.Mentions, m.UpdatedAt, now)
	if err != nil {
		return err
	}
	if err := dropRestated(w, m.ID, old); err != nil {
		return err
	}
	for _, mention := range found {
		if placeOf(m.Mentions, mention.Entity) >= 0 {
			continue
		}
		namesake := slices.IndexFunc(m.Mentions, func(old Mention) bool { return !old.Given && NameKey(old.Name) == NameKey(mention.Name) })
		if namesake >= 0 && placeOf(found, m.Mentions[namesake].Entity) < 0 {
			err = moveMention(w, m.ID, m.Mentions[namesake].Entity, mention.Entity, now)
		} else {
			m.Mentions = append(m.Mentions, mention)
			err = logged(w, w.PutMemory(m), MemoryUpdated, m.ID)
		}
		if err != nil {
			return err
		}
		if m, err = w.Memory(m.ID); err != nil {
			return err
		}
	}
	return nil
}

// dropRestated deletes a memory's old relations that it now has again, with a role or as past.
func dropRestated(w Writer, memory string, old []Relation) error {
	all, err := w.RelationsOf(memory)
	if err != nil {
		return err
	}
	for _, rel := range old {
		if !slices.ContainsFunc(all, func(o Relation) bool {
			return !slices.Contains(old, o) && o.From == rel.From && o.To == rel.To && o.Label == rel.Label
		}) {
			continue
		}
		if err := Unrelate(w, rel.ID); err != nil {
			return err
		}
	}
	return nil
}
