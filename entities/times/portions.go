package times

import (
	"time"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// portion reads a time, or a part of one: "late June", "the end of the week",
// "the first Monday of May".
func (r *timeReader) portion(i int, f viewpoint, deadline bool) (period, bool) {
	if p, ok := r.nth(i, f); ok {
		return p, true
	}
	j := r.over(i, "the")
	third := -1
	switch r.word(j).text {
	case "early", "beginning", "start":
		third = 0
	case "mid", "middle":
		third = 1
	case "late", "end":
		third = 2
	case "earlier", "later", "rest", "remainder":
		p, ok := r.whole(r.over(j+1, "of"), f)
		if today := dayOf(r.now); ok && p.holds(r.now) && p.grain > day {
			if r.is(j, "earlier") {
				p.to = today.to
			} else {
				p.from = today.from
			}
		}
		return p, ok
	case "week":
		if p, ok := r.single(j+2, f); ok && r.is(j+1, "of") && p.grain == day {
			return unitOf(p.from, week, 0).upTo(p.next), true
		}
	}
	if third < 0 || r.is(j, "beginning", "start", "middle", "end") && !r.is(j+1, "of") {
		return r.single(i, f)
	}
	whole, ok := r.whole(r.over(j+1, "of", "-", "in"), f)
	switch {
	case !ok:
		return period{}, false
	case whole.grain <= day: // "at the end of the day" is mostly a figure of speech
		return whole, !r.is(whole.next-1, "day") || deadline || r.sentence(i).reminds
	case r.is(j, "end") && (deadline || whole.grain == week || whole.grain == month):
		return r.lastDay(whole).upTo(whole.next), true
	}
	return thirdOf(whole, third), true
}

// whole reads the time that a portion is taken from.
func (r *timeReader) whole(i int, f viewpoint) (period, bool) {
	p, ok := r.single(i, f)
	if !ok {
		j := r.over(i, "the")
		g, ok := unitNamed(r.word(j).text)
		p = unitOf(r.now, g, 0).upTo(j + 1)
		p.floating = true
		return p, ok && r.is(i-1, "of") && !r.is(j+1, "of") && !token.HasSuffix(r.word(j).text, "s")
	}
	if j := r.over(p.next, "of", ","); p.floating && p.grain > week {
		if y, ok := r.single(j, f); ok && y.grain == year {
			p, _ = r.single(i, viewpoint{at: y.from, tense: future})
			p.floating, p.next = false, y.next
		}
	}
	p.doubtful = false
	return p, true
}

// lastDay returns the last day of p. A week ends on Friday until that has gone.
func (r *timeReader) lastDay(p period) period {
	last := dayOf(p.to.AddDate(0, 0, -1))
	if friday := dayOf(p.from.AddDate(0, 0, 4)); p.grain == week && (!p.holds(r.now) || friday.to.After(r.now)) {
		last = friday
	}
	last.floating = p.floating
	return last
}

// thirdOf returns the early (0), middle or late part of p.
func thirdOf(p period, third int) period {
	var cuts [2]time.Time
	switch months := (p.days() + 15) / 30; {
	case p.grain == week:
		cuts = [2]time.Time{p.from.AddDate(0, 0, 2), p.from.AddDate(0, 0, 3)}
	case months == 1:
		cuts = [2]time.Time{p.from.AddDate(0, 0, 10), p.from.AddDate(0, 0, 20)}
	case months >= 3:
		cuts = [2]time.Time{p.from.AddDate(0, months/3, 0), p.from.AddDate(0, months-months/3, 0)}
	default:
		return p
	}
	bounds := []time.Time{p.from, cuts[0], cuts[1], p.to}
	p.from, p.to = bounds[third], bounds[third+1]
	return p
}

// nth reads "the first week of April", "the last Friday in May" or "the second
// half of 2023".
func (r *timeReader) nth(i int, f viewpoint) (period, bool) {
	i = r.over(i, "the")
	n, j, ok := r.ordinal(i)
	if r.is(i, "last", "final") {
		n, j, ok = -1, i+1, true
	}
	if !ok {
		return period{}, false
	}
	unit := r.word(j).text
	if r.is(j, "quarter") && n >= 1 && n <= 4 && r.is(j+1, "of") && r.isYear(j+2) {
		y, _ := r.digits(j+2, 4, 4)
		return monthsFrom(y, 3*n-2, 3, quarter).upTo(j + 3), true
	}
	if !r.is(j+1, "of", "in") {
		return period{}, false
	}
	whole, ok := r.whole(j+2, f)
	if !ok || whole.grain < month {
		return period{}, false
	}
	// pick counts runs of length days, one in every stride, from the given start.
	pick := func(start time.Time, stride, length int, g grain) period {
		if n < 0 {
			n = (period{from: start, to: whole.to}.days()-1)/stride + 1
		}
		return daysFrom(start.AddDate(0, 0, stride*(n-1)), length, g)
	}
	first := func(weekday int) time.Time { return whole.from.AddDate(0, 0, (weekday+7-int(whole.from.Weekday()))%7) }
	var p period
	switch {
	case unit == "day":
		p = pick(whole.from, 1, 1, day)
	case unit == "week" && n < 0:
		p = daysFrom(whole.to.AddDate(0, 0, -7), 7, week)
	case unit == "week":
		p = pick(whole.from, 7, 7, week)
	case unit == "weekend":
		p = pick(first(6), 7, 2, weekend)
	case WeekdayNumber(unit) > 0:
		p = pick(first(WeekdayNumber(unit)), 7, 1, day)
	case unit == "quarter" && whole.grain == year:
		p = monthsFrom(whole.from.Year(), 3*((n+5)%5)-2, 3, quarter)
	case unit == "half" && n <= 2:
		p = whole
		middle := whole.from.AddDate(0, 0, whole.days()/2)
		if whole.grain == year {
			middle = whole.from.AddDate(0, 6, 0)
		}
		if n == 1 {
			p.to = middle
		} else {
			p.from = middle
		}
	}
	p.floating = whole.floating
	return p.upTo(whole.next), whole.holds(p.from)
}
