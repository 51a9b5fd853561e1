package times

import "strings"

// deictic reads a time that is named from now: "yesterday", "next week", "last
// March".
func (r *timeReader) deictic(i int, f viewpoint) (period, bool) {
	if j := r.over(i, "the"); r.is(j+1, "before", "after") {
		g, ok := unitNamed(r.word(j).text)
		switch way := r.word(j+1).text + " " + r.word(j+2).text; {
		case !ok:
		case g == day && way == "before yesterday", way == "before last" && r.closes(j+3):
			return unitOf(r.now, g, -2).upTo(j + 3), true
		case g == day && way == "after tomorrow", way == "after next" && r.closes(j+3):
			return unitOf(r.now, g, 2).upTo(j + 3), true
		}
	}
	today := dayOf(r.now)
	switch r.word(i).text {
	case "today", "eod", "cob":
		return today.upTo(i + 1), !r.is(i-1, "usa")
	case "tonight", "tonite":
		return dayPart("night").on(today).upTo(i + 1), true
	case "yesterday":
		return unitOf(r.now, day, -1).upTo(i + 1), true
	case "tomorrow", "tmrw", "tmr":
		return unitOf(r.now, day, 1).upTo(i + 1), true
	case "eow":
		return r.lastDay(unitOf(r.now, week, 0)).upTo(i + 1), true
	case "eom":
		return r.lastDay(unitOf(r.now, month, 0)).upTo(i + 1), true
	}

	j := i
	if r.is(i, "this", "the") && r.is(i+1, "past", "coming", "upcoming", "current") || r.is(i, "this") && r.is(i+1, "last", "next") ||
		r.is(i, "the") && r.is(i+2, "quarter") {
		j++
	}
	n := 0
	switch {
	case r.is(i-1, "the", "my", "his", "her", "our", "their", "your", "its", "s", "very") && !r.is(i, "this") && !r.is(i-2, "it"):
		return period{}, false // "her last year at school"
	case r.is(j, "last", "past"):
		n = -1
	case r.is(j, "next", "coming", "upcoming"):
		n = 1
	case !r.is(j, "this", "current"):
		return period{}, false
	}
	coming, word := r.is(j, "coming", "upcoming"), r.word(j+1).text
	if part := dayPart(word); part.part && (n == 0 || n < 0 && r.is(j+1, "night", "evening")) {
		return part.on(unitOf(r.now, day, n)).upTo(j + 2), true
	}
	if g, ok := unitNamed(word); ok {
		if g == weekend && (coming && !unitOf(r.now, g, 0).holds(r.now)) {
			n = 0
		}
		if g == weekend && n == 0 && f.tense == past && unitOf(r.now, g, 0).from.After(r.now) {
			n = -1
		}
		return unitOf(r.now, g, n).upTo(j + 2), g != day && !strings.HasSuffix(word, "s") && (n == 0 || !r.is(j+2, "of"))
	}
	return r.occurrence(j+1, n, coming, f)
}

// occurrence reads the weekday, month or season at i, after "last" (n is -1), "this" or
// "next" (n is 1).
func (r *timeReader) occurrence(i, n int, coming bool, f viewpoint) (period, bool) {
	w := r.word(i)
	// "This may fail" and "the last march" are no months.
	verb := !r.closes(i+1) || r.is(i+1, "be", "have", "not", "or", "also")
	if r.is(i, "the") || verb && !w.capital && (w.text == "march" || w.text == "may" && n == 0) {
		return period{}, false
	}
	switch {
	case n < 0:
		f = viewpoint{r.now, past, true}
	case n > 0 && !coming && WeekdayNumber(w.text) > 0:
		f = viewpoint{unitOf(r.now, week, 1).from, future, false} // the one in next week
	case n > 0:
		f = viewpoint{r.now, future, true}
	default:
		f.at = r.now
	}
	p, ok := r.recurring(i, f)
	p.floating, p.doubtful = false, false
	return p, ok
}
