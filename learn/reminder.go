package learn

import (
	"cmp"
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// onReminder returns what changes a reminder. a and words say how, for an agent
// that has to ask.
func onReminder(f settings.Frame, ref string, a Amendment, words string, change func(m *graph.Memory, now recall.Memory)) func(graph.Writer) (graph.Memory, error) {
	return func(w graph.Writer) (graph.Memory, error) {
		m, err := graph.Find(w, f.Scope, ref)
		if err != nil {
			return m, err
		}
		if m.DueAt.IsZero() && m.Category != graph.CategoryReminder {
			return m, graph.Errorf(graph.ErrConflict, "that memory is not a reminder; give it a due_at first")
		}
		view, err := recall.Describe(w, f, m)
		if err := cmp.Or(err, checkPins(f, m), deferAmendment(f, whyAsk(f, m), a, Amend, words+": "+quoted(m), m)); err != nil {
			return m, err
		}
		change(&m, view)
		return graph.Edit(w, m, nil, f.Clock)
	}
}

// Complete marks a reminder as done, which archives it. One that repeats stays,
// with the time that was missed done, or else the next.
func (l *Learner) Complete(ctx context.Context, f settings.Frame, ref string) (graph.Memory, error) {
	return update(ctx, l, f, completing(f, ref))
}

func completing(f settings.Frame, ref string) func(graph.Writer) (graph.Memory, error) {
	return onReminder(f, ref, Amendment{Done: true}, "Mark as done", func(m *graph.Memory, now recall.Memory) {
		m.DoneAt, m.SnoozedUntil = f.Now, time.Time{}
		if m.Repeat != "" && now.Standing(f.Now) != recall.Overdue && (now.MissedAt.IsZero() || now.SnoozedUntil.IsZero()) {
			m.DoneAt = now.DueAt
		}
		if _, next := recall.Occurrences(m.Repeat, m.DueAt.In(now.DueAt.Location()), m.DoneAt); next.IsZero() {
			m.DoneAt, m.Lifecycle = f.Now, graph.Archived
		}
	})
}

// A Snooze puts a reminder off.
type Snooze struct {
	ID    string    `json:"id"`
	Until time.Time `json:"until,omitzero" jsonschema_description:"The default is a day from now."`
}

// Snooze keeps a reminder from being brought up until a time.
func (l *Learner) Snooze(ctx context.Context, f settings.Frame, s Snooze) (graph.Memory, error) {
	until := cmp.Or(s.Until, f.Now.AddDate(0, 0, 1))
	if !until.After(f.Now) {
		return graph.Memory{}, graph.Errorf(graph.ErrInvalid, "until: must be in the future")
	}
	return update(ctx, l, f, snoozing(f, s.ID, until))
}

func snoozing(f settings.Frame, ref string, until time.Time) func(graph.Writer) (graph.Memory, error) {
	words := "Snooze until " + until.In(f.Now.Location()).Format("2 Jan 2006 15:04")
	return onReminder(f, ref, Amendment{Snooze: until}, words, func(m *graph.Memory, _ recall.Memory) { m.SnoozedUntil = until })
}
