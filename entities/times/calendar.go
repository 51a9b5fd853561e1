package times

import (
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A grain is a unit of the calendar, and says how precise a period is.
type grain int

const (
	clockTime grain = iota
	partOfDay
	day
	weekend
	week
	month
	quarter
	year
)

// A period is what some words were read as. Its bounds are wall-clock times,
// held in UTC so that no arithmetic meets a change of daylight saving time.
type period struct {
	from, to time.Time
	grain    grain
	next     int            // the index of the word after it
	zone     *time.Location // whose wall clock it is, if not the speaker's

	absolute bool // the bounds are instants after all: "in 20 minutes"
	floating bool // it comes round again, and its frame chose which one: "March"
	doubtful bool // it is a time only after a preposition: "May", "2019"
	routine  bool // it is read only to be passed over: "Monday to Friday"

	deadline, dayless, rough bool // as in a phrase
}

// upTo returns p, read up to word next.
func (p period) upTo(next int) period {
	p.next = next
	return p
}

// valid reports whether p has some length, and years that RFC 3339 can write.
func (p period) valid() bool { return p.to.After(p.from) && p.from.Year() > 1 && p.to.Year() < 9999 }

func (p period) holds(t time.Time) bool { return !t.Before(p.from) && t.Before(p.to) }

func (p period) days() int { return int(p.to.Sub(p.from) / (24 * time.Hour)) }

// wallClock returns what a clock in t's zone shows at t.
func wallClock(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.UTC)
}

// inZone returns when a clock in zone shows wall. A time that the clocks skip
// moves forward, so that a day never starts on the day before.
func inZone(wall time.Time, zone *time.Location) time.Time {
	t := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, zone)
	return t.Add(max(0, wall.Sub(wallClock(t))))
}

func date(y, m, d int) time.Time { return time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC) }

// dayOn returns a day of the calendar, if there is such a day.
func dayOn(y, m, d int) (period, bool) {
	t := date(y, m, d)
	return dayOf(t), t.Day() == d && int(t.Month()) == m
}

func dayOf(t time.Time) period { return unitOf(t, day, 0) }

// daysFrom returns n days that start at the midnight from.
func daysFrom(from time.Time, n int, g grain) period {
	return period{from: from, to: from.AddDate(0, 0, n), grain: g}
}

func monthsFrom(y, m, n int, g grain) period {
	return period{from: date(y, m, 1), to: date(y, m+n, 1), grain: g}
}

// unitOf returns the day, week or other unit that is n after the one of t. Weeks
// start on Monday.
func unitOf(t time.Time, g grain, n int) period {
	y, m, d := t.Year(), int(t.Month()), t.Day()
	monday := d - (int(t.Weekday())+6)%7 + 7*n
	switch g {
	case weekend:
		return daysFrom(date(y, m, monday+5), 2, g)
	case week:
		return daysFrom(date(y, m, monday), 7, g)
	case month:
		return monthsFrom(y, m+n, 1, g)
	case quarter:
		return monthsFrom(y, m-(m-1)%3+3*n, 3, g)
	case year:
		return monthsFrom(y+n, 1, 12, g)
	}
	return daysFrom(date(y, m, d+n), 1, day)
}

// shift moves t by n units. A month after 31 January is the end of February.
func shift(t time.Time, g grain, n int) time.Time {
	switch g {
	case day:
		return t.AddDate(0, 0, n)
	case week, weekend:
		return t.AddDate(0, 0, 7*n)
	case quarter:
		n *= 3
	case year:
		n *= 12
	}
	target := unitOf(t, month, n)
	return target.from.AddDate(0, 0, min(t.Day(), target.days())-1)
}

// unitNamed reads "week" or "weeks".
func unitNamed(word string) (grain, bool) {
	i := slices.Index([]string{"day", "weekend", "week", "month", "quarter", "year"}, strings.TrimSuffix(word, "s"))
	return day + grain(i), i >= 0
}

var (
	monthNames   = strings.Fields("january february march april may june july august september october november december")
	weekdayNames = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
)

// MonthNumber returns 1 for "january" or "jan", and 0 for what is no month.
func MonthNumber(word string) int {
	return 1 + slices.IndexFunc(monthNames, func(name string) bool {
		return name == word || (len(word) == 3 || word == "sept") && strings.HasPrefix(name, word)
	})
}

// WeekdayNumber returns 1 for "monday" or "mon", and 0 for what is no weekday.
func WeekdayNumber(word string) int {
	short := len(word) == 3 || word == "tues" || word == "thur" || word == "thurs"
	return 1 + slices.IndexFunc(weekdayNames, func(name string) bool {
		return name == word || short && strings.HasPrefix(name, word)
	})
}

// seasonStart returns the month in which a season starts, or 0. Seasons are whole
// months, and the name of the zone gives the hemisphere.
func seasonStart(word string, zone *time.Location) int {
	if word == "fall" {
		word = "autumn"
	}
	i := slices.Index([]string{"spring", "summer", "autumn", "winter"}, word)
	if i < 0 {
		return 0
	}
	if token.HasPrefix(zone.String(), "Australia/", "Antarctica/", "Pacific/Auckland", "America/Argentina/", "America/Buenos_Aires",
		"America/Sao_Paulo", "America/Santiago", "America/Montevideo", "America/Asuncion", "America/Lima",
		"Africa/Johannesburg", "Africa/Windhoek", "Africa/Harare", "Africa/Maputo") {
		i = (i + 2) % 4
	}
	return 3 + 3*i
}

// A viewpoint chooses among the occurrences of a time that recurs.
type viewpoint struct {
	at    time.Time
	tense tense
	// strict leaves out the occurrence that holds at: "last March", said in March.
	strict bool
}

// choose returns the occurrence that f means. occurrence(n) is the one n cycles from f.at, if
// that cycle has one.
func (f viewpoint) choose(occurrence func(n int) (period, bool)) (period, bool) {
	var before, after period
	for _, reach := range []int{1, 8} { // 29 February can be eight years away
		for n := -reach; n <= reach; n++ {
			p, ok := occurrence(n)
			p.floating = true
			switch {
			case !ok:
			case p.holds(f.at):
				if !f.strict {
					return p, true
				}
			case p.from.Before(f.at):
				before = p
			case !after.floating:
				after = p
			}
		}
		if before.floating && after.floating {
			break
		}
	}
	// With no verb to go by, a date is a plan, unless it has only just gone.
	justGone := f.tense == unknown && f.at.Sub(before.to) < after.from.Sub(f.at)/8 && after.from.Sub(f.at) > 7*24*time.Hour
	if f.tense == past || justGone {
		return before, before.floating
	}
	return after, after.floating
}

// yearly is choose for n months that start with month m each year.
func (f viewpoint) yearly(m, n int, g grain) (period, bool) {
	return f.choose(func(k int) (period, bool) {
		// A winter that holds f.at in January began in the year before.
		return monthsFrom(f.at.AddDate(0, 1-n, 1-f.at.Day()).Year()+k, m, n, g), true
	})
}

// monthly is choose for day d of each month.
func (f viewpoint) monthly(d int) (period, bool) {
	return f.choose(func(n int) (period, bool) {
		m := unitOf(f.at, month, n).from
		return dayOn(m.Year(), int(m.Month()), d)
	})
}

// annual is choose for day d of month m each year.
func (f viewpoint) annual(m, d int) (period, bool) {
	return f.choose(func(n int) (period, bool) { return dayOn(f.at.Year()+n, m, d) })
}
