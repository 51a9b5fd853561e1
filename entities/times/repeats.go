package times

import (
	"fmt"
	"strings"
	"time"
)

// A Repeat is a recurring time.
type Repeat struct {
	// Rule is the body of an RFC 5545 RRULE, such as
	// "FREQ=WEEKLY;BYDAY=FR;BYHOUR=17;BYMINUTE=0". What the text leaves open is
	// left out, for the rule's DTSTART to fill in.
	Rule       string
	Start, End int
	// Zone is the one that follows its hour, or nil.
	Zone *time.Location
}

// Repeats returns the first recurring time in text. An hour that is named
// elsewhere in the same sentence is in the rule, but not within its bounds.
func Repeats(text string) (Repeat, bool) {
	t := splitTimeWords(text)
	for i := range t.words {
		rule, next, ok := t.recurrence(i)
		if !ok {
			continue
		}
		var zone *time.Location
		for j := range t.words {
			if c, ok := t.clock(j); ok && !c.bare && zone == nil && t.words[j].sentence == t.words[i].sentence {
				zone, _ = t.zoneAt(c.next, time.Time{})
			}
			if !rule.timed && t.words[j].sentence == t.words[i].sentence && t.is(j, "at") {
				if c, ok := t.timeOfDay(j, period{}); ok && !c.part && (!c.bare || t.closes(c.next)) {
					rule.at, rule.timed = c.from, true
				}
			}
		}
		return Repeat{rule.String(), t.words[i].start, t.words[next-1].end, zone}, true
	}
	return Repeat{}, false
}

// markHabits marks the words of each recurring time, which are then no span.
func (r *timeReader) markHabits() {
	for i := 0; i < len(r.words); i++ {
		if _, next, ok := r.recurrence(i); ok {
			for ; i < next; i++ {
				r.words[i].habitual = true
			}
			i--
			r.cues[r.words[i].sentence].habit = true
		}
	}
}

// A rule gathers the pieces of a recurring time, which come in any order.
type rule struct {
	freq            string
	interval        int
	days            []string // as BYDAY writes them
	month, monthDay int
	part            dayTime
	at              time.Duration
	timed           bool
}

func (u rule) String() string {
	s := "FREQ=" + u.freq
	if u.interval > 1 {
		s += fmt.Sprintf(";INTERVAL=%d", u.interval)
	}
	if u.month > 0 {
		s += fmt.Sprintf(";BYMONTH=%d", u.month)
	}
	if u.monthDay == 31 && u.month == 0 {
		u.monthDay = -1 // or the short months would be skipped
	}
	if u.monthDay != 0 {
		s += fmt.Sprintf(";BYMONTHDAY=%d", u.monthDay)
	}
	if len(u.days) > 0 {
		s += ";BYDAY=" + strings.Join(u.days, ",")
	}
	if !u.timed && u.part.part {
		// Morning is 8, afternoon 15 and evening 20: inside the part, not at its edge.
		u.at, u.timed = min(20*time.Hour, (u.part.from+u.part.to)/2).Truncate(time.Hour), true
	}
	if u.timed {
		s += fmt.Sprintf(";BYHOUR=%d;BYMINUTE=%d", int(u.at.Hours())%24, int(u.at.Minutes())%60)
	}
	return s
}

// recurrence reads a recurring time that starts at word i.
func (t timeWords) recurrence(i int) (u rule, next int, ok bool) {
	const mostPieces = 6
	if !t.words[i].nearKeyword || t.continues(i) {
		return u, 0, false
	}
	next = i
	for range mostPieces {
		j := next
		if j > i {
			j = t.over(j, ",", "of")
		}
		j = t.over(j, "on", "in")
		end := t.frequency(j, &u)
		if end == 0 {
			end = t.detail(j, &u)
		}
		if end == 0 || t.word(j).sentence != t.word(i).sentence {
			break
		}
		next = end
	}
	switch numbered := len(u.days) > 0 && len(u.days[0]) > 2; {
	case u.freq == "":
		return u, 0, false
	case u.month > 0:
		u.freq = "YEARLY"
	case numbered && u.freq != "YEARLY":
		u.freq = "MONTHLY"
	}
	return u, next, true
}
