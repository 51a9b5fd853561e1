package graph

import (
	"cmp"
	"time"
)

// sides returns the two memories of a conflict, in the order in which they became true.
func sides(r Reader, l Link) (earlier, later Memory, err error) {
	if earlier, err = r.Memory(l.From); err != nil {
		return earlier, later, err
	}
	if later, err = r.Memory(l.To); err != nil {
		return earlier, later, err
	}
	if cmp.Or(earlier.ValidFrom.Compare(later.ValidFrom), cmp.Compare(earlier.ID, later.ID)) > 0 {
		return later, earlier, nil
	}
	return earlier, later, nil
}

// toConceal returns the later side of a conflict, and whether it would inherit the sensitive flag
// as the earlier's successor. approved says that the rules for agents have already been applied.
func toConceal(r Reader, l Link, approved bool) (Memory, bool, error) {
	earlier, later, err := sides(r, l)
	if err != nil || !earlier.Sensitive {
		return later, false, err
	}
	if approved {
		return later, true, nil
	}
	earlier, inherits, err := inheritableVersion(r, earlier, later)
	return later, inherits && earlier.Sensitive, err
}

// conceal makes the later side of an open conflict sensitive if the earlier is, since it may be
// its successor. It returns the link as it is then stored.
func conceal(w Writer, l Link, approved bool, now time.Time) (Link, error) {
	m, needed, err := toConceal(w, l, approved)
	if err != nil || !needed || m.Sensitive {
		return l, err
	}
	next := m
	next.Sensitive, l.Concealed = true, m.ID
	if err := w.PutLink(l); err != nil {
		return l, err
	}
	_, err = revise(w, m, next, now)
	return l, err
}

// ApplyConcealment conceals the later side of a stored link, if that is an open conflict with a
// sensitive memory and conceals nothing yet. It is for links of format 1, which concealed nothing.
func ApplyConcealment(w Writer, id string, now time.Time) error {
	l, found, err := Lookup(w.Link(id))
	if !found || !l.IsOpenConflict() || l.Concealed != "" {
		return err
	}
	return concealStored(w, l, l.Reason == "", now)
}

// concealStored is [conceal] for a link that is not new, so that its change has to be logged.
func concealStored(w Writer, l Link, approved bool, now time.Time) error {
	next, err := conceal(w, l, approved, now)
	if err != nil || next.Concealed == l.Concealed {
		return err
	}
	return w.Log(LinkUpdated, l.ID)
}

// updateConcealment conceals or reveals the memories that are in an open conflict with m, as
// m's sensitive flag now calls for.
func updateConcealment(w Writer, m Memory, approved bool, now time.Time) error {
	links, err := w.LinksOf(m.ID)
	if err != nil {
		return err
	}
	for _, listed := range links {
		l, err := w.Link(listed.ID) // handling one link can change another
		switch {
		case err != nil || !l.IsOpenConflict():
		case m.Sensitive:
			err = concealStored(w, l, approved, now)
		case l.Concealed == l.Other(m.ID):
			if err = clearConcealed(w, l); err == nil {
				err = unconceal(w, l, now)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func clearConcealed(w Writer, l Link) error {
	l.Concealed = ""
	return logged(w, w.PutLink(l), LinkUpdated, l.ID)
}

// KeepSensitive records that a caller has said that a sensitive memory is so in its own right:
// the end of a conflict no longer clears the flag. If the owner said so, it also conceals the later
// sides of the memory's open conflicts, whoever wrote them.
func KeepSensitive(w Writer, m Memory, byOwner bool, now time.Time) error {
	links, err := w.LinksOf(m.ID)
	if err != nil || !m.Sensitive {
		return err
	}
	for _, l := range links {
		if l.Concealed != m.ID {
			continue
		}
		if err := clearConcealed(w, l); err != nil {
			return err
		}
	}
	return updateConcealment(w, m, byOwner, now)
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
		case l.IsOpenConflict():
			later, needed, err := toConceal(w, l, l.Reason == "")
			if err != nil {
				return err
			}
			if needed && later.ID == m.ID {
				l.Concealed = m.ID
				return logged(w, w.PutLink(l), LinkUpdated, l.ID)
			}
		}
	}
	next := m
	next.Sensitive = false
	_, err = revise(w, m, next, now)
	return err
}
