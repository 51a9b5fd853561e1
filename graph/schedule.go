package graph

import (
	"cmp"
	"time"

	"github.com/teambition/rrule-go"
)

// Occurrences returns a repeat's last time up to now and its first after it.
// Either is zero if there is none. The rule counts from start, and keeps its
// wall-clock time in start's zone when daylight saving begins or ends.
func Occurrences(rule string, start, now time.Time) (last, next time.Time) {
	options, err := rrule.StrToROptionInLocation(rule, start.Location())
	if err != nil {
		return last, next
	}
	options.Dtstart = start
	r, err := rrule.NewRRule(*options)
	if err != nil {
		return last, next
	}
	return r.Before(now, true), r.After(now, false)
}

// A Schedule is where a reminder stands at some time, in its own zone.
type Schedule struct {
	Due    time.Time // the next due time, or if there is none the last
	Missed time.Time // the last due time that has passed and is not done, or zero
}

// ScheduleAt derives a repeat's times from its first, so that it rolls forward without a job.
// It is zero for a memory with no due time.
func (m Memory) ScheduleAt(now time.Time) (s Schedule) {
	zone, _ := Zone(m.Timezone)
	switch first := m.DueAt.In(zone); {
	case m.DueAt.IsZero():
	case m.Repeat != "":
		from := later(now, m.DoneAt)
		s.Missed, s.Due = Occurrences(m.Repeat, first, from)
		if first.After(from) { // which may be off the rule, if it was set by hand
			s.Missed, s.Due = time.Time{}, first
		} else if s.Missed.IsZero() {
			s.Missed = first
		}
		if !s.Missed.After(m.DoneAt) {
			s.Missed = time.Time{}
		}
		s.Due = cmp.Or(s.Due, s.Missed, first)
	case first.After(now):
		s.Due = first
	default:
		s.Due, s.Missed = first, first
	}
	if m.LifecycleAt(now) != Active {
		s.Missed = time.Time{}
	}
	return s
}

// Overdue reports whether a time was missed. A repeat that is due again today is overdue
// only if the missed time was today too.
func (s Schedule) Overdue(now time.Time) bool {
	return !s.Missed.IsZero() && (!s.Due.After(now) || DaysUntil(now, s.Due) > 0 || DaysUntil(now, s.Missed) == 0)
}

// DaysUntil counts midnights in the zone of now.
func DaysUntil(now, t time.Time) int {
	date := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
	return int((At(date(t.In(now.Location()))) - At(date(now))) / Day)
}
