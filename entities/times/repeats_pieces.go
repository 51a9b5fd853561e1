package times

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

var (
	frequencies = map[string]string{
		"minute": "MINUTELY", "hour": "HOURLY", "day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY",
	}
	frequencyAdverbs = map[string]string{
		"hourly": "hour", "daily": "day", "everyday": "day", "nightly": "night", "weekly": "week", "biweekly": "fortnight",
		"fortnightly": "fortnight", "monthly": "month", "quarterly": "quarter", "yearly": "year", "annually": "year",
	}
)

// frequency reads the piece that says how often. It returns the index after it,
// or 0.
func (t timeWords) frequency(i int, u *rule) int {
	w := t.word(i).text
	if unit, ok := frequencyAdverbs[w]; ok {
		// In "the weekly report" it is the report that recurs.
		if !t.closes(i+1) && !t.is(i+1, "reminder") && !t.is(i-1, "me") || t.is(i-1, "the", "my", "our") {
			return 0
		}
		u.every(unit, 1)
		return i + 1
	}
	if t.is(i, "once") && t.is(i+1, "a", "an", "per") && u.every(t.word(i+2).text, 1) {
		return i + 3
	}
	if !t.is(i, "every", "each") {
		if plural, ok := strings.CutSuffix(w, "s"); ok && len(plural) > 5 && !t.counted(i) {
			return t.everyDays(i, u, 1)
		}
		return 0
	}
	n, j, ok := t.number(i + 1)
	if nth, k, isNth := t.ordinal(i + 1); t.is(i+1, "other") {
		n, j = 2, i+2
	} else if isNth && !t.is(k, "of") && !t.is(k+1, "of") && nth > 1 && !t.closes(k) && MonthNumber(t.word(k).text) == 0 {
		n, j = nth, k
	} else if isNth || !ok || MonthNumber(t.word(j).text) > 0 {
		n, j = 1, t.over(i+1, "single")
	}
	if end := t.everyDays(j, u, n); end > 0 {
		return end
	}
	if u.every(strings.TrimSuffix(t.word(j).text, "s"), n) {
		return j + 1
	}
	if end := t.calendarDay(j, u); end > 0 { // "every 3 May", "every first Monday"
		u.freq = cmp.Or(u.freq, "MONTHLY")
		return end
	}
	return 0
}

// counted reports whether the plural at i names some days and not all of them:
// "two Fridays ago", "I hate Mondays".
func (t timeWords) counted(i int) bool {
	_, _, number := t.number(i - 1)
	return number || t.is(i-1, "few", "couple", "hate", "hates", "love", "loves", "like", "likes")
}

// every sets u to every nth of the unit, if that is one.
func (u *rule) every(unit string, n int) bool {
	switch part := dayPart(unit); {
	case n < 1:
		return false
	case part.part:
		u.freq, u.part = cmp.Or(u.freq, "DAILY"), part
	case unit == "fortnight":
		u.freq, n = "WEEKLY", 2*n
	case unit == "quarter":
		u.freq, n = "MONTHLY", 3*n
	case frequencies[unit] != "":
		u.freq = frequencies[unit]
	default:
		return false
	}
	u.interval = max(u.interval, n)
	return true
}

// everyDays reads the days of the week that make a weekly rule.
func (t timeWords) everyDays(i int, u *rule, n int) int {
	end := t.weekdays(i, u)
	if end > 0 {
		u.freq, u.interval = cmp.Or(u.freq, "WEEKLY"), max(u.interval, n)
	}
	return end
}

// weekdays reads "weekday", "Mondays and Thursdays" or "Monday to Friday".
func (t timeWords) weekdays(i int, u *rule) (next int) {
	add := func(from, to int) {
		for d := from; d <= to; d++ {
			if code := dayCode(d); !slices.Contains(u.days, code) {
				u.days = append(u.days, code)
			}
		}
	}
	last := 0
	for range 7 {
		word := strings.TrimSuffix(t.word(i).text, "s")
		switch d := WeekdayNumber(word); {
		case word == "weekday", word == "workday":
			add(1, 5)
		case word == "weekend":
			add(6, 7)
		case d == 0:
			return next
		case last > 0 && t.is(i-1, "to", "through", "-"):
			add(last, last+(d+7-last)%7)
		default:
			add(d, d)
			last = d
		}
		next = i + 1
		if i = t.over(t.over(next, ",", "/", "-", "to", "through"), "and", "&"); i == next {
			break
		}
	}
	return next
}

// dayCode returns "MO" for 1.
func dayCode(d int) string { return strings.ToUpper(weekdayNames[(d-1)%7][:2]) }

// detail reads a piece that says when within the cycle.
func (t timeWords) detail(i int, u *rule) int {
	if end := t.calendarDay(i, u); end > 0 {
		return end
	}
	if end := t.weekdays(i, u); end > 0 {
		return end
	}
	if next, ok := t.follows(i, "the month"); ok && u.freq == "MONTHLY" {
		return next
	}
	of := dayOf(time.Unix(0, 0).UTC()) // any day will do
	if u.part.part {
		of = u.part.on(of)
	}
	if part := dayPart(strings.TrimSuffix(t.word(i).text, "s")); part.part && len(u.days) > 0 {
		if u.part = part; token.HasSuffix(t.word(i).text, "s") { // "Friday evenings"
			u.freq = cmp.Or(u.freq, "WEEKLY")
		}
		return i + 1
	}
	c, ok := t.timeOfDay(i, of)
	switch {
	case !ok:
		return 0
	case c.part:
		u.part = c
	default:
		u.at, u.timed = c.from, true
	}
	return c.next
}

// calendarDay reads "3 May", "March", "the 1st", "the last day" or "the first Monday".
func (t timeWords) calendarDay(i int, u *rule) int {
	if m, d, next, ok := t.monthAndDay(i); ok {
		if _, exists := dayOn(2000, m, d); exists {
			u.month, u.monthDay = m, d
			return next
		}
	}
	if m := MonthNumber(t.word(i).text); m > 0 && t.is(i-1, "every", "each", "in", "of") && (t.word(i).capital || t.closes(i+1)) {
		u.month = m
		return i + 1
	}
	i = t.over(i, "the")
	n, next, ok := t.ordinal(i)
	if t.is(i, "last", "end") {
		n, next, ok = -1, i+1, true
	}
	switch d := WeekdayNumber(t.word(next).text); {
	case !ok || n > 31:
	case d > 0 && n <= 5 && (t.is(i-1, "the", "every", "each") || t.is(next+1, "of")):
		u.days = append(u.days, fmt.Sprint(n, dayCode(d)))
		return next + 1
	case t.is(next, "day"), t.is(next, "of"), n > 0 && t.closes(next):
		u.monthDay = n
		return t.over(next, "day")
	}
	return 0
}
