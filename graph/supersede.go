package graph

import (
	"slices"
	"time"
)

// clockSkew is how far ahead of the clock a memory may be dated before its date is distrusted.
const clockSkew = 48 * time.Hour

// ProtectionReason says why nothing automatic may retire a memory in favour of one from a source.
// It is empty if something may.
func ProtectionReason(older Memory, by Source) string {
	switch {
	case older.Pinned:
		return "the older one is pinned"
	case older.Source.Owners() && !by.Owners():
		return "the older one is the owner's word, and the newer is not"
	case older.Layer == LayerIdentity && by.Kind == FromAgent && !by.Owners():
		return "the older one is identity, and the newer is an agent's"
	}
	return ""
}

// Supersession returns the automatic link for a memory that was found to replace an older
// one. It is a conflict, with the cause added to its reason, if the older may not be retired.
func Supersession(newer, older Memory, reason string, now time.Time) Link {
	ends := func(m Memory) bool { return !m.ExpiresAt.IsZero() || !m.ValidTo.IsZero() && m.Lifecycle != Superseded }
	obstacle := ProtectionReason(older, newer.Source)
	switch {
	case older.RetoldAt.After(newer.SaidAt):
		obstacle = "the older one was told again later"
	case obstacle != "":
	case ends(newer) && !ends(older): // there would be a time with neither
		obstacle = "the newer one holds only for a time"
	case newer.ValidFrom.After(now) && newer.ValidFrom.After(newer.SaidAt):
		obstacle = "the newer one is not yet true"
	case newer.SaidAt.Sub(now) > clockSkew && newer.CreatedAt.Sub(now) > clockSkew:
		obstacle = "one of them is dated by a clock that ran ahead, so their order is unknown"
	default:
		return Link{From: newer.ID, Type: Supersedes, To: older.ID, Reason: reason}
	}
	return Link{From: newer.ID, Type: Contradicts, To: older.ID, Reason: reason + ", but " + obstacle}
}

// supersede carries out a new supersedes link, whoever made it: the old memory ends, and its
// successor inherits from it.
func supersede(w Writer, l Link, now time.Time) error {
	old, err := w.Memory(l.To)
	if err != nil {
		return err
	}
	successor, err := w.Memory(l.From)
	if err != nil {
		return err
	}
	byHand, inherits := l.Reason == "", true
	if !byHand {
		if old, inherits, err = inheritableVersion(w, old, successor); err != nil {
			return err
		}
	}
	if inherits {
		if _, err := revise(w, successor, Inherit(successor, old, byHand), now); err != nil {
			return err
		}
	}
	return updateRetirement(w, l.To, now)
}

// override carries out a new overrides link: what takes the place of a sensitive memory is sensitive.
func override(w Writer, l Link, now time.Time) error {
	global, err := w.Memory(l.To)
	if err != nil {
		return err
	}
	own, err := w.Memory(l.From)
	inherits := true
	if err == nil && l.Reason != "" {
		global, inherits, err = inheritableVersion(w, global, own)
	}
	if err != nil || !inherits || !global.Sensitive {
		return err
	}
	next := own
	next.Sensitive = true
	return errorOf(revise(w, own, next, now))
}

// inheritableVersion returns the version of old that m may inherit from with no one's approval,
// if there is one. That is the current version, unless old is an agent's and m is not an agent's
// to change. Then only what the agent wrote before m got its present text counts, so that an agent
// cannot hide or move the owner's memory by backdating one of its own.
func inheritableVersion(r Reader, old, m Memory) (Memory, bool, error) {
	if !old.Source.ByAgent() || m.Source.ByAgent() && !m.Pinned {
		return old, true, nil
	}
	written, err := textWrittenAt(r, m)
	if err != nil {
		return old, false, err
	}
	versions, err := AllVersions(r, old)
	if err != nil {
		return old, false, err
	}
	for _, v := range slices.Backward(versions) {
		if v.UpdatedAt.Before(written) || v.UpdatedAt.Equal(written) && v.Version == 1 && v.ID < m.ID {
			return v, v.Content == old.Content, nil
		}
	}
	return old, false, nil
}

// textWrittenAt returns when a memory got its present text.
func textWrittenAt(r Reader, m Memory) (time.Time, error) {
	versions, err := AllVersions(r, m)
	written := m.UpdatedAt
	for _, v := range slices.Backward(versions) {
		if v.Content != m.Content {
			break
		}
		written = v.UpdatedAt
	}
	return written, err
}

// Inherit returns a memory with what it takes over from one that it supersedes: being sensitive,
// the pin, the tags, a raised importance, and the layer. byHand says that a caller made the link.
func Inherit(m, old Memory, byHand bool) Memory {
	m.Sensitive, m.Pinned = m.Sensitive || old.Sensitive, m.Pinned || old.Pinned
	if !m.Source.Verbatim() {
		tags := union(m.Tags, old.Tags...)
		m.Tags = tags[:min(len(tags), max(len(m.Tags), MaxListLength))]
	}
	if m.Importance == DefaultImportance {
		m.Importance = max(m.Importance, old.Importance)
	}
	switch {
	case m.Layer == LayerIdentity, old.Layer == LayerFacts, old.Layer == LayerConversations:
	case byHand, old.Layer == LayerPeople, old.Layer == LayerProjects:
		m.Layer = old.Layer
	case old.Layer == LayerIdentity && m.Source.Owners(): // identity is in every context
		m.Layer = old.Layer
	} // what ends a goal, as "I gave up the cello" does, is no goal
	return m
}
