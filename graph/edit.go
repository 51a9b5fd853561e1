package graph

import (
	"reflect"
	"time"
)

// Edit replaces a memory with next, and keeps the earlier version. If reading
// is not nil, it replaces the memory's entities and the relations it states.
// An edit that changes nothing makes no version.
func Edit(w Writer, next Memory, reading *Reading, now time.Time) (Memory, error) {
	old, err := w.Memory(next.ID)
	if err != nil {
		return old, err
	}
	if next.Version != old.Version {
		return old, Errorf(ErrConflict, "version: the memory is now at version %d, not %d; read it again and repeat the edit", old.Version, next.Version)
	}
	// A recall changes the count but not the version, so next may be behind.
	next.Recall, next.CreatedAt, next.UpdatedAt = old.Recall, old.CreatedAt, old.UpdatedAt
	if next.Confidence != old.Confidence {
		next.Recall.Credit = 0
	}
	if next.RemindedAt, next.Distinct = old.RemindedAt, old.Distinct; !next.DueAt.Equal(old.DueAt) {
		next.RemindedAt, next.SnoozedUntil = time.Time{}, time.Time{}
	}
	newer, older, err := neighbours(w, next.ID)
	if err != nil {
		return old, err
	}
	if len(newer) > 0 && (next.Lifecycle == Active || next.Lifecycle == Expired) {
		return old, errSupersededBy(newer[0])
	}
	if next.Content != old.Content && isDerivedTitle(next.Title, old.Content) {
		next.Title = ""
		if next.Slug == old.Slug && hasDerivedSlug(old) {
			next.Slug = ""
		}
	}
	if err := assignTitleAndSlug(w, &next); err != nil {
		return old, err
	}
	if reading != nil {
		if err := unrelateAll(w, old.ID); err != nil {
			return old, err
		}
		if next.Mentions, err = refer(w, old.ID, *reading, old.Mentions, now, now); err != nil {
			return old, err
		}
	}
	if next, err = revise(w, old, next, now); err != nil || next.ValidFrom.Equal(old.ValidFrom) {
		return next, err
	}
	// What this memory replaced was true until this one began.
	for _, id := range older {
		if err := updateRetirement(w, id, now); err != nil {
			return next, err
		}
	}
	return next, nil
}

// revise stores next as the version after old.
func revise(w Writer, old, next Memory, now time.Time) (Memory, error) {
	old.tidy()
	next.tidy()
	if reflect.DeepEqual(old, next) {
		return old, nil
	}
	// Versions stay in order even if the clock steps back.
	next.Version, next.UpdatedAt = old.Version+1, later(Stamp(now), old.UpdatedAt)
	if err := next.Validate(); err != nil {
		return old, err
	}
	if err := w.PutVersion(old); err != nil {
		return old, err
	}
	if err := logged(w, w.PutMemory(next), MemoryUpdated, next.ID); err != nil || next.Sensitive == old.Sensitive {
		return next, err
	}
	return next, updateConcealment(w, next, false, now)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Transition returns m moved to a lifecycle state, for [Edit] to store.
func Transition(r Reader, m Memory, to Lifecycle, now time.Time) (Memory, error) {
	if err := CheckWord("lifecycle", to); err != nil || to == m.LifecycleAt(now) {
		return m, err
	}
	newer, _, err := neighbours(r, m.ID)
	switch {
	case err != nil:
		return m, err
	case to == Archived:
		m.Lifecycle = Archived
	case len(newer) > 0 && m.Lifecycle == Archived:
		m.Lifecycle = Superseded
	case len(newer) > 0:
		return m, errSupersededBy(newer[0])
	case to == Superseded:
		return m, Invalid("lifecycle: to supersede a memory, link the newer one to it with type supersedes")
	case to == Expired:
		m.Lifecycle, m.ExpiresAt = Expired, now
	default:
		if m.Lifecycle == Superseded || !m.ValidTo.After(now) && !m.IsHistory() {
			m.ValidTo = time.Time{}
		}
		if !m.ExpiresAt.After(now) {
			m.ExpiresAt = time.Time{}
		}
		m.Lifecycle, m.Passes = Active, m.Passes && m.About.To.After(now)
	}
	return m, nil
}

func errSupersededBy(newer string) error {
	return Errorf(ErrConflict, "lifecycle: memory %s supersedes this one; delete that link to restore it", newer)
}

// Reminded records that a reminder was brought up, if it still exists. That is no
// edit.
func Reminded(w Writer, id string, now time.Time) error {
	m, found, err := Lookup(w.Memory(id))
	if !found {
		return err
	}
	m.RemindedAt = Stamp(now)
	return logged(w, w.PutMemory(m), MemoryRecalled, id)
}

// AllVersions returns a memory's earlier versions and then its current one.
func AllVersions(r Reader, m Memory) ([]Memory, error) {
	if m.Version == 1 {
		return []Memory{m}, nil
	}
	versions, err := r.Versions(m.ID)
	return append(versions, m), err
}
