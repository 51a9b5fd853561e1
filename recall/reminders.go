package recall

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Standing says how near a reminder is.
type Standing string

// The standings.
const (
	Later   Standing = "upcoming"
	Today   Standing = "today"
	Overdue Standing = "overdue"
	Snoozed Standing = "snoozed"
)

// Values lists the standings.
func (Standing) Values() []string {
	return []string{string(Later), string(Today), string(Overdue), string(Snoozed)}
}

// A Reminder is a memory that has a due time.
type Reminder struct {
	Memory
	State Standing `json:"state"`
}

// ReminderOf returns a memory with how near its due time is.
func ReminderOf(m Memory, now time.Time) Reminder {
	switch {
	case m.SnoozedUntil.After(now):
		return Reminder{m, Snoozed}
	case (graph.Schedule{Due: m.DueAt, Missed: m.MissedAt}).Overdue(now):
		return Reminder{m, Overdue}
	case graph.DaysUntil(now, m.DueAt) == 0:
		return Reminder{m, Today}
	}
	return Reminder{m, Later}
}

// leadDays is how long before its day a reminder is first brought up.
func (r Reminder) leadDays() int {
	switch {
	case r.CheckIn || strings.Contains(r.Repeat, "DAILY") || strings.Contains(r.Repeat, ","):
		return 0
	case r.Repeat != "":
		return 1
	}
	return 2
}

// isPressing reports whether a context should bring a reminder up, whatever its
// topic: once as it nears, once on the day, and always once it is overdue.
func (r Reminder) isPressing(now time.Time) bool {
	since := func(days int) bool {
		// One from the future was noted under a wrong clock.
		return !r.RemindedAt.IsZero() && !r.RemindedAt.After(now.AddDate(0, 0, 1)) && !r.RemindedAt.Before(r.SnoozedUntil) && graph.DaysUntil(r.RemindedAt.In(now.Location()), r.DueAt) <= days
	}
	switch r.State {
	case Overdue:
		return true
	case Today:
		return !since(0)
	case Later:
		return graph.DaysUntil(now, r.DueAt) <= r.leadDays() && !since(r.leadDays())
	}
	return false
}

// RemindersBefore returns the active ones that are due before a time, soonest first.
func RemindersBefore(c *index.Catalog, r graph.Reader, f settings.Frame, s *index.Matcher, before graph.Instant) ([]Reminder, error) {
	var picks []index.Pick
	for e := range c.Unconditional {
		if due := e.Current().Due; due != graph.Never && due < before {
			if p, ok := s.Match(e); ok {
				picks = append(picks, p)
			}
		}
	}
	views, err := DescribePicks(r, f, picks...)
	list := []Reminder{}
	for _, m := range views {
		if graph.At(m.DueAt) < before || !m.MissedAt.IsZero() {
			list = append(list, ReminderOf(m, f.Now))
		}
	}
	slices.SortFunc(list, func(a, b Reminder) int {
		return cmp.Or(cmp.Or(a.MissedAt, a.DueAt).Compare(cmp.Or(b.MissedAt, b.DueAt)), strings.Compare(a.ID, b.ID))
	})
	return list, err
}

// PressingReminders returns the reminders to bring up now, soonest first.
func PressingReminders(c *index.Catalog, r graph.Reader, f settings.Frame, s *index.Matcher) ([]Reminder, error) {
	list, err := RemindersBefore(c, r, f, s, s.Now+4*graph.Day)
	list = slices.DeleteFunc(list, func(r Reminder) bool { return !r.isPressing(f.Now) })
	return list[max(0, len(list)-MostReminders):], err // so that old overdue ones do not hide today's
}

// Standing says how near a memory with a due time is.
func (m Memory) Standing(now time.Time) Standing { return ReminderOf(m, now).State }

// MostReminders is how many reminders a context brings up.
const MostReminders = 10
