package recall

import (
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// SpanInWords writes a span as a person would, in the zone that it is in. An
// absent span gives the empty string.
func SpanInWords(s graph.Span) string {
	midnight := func(t time.Time) bool { return t.Hour() == 0 && t.Minute() == 0 }
	wholeDays, last := midnight(s.From) && midnight(s.To), s.To.Add(-time.Second)
	switch {
	case s.IsZero():
		return ""
	case !wholeDays && s.To.Sub(s.From) <= 24*time.Hour:
		return s.From.Format(momentLayout)
	case last.YearDay() == s.From.YearDay() && last.Year() == s.From.Year():
		return s.From.Format(DayLayout)
	case wholeDays && s.From.YearDay() == 1 && s.To.YearDay() == 1 && last.Year() == s.From.Year():
		return s.From.Format("2006")
	case wholeDays && s.From.Day() == 1 && s.To.Day() == 1 && last.Format("200601") == s.From.Format("200601"):
		return s.From.Format("January 2006")
	}
	return s.From.Format("2 Jan 2006") + " to " + last.Format("2 Jan 2006")
}

// DueInWords says where a reminder stands. The last minute of a day stands for
// the whole day.
func DueInWords(r Reminder, zone *time.Location) string {
	moment := func(t time.Time) string { return strings.TrimSuffix(t.In(zone).Format(momentLayout), " 23:59") }
	words := "due " + moment(r.DueAt)
	switch r.State {
	case Overdue:
		words = "overdue since " + moment(r.MissedAt)
		if r.DueAt.After(r.MissedAt) {
			words += ", next due " + moment(r.DueAt)
		}
	case Today:
		words = "due today, " + moment(r.DueAt)
	case Snoozed:
		words += ", snoozed until " + moment(r.SnoozedUntil)
	}
	if r.CheckIn {
		return "check-in on a commitment, " + words
	}
	return words
}

// Due says when a memory is due, or nothing if it has no due time.
func (m Memory) Due(now time.Time) string {
	if m.DueAt.IsZero() || m.Lifecycle != graph.Active {
		return ""
	}
	return DueInWords(ReminderOf(m, now), now.Location())
}

// LinkInWords says what a link makes of the memory at its other end.
func LinkInWords(l graph.Link, memory string) string {
	words := map[graph.LinkType][2]string{
		graph.Supports: {"agrees with", "agrees with"}, graph.Contradicts: {"conflicts with", "conflicts with"},
		graph.Elaborates: {"adds to", "more in"}, graph.Supersedes: {"replaces", "replaced by"},
		graph.Overrides: {"overrides, in its project,", "overridden, in one project, by"},
	}[l.Type]
	switch {
	case !l.ResolvedAt.IsZero():
		return "settled with"
	case l.From == memory:
		return words[0]
	}
	return words[1]
}

const (
	// DayLayout and MomentLayout are how dates are written for people and models.
	DayLayout    = "Mon 2 Jan 2006"
	momentLayout = DayLayout + " 15:04"
)
