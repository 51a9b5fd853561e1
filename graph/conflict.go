package graph

import "time"

// IsOpenConflict reports whether a link is a conflict that the owner has not settled.
func (l Link) IsOpenConflict() bool { return l.Type == Contradicts && l.ResolvedAt.IsZero() }

// conceal makes the later side of a new conflict sensitive if the earlier is, since it may be
// its successor. It returns the link as it is then stored.
func conceal(w Writer, l Link, now time.Time) (Link, error) {
	earlier, err := w.Memory(min(l.From, l.To))
	if err != nil || !earlier.Sensitive {
		return l, err
	}
	m, err := w.Memory(max(l.From, l.To))
	if err != nil || m.Sensitive {
		return l, err
	}
	next := m
	next.Sensitive, l.Concealed = true, m.ID
	if _, err := revise(w, m, next, now); err != nil {
		return l, err
	}
	return l, w.PutLink(l)
}

// unconceal undoes [conceal] for a conflict that has ended with no successor, unless another
// link still calls for the memory to be sensitive.
func unconceal(w Writer, ended Link, now time.Time) error {
	m, found, err := Lookup(w.Memory(ended.Concealed))
	if !found {
		return err
	}
	links, err := w.LinksOf(m.ID)
	if err != nil {
		return err
	}
	for _, l := range links {
		other, err := w.Memory(l.Other(m.ID))
		switch {
		case err != nil:
			return err
		case !other.Sensitive:
		case l.Type == Supersedes:
			return nil
		case l.IsOpenConflict() && other.ID < m.ID:
			l.Concealed = m.ID
			return logged(w, w.PutLink(l), LinkUpdated, l.ID)
		}
	}
	next := m
	next.Sensitive = false
	_, err = revise(w, m, next, now)
	return err
}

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
	open := l
	l.ResolvedAt, l.Concealed = Stamp(now), ""
	if err := logged(w, w.PutLink(l), LinkUpdated, id); err != nil {
		return l, err
	}
	return l, unconceal(w, open, now)
}
