package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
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

// A schedule is where a reminder stands at some time, in its own zone.
type schedule struct {
	next   time.Time // zero if it is not due again
	missed time.Time // the last time that has passed and is not done, or zero
}

// scheduleOf derives a repeat's times from its first, so that it rolls forward
// without a job.
func scheduleOf(m graph.Memory, now time.Time) (s schedule) {
	zone, _ := settings.Zone(m.Timezone)
	switch due := m.DueAt.In(zone); {
	case m.DueAt.IsZero():
	case m.Repeat != "":
		from := now
		if m.DoneAt.After(now) {
			from = m.DoneAt
		}
		s.missed, s.next = Occurrences(m.Repeat, due, from)
		if due.After(from) { // which may be off the rule, if it was set by hand
			s.missed, s.next = time.Time{}, due
		} else if s.missed.IsZero() {
			s.missed = due
		}
		if !s.missed.After(m.DoneAt) {
			s.missed = time.Time{}
		}
	case due.After(now):
		s.next = due
	default:
		s.missed = due
	}
	return s
}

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

// daysUntil counts midnights in the zone of now.
func daysUntil(now, t time.Time) int {
	date := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
	return int((at(date(t.In(now.Location()))) - at(date(now))) / day)
}

func reminderOf(m Memory, now time.Time) Reminder {
	switch coming := m.DueAt.After(now); {
	case m.SnoozedUntil.After(now):
		return Reminder{m, Snoozed}
	case !m.MissedAt.IsZero() && (!coming || daysUntil(now, m.DueAt) > 0 || daysUntil(now, m.MissedAt) == 0):
		return Reminder{m, Overdue}
	case daysUntil(now, m.DueAt) == 0:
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

// pressing reports whether a context should bring a reminder up, whatever its
// topic: once as it nears, once on the day, and always once it is overdue.
func (r Reminder) pressing(now time.Time) bool {
	since := func(days int) bool {
		// One from the future was noted under a wrong clock.
		return !r.RemindedAt.IsZero() && !r.RemindedAt.After(now.AddDate(0, 0, 1)) && !r.RemindedAt.Before(r.SnoozedUntil) && daysUntil(r.RemindedAt.In(now.Location()), r.DueAt) <= days
	}
	switch r.State {
	case Overdue:
		return true
	case Today:
		return !since(0)
	case Later:
		return daysUntil(now, r.DueAt) <= r.leadDays() && !since(r.leadDays())
	}
	return false
}

// reminders returns the active ones that are due before a time, soonest first.
func (c *catalog) reminders(r graph.Reader, f settings.Frame, s *sieve, before instant) ([]Reminder, error) {
	var picks []pick
	for e := range c.standing {
		if due := e.current().due; due != never && due < before {
			if p, ok := s.pick(e); ok {
				picks = append(picks, p)
			}
		}
	}
	views, err := describePicks(r, f, picks...)
	list := []Reminder{}
	for _, m := range views {
		if at(m.DueAt) < before || !m.MissedAt.IsZero() {
			list = append(list, reminderOf(m, f.Now))
		}
	}
	slices.SortFunc(list, func(a, b Reminder) int {
		return cmp.Or(cmp.Or(a.MissedAt, a.DueAt).Compare(cmp.Or(b.MissedAt, b.DueAt)), strings.Compare(a.ID, b.ID))
	})
	return list, err
}

// pressing returns the reminders to bring up now, soonest first.
func (c *catalog) pressing(r graph.Reader, f settings.Frame, s *sieve) ([]Reminder, error) {
	list, err := c.reminders(r, f, s, s.now+4*day)
	list = slices.DeleteFunc(list, func(r Reminder) bool { return !r.pressing(f.Now) })
	return list[max(0, len(list)-mostReminders):], err // so that old overdue ones do not hide today's
}

// Pressing returns the reminders that a context would bring up, and marks none.
func (x *Index) Pressing(ctx context.Context, f settings.Frame) (list []Reminder, err error) {
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, Filter{Sensitive: new(false)})
		if err == nil {
			list, err = c.pressing(r, f, &s)
		}
		return err
	})
	return list, err
}

// A Horizon says how far to look ahead.
type Horizon struct {
	Days  int `json:"days,omitempty" jsonschema:"minimum=1,maximum=36500" jsonschema_description:"The default is no end."`
	Limit int `json:"limit,omitempty" jsonschema:"minimum=1,maximum=1000" jsonschema_description:"Of each list. The default is 100."`
}

// Upcoming is what lies ahead, soonest first.
type Upcoming struct {
	Reminders []Reminder `json:"reminders" jsonschema_description:"With those that are overdue."`
	Plans     []Memory   `json:"plans" jsonschema_description:"The other memories that are about a time to come."`
}

// Upcoming lists reminders and plans. That is browsing, so it marks none.
func (x *Index) Upcoming(ctx context.Context, f settings.Frame, h Horizon) (u Upcoming, err error) {
	now, end, limit := at(f.Now), forever, cmp.Or(h.Limit, defaultPage)
	if h.Days > 0 {
		end = now + instant(h.Days)*day
	}
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, Filter{})
		if err != nil {
			return err
		}
		if u.Reminders, err = c.reminders(r, f, &s, end); err != nil {
			return err
		}
		u.Reminders = u.Reminders[:min(len(u.Reminders), limit)]
		plans := slices.DeleteFunc(c.picks(&s), func(p pick) bool {
			v := p.state()
			return v.due != never || v.trace != graph.Prospective || !v.about.overlaps(interval{now, end})
		})
		if plans, _, err = Cut(plans, Page{Limit: limit}, false, func(p pick) Place { return Place{int64(p.state().about.from), p.entry.id} }); err == nil {
			u.Plans, err = describePicks(r, f, plans...)
		}
		return err
	})
	return u, err
}

// Standing says how near a memory with a due time is.
func (m Memory) Standing(now time.Time) Standing { return reminderOf(m, now).State }
