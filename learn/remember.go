package learn

import (
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Remember stores a statement. If an active memory already says the same, that
// one is returned and created is false. For an agent it may be [Deferred].
func (wr *Writer) Remember(ctx context.Context, f settings.Frame, s Statement) (m graph.Memory, created bool, err error) {
	d, err := wr.Draft(ctx, f, s)
	if err != nil {
		return m, false, err
	}
	// A fact that comes back must not pass for a repeat of a memory that is about to be retired.
	known, err := IsRepeat(ctx, wr.Store, f, d)
	if err != nil {
		return m, false, err
	}
	if known {
		wr.CatchUp(ctx, f.User)
	}
	m, err = Update(ctx, wr.Store, f, func(w graph.Writer) (m graph.Memory, err error) {
		m, created, err = addAsCaller(w, f, s, d)
		if why := ApprovalReasonToAdd(f, d.Memory); created && err == nil && why != "" {
			err = DeferDraft(why, s, d, "")
		}
		return m, err
	})
	return m, created, err
}

// IsRepeat reports whether an active memory has a draft's words.
func IsRepeat(ctx context.Context, store graph.Store, f settings.Frame, d graph.Draft) (bool, error) {
	return graph.View(ctx, store, f.User, func(r graph.Reader) (bool, error) {
		_, known, err := graph.Repeated(r, d.Memory, f.Clock)
		return known, err
	})
}

// addAsCaller is add for a caller whose repeat of a memory adds nothing to it, unless
// the caller could have edited it.
func addAsCaller(w graph.Writer, f settings.Frame, s Statement, d graph.Draft) (graph.Memory, bool, error) {
	if !f.IsOwner() {
		if old, known, err := graph.Repeated(w, d.Memory, f.Clock); err != nil || known && ApprovalReason(f, old) != "" {
			return old, false, err
		}
	}
	m, created, err := Add(w, d, f.Clock)
	// The draft's flag would not do: every repeat of a concealed memory restates a sensitive one.
	if err == nil && !created && s.Sensitive {
		err = keepSensitive(w, f, m)
	}
	return m, created, err
}

// keepSensitive is [graph.KeepSensitive], if the caller could have edited the memory.
func keepSensitive(w graph.Writer, f settings.Frame, m graph.Memory) error {
	if ApprovalReason(f, m) != "" {
		return nil
	}
	return graph.KeepSensitive(w, m, f.IsOwner(), f.Clock)
}

// Add stores a draft with its entities, and queues it to be compared with its neighbours.
func Add(w graph.Writer, d graph.Draft, now time.Time) (graph.Memory, bool, error) {
	m, created, err := graph.Add(w, d, now)
	if !created || err != nil {
		return m, false, err
	}
	if err := queueReading(w, m.ID, d.Unread, now); err != nil {
		return m, false, err
	}
	return m, true, QueueComparison(w, m)
}
