package graph

import (
	"cmp"
	"slices"
	"time"
)

// neighbours returns the memories that directly supersede one, and those that
// it directly supersedes.
func neighbours(r Reader, id string) (newer, older []string, err error) {
	links, err := r.LinksOf(id)
	for _, l := range links {
		switch {
		case l.Type != Supersedes:
		case l.To == id:
			newer = append(newer, l.From)
		default:
			older = append(older, l.To)
		}
	}
	return newer, older, err
}

// walkLineage returns all that a memory replaced, oldest first, or with forward set,
// all that replaced it, newest first.
func walkLineage(r Reader, id string, forward bool) ([]string, error) {
	var found []string
	seen := map[string]bool{id: true}
	var visit func(id string) error
	visit = func(id string) error {
		newer, next, err := neighbours(r, id)
		if err != nil {
			return err
		}
		if forward {
			next = newer
		}
		for _, id := range next {
			if seen[id] {
				continue
			}
			seen[id] = true
			if err := visit(id); err != nil {
				return err
			}
			found = append(found, id)
		}
		return nil
	}
	err := visit(id)
	return found, err
}

// Lineage returns a memory with all that it replaced and all that replaced it,
// oldest first.
func Lineage(r Reader, id string) ([]Memory, error) {
	older, olderErr := walkLineage(r, id, false)
	newer, newerErr := walkLineage(r, id, true)
	if err := cmp.Or(olderErr, newerErr); err != nil {
		return nil, err
	}
	slices.Reverse(newer)
	var lineage []Memory
	for _, id := range slices.Concat(older, []string{id}, newer) {
		m, err := r.Memory(id)
		if err != nil {
			return nil, err
		}
		lineage = append(lineage, m)
	}
	return lineage, nil
}

// updateRetirement brings a memory in line with the supersedes links that point to it: it
// was true until the first of those memories began. An archived memory stays
// archived.
func updateRetirement(w Writer, id string, now time.Time) error {
	old, err := w.Memory(id)
	if err != nil {
		return err
	}
	newer, _, err := neighbours(w, id)
	if err != nil {
		return err
	}
	next := old
	if next.Lifecycle, next.ValidTo, err = beforeSuperseded(w, old); err != nil {
		return err
	}
	for _, id := range newer {
		successor, err := w.Memory(id)
		if err != nil {
			return err
		}
		end := later(successor.ValidFrom, old.ValidFrom)
		if next.ValidTo.IsZero() || end.Before(next.ValidTo) {
			next.ValidTo = end
		}
		next.Lifecycle = Superseded
	}
	if old.Lifecycle == Archived {
		next.Lifecycle = Archived
	}
	_, err = revise(w, old, next, now)
	return err
}

// beforeSuperseded returns the state and the end of validity of the last
// version that no link had a hand in.
func beforeSuperseded(r Reader, m Memory) (Lifecycle, time.Time, error) {
	versions, err := AllVersions(r, m)
	for _, v := range slices.Backward(versions) {
		if v.Lifecycle == Active || v.Lifecycle == Expired {
			if v.ValidTo.IsZero() {
				return v.Lifecycle, v.ValidTo, err
			}
			return v.Lifecycle, later(v.ValidTo, m.ValidFrom), err
		}
	}
	return Active, time.Time{}, err
}
