package entities

// stretch reads a range: "from 3 to 7 June", "between March and May", "May 3-5".
func (r *timeReader) stretch(i int, f frame) (period, bool) {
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
	first, ok := r.moment(j, f, false)
	if !ok || !r.is(first.next, links...) {
		return period{}, false
	}
	k := first.next + 1
	last, ok := r.moment(k, frame{at: first.from, tense: future}, false)
	if d, end, isDay := r.dayNumber(r.over(k, "the")); !ok && isDay && first.grain == day && r.stops(end) && !r.counts(end) {
		y, end := r.yearAfter(end)
		if y > 0 {
			first, _ = r.moment(j, frame{at: date(y, 1, 1), tense: future}, false)
		}
		last, ok = dayOn(first.from.Year(), int(first.from.Month()), d)
		last.next = end
	}
	if ok && first.floating && !last.floating && last.from.Year() != first.from.Year() {
		first, ok = r.moment(j, frame{at: last.from, tense: past}, false)
	}
	if !ok || !last.to.After(first.to) || first.absolute || last.absolute || last.dayless {
		return period{}, false
	}
	// "I work Monday to Friday" is a routine.
	routine := weekdayNumber(r.word(j).text) > 0 && first.next == j+1 && last.next == k+1 && !r.happensOnce(i) && !r.sentence(i).schedule
	if routine && r.words[i].tense != present {
		for n := i; n < last.next; n++ {
			r.words[n].habitual = true
		}
	}
	doubtful := first.doubtful && last.doubtful && !opened && !r.is(i, "in") && first.grain != month
	return period{from: first.from, to: last.to, grain: first.grain, next: last.next, floating: first.floating && last.floating}, !doubtful
}

func (r *timeReader) startsWithDay(i int) bool {
	_, _, ok := r.dayNumber(r.over(i, "the"))
	return ok
}
