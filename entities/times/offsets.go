package times

import (
	"strings"
	"time"
)

// amount reads "3 days", "a couple of weeks" or "half an hour". The amount is
// n units of g, or else the duration d.
func (r *timeReader) amount(i int) (n int, g grain, d time.Duration, next int) {
	if next, ok := r.follows(i, "half an hour"); ok {
		return 1, clockTime, 30 * time.Minute, next
	}
	n, j, ok := r.number(i)
	switch k := r.over(i, "a", "an"); {
	case ok:
	case r.is(k, "couple"):
		n, j = 2, r.over(k+1, "of")
	case r.is(k, "few", "several"):
		n, j = 3, k+1
	case k > i:
		n, j = 1, k
	default:
		return 0, 0, 0, 0
	}
	unit := r.word(j).text
	if g, ok := unitNamed(unit); ok {
		return n, g, 0, j + 1
	}
	switch strings.TrimSuffix(unit, "s") {
	case "fortnight":
		return 2 * n, week, 0, j + 1
	case "decade":
		return 10 * n, year, 0, j + 1
	case "minute", "min":
		return n, clockTime, time.Duration(n) * time.Minute, j + 1
	case "hour", "hr", "h":
		d = time.Duration(n) * time.Hour
		if next, ok := r.follows(j+1, "and a half"); ok {
			return n, clockTime, d + 30*time.Minute, next
		}
		if more, k, ok := r.number(r.over(j+1, "and")); ok && r.is(k, "minutes", "mins", "min") {
			return n, clockTime, d + time.Duration(more)*time.Minute, k + 1
		}
		return n, clockTime, d, j + 1
	}
	return 0, 0, 0, 0
}

// offset reads a distance from now: "two weeks ago", "in 20 minutes", "a week
// from Friday", "the last 3 days".
func (r *timeReader) offset(i int, f viewpoint) (period, bool) {
	if p, ok := r.window(i); ok {
		return p, true
	}
	within := r.is(i, "within")
	n, g, d, j := r.amount(r.over(r.over(i, "within"), "about", "around", "roughly"))
	if n == 0 {
		return period{}, false
	}
	cues := r.sentence(i)
	switch {
	case r.is(j, "ago"), r.is(j, "back") && f.tense == past:
		n, d, j = -n, -d, j+1
	case r.is(j, "from") && r.is(j+1, "now", "today"):
		j += 2
	case r.is(j, "from", "after", "before") && g >= day:
		base, ok := r.deictic(j+1, f)
		if !ok {
			base, ok = r.recurring(j+1, f)
		}
		if !ok || base.grain != day {
			return period{}, false
		}
		if r.is(j, "before") {
			n = -n
		}
		return dayOf(shift(base.from, g, n)).upTo(base.next), true
	case !within && !r.is(i-1, "in"), cues.habit, r.words[i].tense == past, cues.able && !cues.reminds && f.tense != future,
		within && f.tense != future:
		return period{}, false // how long something takes
	case r.is(j, "'") && r.is(j+1, "time"):
		j += 2
	}
	if g == clockTime {
		at := r.said.Add(d)
		return period{from: at, to: at.Add(min(defaultDuration, d.Abs())), next: j, absolute: true, deadline: within}, true
	}
	p := dayOf(shift(r.now, g, n))
	// Nobody means the very day by "three months ago", but a reminder needs one.
	if g == weekend || g > week && !cues.reminds && !within {
		p = unitOf(r.now, g, n)
	}
	p.rough, p.deadline = g == week, within
	return p.upTo(j), true
}

// window reads a range that ends or starts today: "the past week", "the next 3
// days".
func (r *timeReader) window(i int) (period, bool) {
	j := r.over(i, "the", "these")
	sign := 1
	switch {
	case r.is(j, "last", "past", "previous"):
		sign = -1
	case !r.is(j, "next", "coming"):
		return period{}, false
	}
	n, g, d, next := r.amount(j + 1)
	if n == 0 {
		unit, ok := unitNamed(r.word(j + 1).text)
		withPreposition := r.is(j, "past") || r.is(i-1, "in", "over", "for", "during", "within")
		if !ok || j == i || !withPreposition || unit == weekend || unit == quarter || unit == day && !r.is(j, "past") {
			return period{}, false
		}
		n, g, next = 1, unit, j+2
	}
	if r.is(next, "of") || r.is(i-1, "my", "his", "her", "their", "our") {
		return period{}, false
	}
	if g == clockTime {
		from := r.said.Add(min(0, time.Duration(sign)*d))
		return period{from: from, to: from.Add(d), grain: partOfDay, next: next, absolute: true}, true
	}
	p, far := dayOf(r.now), dayOf(shift(r.now, g, sign*n))
	if p.grain = week; sign < 0 {
		p.from = far.from
	} else {
		p.to = far.to
	}
	return p.upTo(next), true
}
