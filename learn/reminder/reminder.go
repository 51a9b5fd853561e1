// Package reminder completes and snoozes reminders. When one is due is left to package graph.
package reminder

import (
	"cmp"
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// Reminders changes the reminders of a store. It is safe for concurrent use.
type Reminders struct{ Store graph.Store }

// onReminder returns what changes a reminder. a and words say how, for an agent
// that has to ask.
func onReminder(f settings.Frame, ref string, a learn.Amendment, words string, change func(*graph.Memory)) func(graph.Writer) (graph.Memory, error) {
	return func(w graph.Writer) (graph.Memory, error) {
		m, err := graph.Find(w, f.Scope, ref)
		if err != nil {
			return m, err
		}
		if m.DueAt.IsZero() && m.Category != graph.CategoryReminder {
			return m, graph.Errorf(graph.ErrConflict, "that memory is not a reminder; give it a due_at first")
		}
		if err := cmp.Or(learn.CheckPins(f, m), learn.DeferAmendment(f, learn.ApprovalReason(f, m), a, learn.ActionAmend, words+": "+learn.Quoted(m), m)); err != nil {
			return m, err
		}
		change(&m)
		return graph.Edit(w, m, nil, f.Clock)
	}
}

// Complete marks a reminder as done, which archives it. One that repeats stays,
// with the time that was missed done, or else the next.
func (rm *Reminders) Complete(ctx context.Context, f settings.Frame, ref string) (graph.Memory, error) {
	return learn.Update(ctx, rm.Store, f, Completing(f, ref))
}

// Completing returns what [Reminders.Complete] does in its transaction.
func Completing(f settings.Frame, ref string) func(graph.Writer) (graph.Memory, error) {
	return onReminder(f, ref, learn.Amendment{Done: true}, "Mark as done", func(m *graph.Memory) {
		schedule := m.ScheduleAt(f.Now)
		overdue := schedule.Overdue(f.Now) || !schedule.Missed.IsZero() && !m.SnoozedUntil.IsZero()
		if m.DoneAt, m.SnoozedUntil = f.Now, (time.Time{}); m.Repeat != "" && !overdue {
			m.DoneAt = schedule.Due
		}
		if _, next := graph.Occurrences(m.Repeat, m.DueAt.In(schedule.Due.Location()), m.DoneAt); next.IsZero() {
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
func (rm *Reminders) Snooze(ctx context.Context, f settings.Frame, s Snooze) (graph.Memory, error) {
	until := cmp.Or(s.Until, f.Now.AddDate(0, 0, 1))
	if !until.After(f.Now) {
		return graph.Memory{}, graph.Invalid("until: must be in the future")
	}
	return learn.Update(ctx, rm.Store, f, Snoozing(f, s.ID, until))
}

// Snoozing returns what [Reminders.Snooze] does in its transaction.
func Snoozing(f settings.Frame, ref string, until time.Time) func(graph.Writer) (graph.Memory, error) {
	words := "Snooze until " + until.In(f.Now.Location()).Format("2 Jan 2006 15:04")
	return onReminder(f, ref, learn.Amendment{Snooze: until}, words, func(m *graph.Memory) { m.SnoozedUntil = until })
}
