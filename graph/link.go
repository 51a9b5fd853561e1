package graph

import (
	"cmp"
	"slices"
	"time"
)

// A LinkType says how one memory bears on another.
type LinkType string

// The link types. A link reads "from supports to".
const (
	// Supports raises the confidence of the memory that it points to.
	Supports LinkType = "supports"
	// Contradicts is an open conflict until it is resolved.
	Contradicts LinkType = "contradicts"
	// Elaborates adds detail, which is recalled along with what it points to.
	Elaborates LinkType = "elaborates"
	// Supersedes retires the memory that it points to.
	Supersedes LinkType = "supersedes"
	// Overrides puts a project's memory in the place of a global one, in that project only.
	Overrides LinkType = "overrides"
)

// Values lists the link types.
func (LinkType) Values() []string {
	return names(Supports, Contradicts, Elaborates, Supersedes, Overrides)
}

// A Link joins two memories of one user.
type Link struct {
	ID         string    `json:"id"`
	Type       LinkType  `json:"type"`
	From       string    `json:"from"`
	To         string    `json:"to"`
	Reason     string    `json:"reason,omitempty" jsonschema_description:"Why it was made automatically. A link that a caller made has none."`
	Concealed  string    `json:"concealed,omitempty" jsonschema_description:"The memory that is sensitive only while this conflict with a sensitive one is open."`
	CreatedAt  time.Time `json:"created_at"`
	ResolvedAt time.Time `json:"resolved_at,omitzero" jsonschema_description:"When the owner settled this conflict."`
}

// Other returns the end of the link that is not the given memory.
func (l Link) Other(memory string) string {
	if l.From == memory {
		return l.To
	}
	return l.From
}

// Validate reports the first field that breaks a rule.
func (l Link) Validate() error {
	if l.From == l.To {
		return Invalid("to: a memory cannot be linked to itself")
	}
	if l.Concealed != "" && l.Concealed != l.From && l.Concealed != l.To {
		return Invalid("concealed: must be one of the link's ends")
	}
	return cmp.Or(checkIDs("id", l.ID), CheckWord("type", l.Type), checkIDs("from", l.From), checkIDs("to", l.To), checkOptionalName("reason", l.Reason))
}

// Supported is a confidence raised by the given number of active supporters.
// Each closes a quarter of the gap to 0.95.
func Supported(confidence float64, supporters int) float64 {
	for ; supporters > 0 && confidence < 0.95; supporters-- {
		confidence += (0.95 - confidence) / 4
	}
	return confidence
}

// Connect links two memories, with the link's effect in the same transaction.
// If they are already linked so, that link is returned and created is false. A
// caller's word replaces any automatic link between the two.
func Connect(w Writer, from string, t LinkType, to string, now time.Time) (l Link, created bool, err error) {
	links, err := w.LinksOf(from)
	for _, old := range links {
		switch {
		case err != nil || old.Reason == "" || old.Other(from) != to || !old.ResolvedAt.IsZero():
		case old.Type == t && (old.From == from || t == Contradicts):
			old.Reason, old.From, old.To = "", from, to
			return old, true, logged(w, w.PutLink(old), LinkUpdated, old.ID)
		default:
			err = Disconnect(w, old.ID, now)
		}
	}
	if err != nil {
		return l, false, err
	}
	return connect(w, Link{Type: t, From: from, To: to}, now)
}

// connect stores a link with its effect.
func connect(w Writer, l Link, now time.Time) (Link, bool, error) {
	l.ID, l.CreatedAt = NewID(), Stamp(now)
	l, created, err := putLink(w, l)
	switch {
	case !created || err != nil:
	case l.Type == Supersedes:
		err = supersede(w, l, now)
	case l.Type == Overrides:
		err = override(w, l, now)
	case l.Type == Contradicts:
		l, err = conceal(w, l, l.Reason == "", now)
	}
	return l, created, err
}

// Infer makes a link automatically, for the reason that it gives. It makes none
// between two memories that are linked already, or that were unlinked, or that
// are in one lineage.
func Infer(w Writer, l Link, now time.Time) (created bool, err error) {
	from, fromErr := w.Memory(l.From)
	to, toErr := w.Memory(l.To)
	links, linksErr := w.LinksOf(l.From)
	older, olderErr := walkLineage(w, l.From, false)
	newer, newerErr := walkLineage(w, l.From, true)
	if err := cmp.Or(fromErr, toErr, linksErr, olderErr, newerErr); err != nil {
		return false, err
	}
	if slices.Contains(from.Distinct, l.To) || slices.Contains(to.Distinct, l.From) || slices.Contains(older, l.To) || slices.Contains(newer, l.To) ||
		slices.ContainsFunc(links, func(old Link) bool { return old.Other(l.From) == l.To }) {
		return false, nil
	}
	_, created, err = connect(w, l, now)
	return created, err
}

// putLink stores a link without its effect.
func putLink(w Writer, l Link) (Link, bool, error) {
	if err := l.Validate(); err != nil {
		return l, false, err
	}
	for _, id := range []string{l.From, l.To} {
		if _, err := w.Memory(id); err != nil {
			return l, false, err
		}
	}
	links, err := w.LinksOf(l.From)
	if err != nil {
		return l, false, err
	}
	for _, old := range links {
		if old.Type == l.Type && old.Other(l.From) == l.To && (old.From == l.From || l.Type == Contradicts) {
			return old, false, nil
		}
	}
	if l.Type == Supersedes {
		replaced, err := walkLineage(w, l.To, false)
		if err != nil {
			return l, false, err
		}
		if slices.Contains(replaced, l.From) {
			return l, false, Errorf(ErrConflict, "to: that memory already supersedes this one, so the link would make a cycle; delete the other link first")
		}
	}
	return l, true, logged(w, w.PutLink(l), LinkCreated, l.ID)
}

// Disconnect deletes a link. A memory that nothing supersedes any more gets
// back the state that it had before, and [Infer] leaves the two apart for good.
// A successor keeps what it has inherited.
func Disconnect(w Writer, id string, now time.Time) error {
	l, err := w.Link(id)
	if err != nil {
		return err
	}
	from, err := w.Memory(l.From)
	if err != nil {
		return err
	}
	from.Distinct = union(from.Distinct, l.To) // no edit, so the version stays
	if err := w.PutMemory(from); err != nil {
		return err
	}
	return Retract(w, l, now)
}

// Retract is [Disconnect] for an automatic link whose reason no longer holds. [Infer] may link the two again.
func Retract(w Writer, l Link, now time.Time) error {
	if err := logged(w, w.DeleteLink(l.ID), LinkDeleted, l.ID); err != nil {
		return err
	}
	if l.Type == Supersedes {
		return updateRetirement(w, l.To, now)
	}
	return unconceal(w, l, now)
}
