package times

// dateRange reads a range: "from 3 to 7 June", "between March and May", "May 3-5".
func (r *timeReader) dateRange(i int, f viewpoint) (period, bool) {
	j := r.over(i, "from", "between", "on", "for", "in")
	opened := r.is(i, "from", "between")
	links := []string{"to", "until", "till", "through", "thru", "-", "–", "—"}
	if r.is(i, "between") {
		links = append(links, "and")
	}
	if r.sentence(i).moves {
		links = links[1:] // "moved from Tuesday to Thursday" leaves Tuesday behind
	}
	if d, k, ok := r.dayNumber(r.over(j, "the")); ok && r.is(k, links...) {
		if last, ok := r.moment(k+1, f, false); ok && last.grain == day && d < last.from.Day() && r.startsWithDay(k+1) {
			return period{from: last.from.AddDate(0, 0, d-last.from.Day()), to: last.to, grain: day, next: last.next}, true
		}
	}
	first, ok := r.end(j, f)
	listed := ok && first.grain == day && r.is(first.next, "and") && !opened // "Saturday and Sunday"
	if !ok || !listed && !r.is(first.next, links...) {
		return period{}, false
	}
	k := first.next + 1
	// A range that is under way is the one that is meant.
	if earlier, _ := r.end(j, viewpoint{at: f.at, tense: past}); first.floating && first.grain == month {
		if last, ok := r.end(k, viewpoint{at: earlier.from, tense: future}); ok && last.to.After(f.at) && f.tense != past {
			first = earlier
		}
	}
	last, ok := r.end(k, viewpoint{at: first.from, tense: future})
	if d, end, isDay := r.dayNumber(r.over(k, "the")); !ok && isDay && first.grain == day && r.stops(end) && !r.counts(end) {
		y, end := r.yearAfter(end)
		if y > 0 {
			first, _ = r.moment(j, viewpoint{at: date(y, 1, 1), tense: future}, false)
		}
		last, ok = dayOn(first.from.Year(), int(first.from.Month()), d)
		last.next = end
	}
	if ok && first.floating && !last.floating && last.from.Year() != first.from.Year() {
		first, ok = r.moment(j, viewpoint{at: last.from, tense: past}, false)
	}
	if !ok || !last.to.After(first.to) || first.absolute || last.absolute || last.dayless || listed && !last.from.Equal(first.to) {
		return period{}, false
	}
	p := period{from: first.from, to: last.to, grain: first.grain, next: last.next, floating: first.floating && last.floating}
	// "I work Monday to Friday" is a routine, and "I am away from Monday to Friday" is not.
	weekdays := WeekdayNumber(r.word(j).text) > 0 && first.next == j+1 && last.next == k+1 && !listed
	once := r.happensOnce(i) || r.sentence(i).schedule || opened && r.words[i].tense == present
	p.routine = weekdays && !once
	if !first.doubtful || !last.doubtful || first.grain == month {
		return p, true
	}
	// Two bare numbers are years only if they are likely ones.
	recent := first.from.Year() > 2000 && last.from.Year()-first.from.Year() <= 30
	return p, first.grain == year && last.from.Year() <= r.now.Year()+10 && (j > i || recent)
}

// end reads one end of a range, which may be "now".
func (r *timeReader) end(i int, f viewpoint) (period, bool) {
	if r.is(i, "now") {
		return dayOf(r.now).upTo(i + 1), true
	}
	return r.moment(i, f, false)
}

// lasting reads a length and its start: "for two weeks from Monday".
func (r *timeReader) lasting(i int, f viewpoint) (period, bool) {
	if !r.is(i, "for") {
		return period{}, false
	}
	n, g, _, j := r.amount(i + 1)
	j = r.over(j, ",")
	if n == 0 || g < day || !r.is(j, "from", "starting", "beginning") {
		return period{}, false
	}
	p, ok := r.moment(r.over(j+1, "on", "from"), f, false)
	start := dayOf(p.from).from
	return period{from: start, to: shift(start, g, n), grain: day, next: p.next}, ok && p.grain <= day && !p.absolute && !p.doubtful
}

func (r *timeReader) startsWithDay(i int) bool {
	_, _, ok := r.dayNumber(r.over(i, "the"))
	return ok
}
