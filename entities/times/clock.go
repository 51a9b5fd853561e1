package times

import (
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// defaultDuration is how long a time of day lasts when the text gives no end.
const defaultDuration = time.Hour

// A dayTime is a time of day, or a part of the day, as distances from midnight.
type dayTime struct {
	from, to time.Duration
	next     int
	part     bool           // "morning", not "9am"
	bare     bool           // only a number, as in "at 2"
	open     bool           // nothing says if it is before or after noon
	zone     *time.Location // or nil for the speaker's
}

// on returns c on the day in which p starts.
func (c dayTime) on(p period) period {
	midnight := dayOf(p.from).from
	on := period{from: midnight.Add(c.from), to: midnight.Add(c.to), next: c.next, floating: p.floating, zone: c.zone}
	if c.part {
		on.grain = partOfDay
	}
	return on
}

// dayPart returns the hours of "morning" and the like. Its part is false for any
// other word.
func dayPart(word string) dayTime {
	hours := func(from, to time.Duration) dayTime {
		return dayTime{from: from * time.Hour, to: to * time.Hour, part: true}
	}
	switch word {
	case "morning":
		return hours(5, 12)
	case "lunchtime":
		return hours(12, 14)
	case "afternoon":
		return hours(12, 18)
	case "evening", "night":
		return hours(18, 24)
	}
	return dayTime{}
}

// timeOfDay reads "at 5pm", "morning at 8" or "from 2 to 4pm". of is the day, or
// the part of one, that it belongs to, if that is known.
func (t timeWords) timeOfDay(i int, of period) (dayTime, bool) {
	var part dayTime
	hasDay := !of.from.IsZero()
	if of.grain == partOfDay {
		part = dayTime{from: of.from.Sub(dayOf(of.from).from), part: true}
	} else if part = t.partAt(i); part.part {
		i = part.next
	}
	j := t.over(t.over(i, "at", "@", "by", "before", "from", "between"), "around", "about")
	c, ok := t.clock(j)
	if !ok {
		return part, part.next > 0
	}
	if t.is(c.next, "-", "–", "to", "until", "till") || t.is(c.next, "and") && t.is(j-1, "between") {
		end, ok := t.clock(c.next + 1)
		sure := !c.bare || !end.bare || t.is(j-1, "from", "between") && hasDay
		if ok && sure && !t.counts(end.next) {
			return c.until(end, part), true
		}
	}
	if after := t.partAt(c.next); after.part && !t.is(c.next, "morning", "afternoon", "evening", "night") {
		part, c.next, c.bare = after, after.next, false
	}
	withPreposition := t.is(j-1, "at", "@", "around", "about") || t.is(j-1, "by", "before") && hasDay
	if c.bare && (!withPreposition || t.counts(c.next) || !t.stops(c.next)) {
		return part, part.next > 0
	}
	return c.resolveHour(part), true
}

// zonedTime is timeOfDay with the zone that may follow an hour.
func (r *timeReader) zonedTime(i int, of period) (dayTime, bool) {
	c, ok := r.timeOfDay(i, of)
	if ok && !c.part {
		c.zone, c.next = r.zoneAt(c.next, r.said)
	}
	return c, ok
}

// partAt reads "morning", "in the morning" or "at night".
func (t timeWords) partAt(i int) dayTime {
	j := t.over(t.over(i, "in", "at"), "the")
	part := dayPart(t.word(j).text)
	if part.part {
		part.next = j + 1
	}
	return part
}

// resolveHour puts an open hour in the given part of the day, or else in waking
// hours: "at 2" is in the afternoon, and "at 8" in the morning.
func (c dayTime) resolveHour(part dayTime) dayTime {
	const noon = 12 * time.Hour
	if c.open {
		c.from %= noon
		switch {
		case part.from >= 18*time.Hour && c.from < 4*time.Hour: // "tonight at 1"
			c.from += 2 * noon
		case part.from >= noon, !part.part && c.from < 7*time.Hour:
			c.from += noon
		}
	}
	c.to, c.open = c.from+defaultDuration, false
	return c
}

// until returns the time from c to end. In "2 to 4pm" the end settles the start.
func (c dayTime) until(end, part dayTime) dayTime {
	const noon = 12 * time.Hour
	if c.open && !end.open {
		c.from, c.open = c.from%noon, false
		if c.from+noon < end.from {
			c.from += noon
		}
	}
	c = c.resolveHour(part)
	step := 2 * noon
	if end.open {
		end.from, step = end.from%noon, noon
	}
	for end.from <= c.from {
		end.from += step
	}
	return dayTime{from: c.from, to: end.from, next: end.next}
}

// clock reads "5pm", "17:30", "half past two", "noon", or a bare hour.
func (t timeWords) clock(i int) (dayTime, bool) {
	switch t.word(i).text {
	case "noon", "midday":
		return dayTime{from: 12 * time.Hour, next: i + 1}, true
	case "midnight": // the one that ends the day, and belongs to it
		return dayTime{from: 24 * time.Hour, next: i + 1}, true
	}
	minutes, j := 0, t.over(i, "a")
	switch {
	case t.is(j, "half") && t.is(j+1, "past"):
		minutes, i = 30, j+2
	case t.is(j, "quarter") && t.is(j+1, "past"):
		minutes, i = 15, j+2
	case t.is(j, "quarter") && t.is(j+1, "to"):
		minutes, i = -15, j+2
	}
	hour, j, ok := t.number(i)
	if !ok || hour > 23 {
		return dayTime{}, false
	}
	c := dayTime{bare: minutes == 0, open: hour >= 1 && hour <= 12 && !strings.HasPrefix(t.word(i).text, "0")}
	if m, ok := t.digits(j+1, 2, 2); ok && m < 60 && t.joins(j, ":", ".") {
		// "3.30" may be a price, and "John 3:16" or "a 16:10 screen" is no time.
		withPreposition := t.is(i-1, "at", "by", "from", "to", "until", "before", "after", "around", "between", "and", ",", "-", "–", "@", "for")
		before := t.word(i - 1).text
		dated := WeekdayNumber(before) > 0 || timeKeywords[before] || token.IsDigit(token.ByteAt(before, 0))
		c.bare = t.is(j, ".") || !withPreposition && !dated
		minutes, j = m, j+2
		if _, ok := t.digits(j+1, 2, 2); ok && t.joins(j, ":") {
			j += 2
		}
	}
	if half, next := t.meridiem(j); next > j && hour <= 12 {
		hour, j, c.bare, c.open = hour%12+half, next, false, false
	} else if next, ok := t.follows(j, "o ' clock"); ok {
		j, c.bare = next, false
	}
	c.from, c.next = time.Duration(60*hour+minutes)*time.Minute, j
	return c, true
}

// meridiem reads "am" or "p.m.", and returns the hours that it adds.
func (t timeWords) meridiem(i int) (hours, next int) {
	switch {
	case t.is(i, "am", "pm"):
		next = i + 1
	case t.is(i, "a", "p") && t.joins(i+1, ".") && t.is(i+2, "m"):
		next = t.over(i+3, ".")
	default:
		return 0, i
	}
	if t.word(i).first() == 'p' {
		hours = 12
	}
	return hours, next
}
