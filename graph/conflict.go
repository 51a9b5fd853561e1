package graph

import "time"

// IsOpenConflict reports whether a link is a conflict that the owner has not settled.
func (l Link) IsOpenConflict() bool { return l.Type == Contradicts && l.ResolvedAt.IsZero() }

// ResolveConflict closes a contradicts link. The memory to keep supersedes the
// other; if keep is empty, both stay active.
func ResolveConflict(w Writer, id, keep string, now time.Time) (Link, error) {
	l, err := w.Link(id)
	switch {
	case err != nil:
		return l, err
	case l.Type != Contradicts:
		return l, Invalid("id: that is a %s link, not a conflict", l.Type)
	case keep != "" && keep != l.From && keep != l.To:
		return l, Invalid("keep: must be %s, %s or both", l.From, l.To)
	case keep != "":
		if _, _, err := connect(w, Link{Type: Supersedes, From: keep, To: l.Other(keep)}, now); err != nil {
			return l, err
		}
	}
	if l, err = w.Link(id); err != nil { // inheriting can change what it conceals
		return l, err
	}
	open := l
	l.ResolvedAt, l.Concealed = Stamp(now), ""
	if err := logged(w, w.PutLink(l), LinkUpdated, id); err != nil {
		return l, err
	}
	return l, unconceal(w, open, now)
}
