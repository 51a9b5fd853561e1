package times

import "github.com/hyphel-memory/hyphel/entities/internal/token"

// single reads a time of a day or longer that needs no other to complete it.
func (r *timeReader) single(i int, f viewpoint) (period, bool) {
	if r.word(i).text == "" {
		return period{}, false
	}
	if p, ok := r.numeric(i, f); ok {
		return p, true
	}
	if p, ok := r.offset(i, f); ok && !p.absolute {
		return p, true
	}
	if p, ok := r.deictic(i, f); ok {
		return p, true
	}
	if p, ok := r.recurring(i, f); ok {
		return p, true
	}
	return r.years(i)
}

// recurring reads a name such as "March" or "Friday", and lets f choose the occurrence.
func (r *timeReader) recurring(i int, f viewpoint) (period, bool) {
	if p, ok := r.monthDay(i, f); ok {
		return p, true
	}
	if p, ok := r.holiday(i, f); ok {
		return p, true
	}
	w, j := r.word(i).text, r.over(i, "the")
	if m := MonthNumber(w); m > 0 {
		p, ok := f.yearly(m, 1, month)
		// These are also people, verbs and abbreviations.
		p.doubtful = len(w) <= 4 && w != "july" || r.is(i, "march", "april", "august") || r.partOfName(i)
		if y, next := r.yearAfter(i + 1); y > 0 && (r.isYear(next-1) || r.is(i+1, "'")) {
			return monthsFrom(y, m, 1, month).upTo(next), true
		}
		return p.upTo(i + 1), ok
	}
	if d := WeekdayNumber(w); d > 0 {
		// On a Friday, "Friday" is another one, or the speaker would say "today".
		f.strict = f.strict || f.at.Equal(r.now) && !r.is(i-1, "by", "this", "due", "until", "is", "s")
		p, ok := f.choose(func(n int) (period, bool) { return dayOf(unitOf(f.at, week, n).from.AddDate(0, 0, d-1)), true })
		nth := r.over(i+1, "the") // "Monday the 13th"
		if n, next, isNth := r.ordinal(nth); isNth && token.IsDigit(r.word(nth).first()) && r.closes(next) {
			f.strict = false
			p, ok = f.monthly(n)
			return p.upTo(next), ok
		}
		p.doubtful = len(w) < 6 || r.partOfName(i) || r.is(i+1, "is") && r.is(i+2, "my", "our", "a")
		return p.upTo(i + 1), ok
	}
	if m := seasonStart(r.word(j).text, r.said.Location()); m > 0 {
		p, ok := f.yearly(m, 3, quarter)
		p.doubtful = true
		pointed := r.is(i-1, "last", "this", "next") && !r.word(j+1).capital
		return p.upTo(j + 1), ok && (pointed || r.closes(j+1) || r.is(j+1, "of") || r.isYear(j+1))
	}
	if n, ok := r.digits(i+1, 1, 1); ok && r.word(i+1).glued && n >= 1 && (w == "q" && n <= 4 || w == "h" && n <= 2 && r.isYear(i+2)) {
		length := map[string]int{"q": 3, "h": 6}[w]
		p, ok := f.yearly(1+(n-1)*length, length, quarter)
		// "The Q3 report" is a document, and "Audi Q3" a car.
		return p.upTo(i + 2), ok && (r.closes(i+2) || r.isYear(i+2) || r.is(i-1, "in", "during")) && !r.partOfName(i)
	}
	if j > i && r.is(j, "weekend") && r.closes(j+1) && r.is(i-1, "over", "at", "on", "for", "by", "during", "before") && r.happensOnce(i) {
		p, ok := f.choose(func(n int) (period, bool) { return unitOf(f.at, weekend, n), true })
		return p.upTo(j + 1), ok
	}
	if d, next, ok := r.ordinal(j); ok && j > i && token.IsDigit(r.word(j).first()) && r.closes(next) {
		p, ok := f.monthly(d)
		p.doubtful = !r.is(i-1, "for", "from", "to", "is")
		return p.upTo(next), ok && !r.is(i-1, "in")
	}
	return period{}, false
}

// partOfName reports whether word i is next to what makes it a name: "Black
// Friday", "the Sunday Times", "a cat called Tuesday".
func (r *timeReader) partOfName(i int) bool {
	before, after := r.word(i-1), r.word(i+1)
	midSentence := r.word(i-2).sentence == before.sentence && before.sentence == r.word(i).sentence
	return r.is(i-1, "black", "cyber", "good", "casual", "named", "a", "an", "my", "our", "cat", "dog") ||
		r.is(i-1, "called") && (r.is(i-2, "is", "was", "s") || token.Pets[r.word(i-2).text]) || r.is(i-1, "is") && r.is(i-2, "name") ||
		before.capital && midSentence && !token.FunctionWords[before.text] && WeekdayNumber(r.word(i).text) == 0 ||
		after.capital && r.word(i).capital && !r.closes(i+1) && MonthNumber(after.text) == 0 && !r.is(i-1, "on", "last", "next", "this")
}

// dayNumber reads the "8" or "8th" of a date.
func (t timeWords) dayNumber(i int) (d, next int, ok bool) {
	if d, next, ok = t.ordinal(i); !ok {
		d, ok = t.digits(i, 1, 2)
		next = i + 1
	}
	return d, next, ok && d >= 1 && d <= 31
}

// monthAndDay reads "8 May", "the 8th of May" and "May 8th".
func (t timeWords) monthAndDay(i int) (m, d, next int, ok bool) {
	if d, j, ok := t.dayNumber(t.over(i, "the")); ok {
		k := t.over(j, "of", "-", "/")
		m = MonthNumber(t.word(k).text)
		// In "these 2 may fail", may is a verb.
		verb := t.is(k, "may", "march") && !t.word(k).capital && k == j && (!t.closes(k+1) || t.is(k+1, "be", "have", "not")) && !t.isYear(k+1)
		return m, d, k + 1, m > 0 && !verb && (token.IsDigit(t.word(j-1).first()) || k > j || token.IsDigit(t.word(j-2).first()))
	}
	if m = MonthNumber(t.word(i).text); m == 0 {
		return 0, 0, 0, false
	}
	j := t.over(t.over(i+1, ".", "-", "/"), "the")
	if _, _, nth := t.ordinal(j + 1); nth && t.is(j, ",") && token.IsDigit(t.word(j+1).first()) {
		j++
	}
	d, next, ok = t.dayNumber(j)
	spelled := ok && !token.IsDigit(t.word(j).first())
	clock := t.is(next, "am", "pm") || t.joins(next, ":")
	amount := next == j+1 && t.counts(next) || spelled && !t.closes(next)
	return m, d, next, ok && t.word(j).sentence == t.word(i).sentence && !clock && !amount
}

func (r *timeReader) monthDay(i int, f viewpoint) (period, bool) {
	m, d, next, ok := r.monthAndDay(i)
	if !ok {
		return period{}, false
	}
	if y, next := r.yearAfter(next); y > 0 {
		p, ok := dayOn(y, m, d)
		return p.upTo(next), ok
	}
	p, ok := f.annual(m, d)
	return p.upTo(next), ok
}

// yearAfter reads the year that ends a date. It returns 0 and i if there is none.
func (r *timeReader) yearAfter(i int) (y, next int) {
	j := r.over(i, ",", "-", "/", "of", ".")
	if y, ok := r.digits(j, 4, 4); ok && y >= 1500 && y < 2200 && (!r.counts(j+1) || r.is(i-2, "the")) {
		return y, j + 1
	}
	if y, ok := r.digits(i+1, 2, 2); ok && (r.is(i, "'") || r.joins(i, "-", "/") && MonthNumber(r.word(i-1).text) > 0) {
		return r.fullYear(y), i + 2
	}
	return 0, i
}

// fullYear returns the year that two digits stand for, at most 20 years ahead.
func (r *timeReader) fullYear(y int) int {
	latest := r.now.Year() + 20
	return latest - ((latest-y)%100+100)%100
}

func (t timeWords) isYear(i int) bool {
	y, ok := t.digits(i, 4, 4)
	return ok && y >= 1900 && y < 2100
}

// years reads "2019", "the year 2019" and "the 1990s".
func (r *timeReader) years(i int) (period, bool) {
	j := r.over(i, "the")
	named := r.is(j, "year")
	if named {
		j = r.over(j+1, "of")
	}
	y, ok := r.digits(j, 2, 4)
	if ok && y%10 == 0 && r.is(j+1, "s") && r.word(j+1).glued && r.is(i, "the") && (y < 100 || r.isYear(j)) {
		if y < 100 {
			y += 1900
		}
		p := monthsFrom(y, 1, 120, year)
		p.doubtful = true
		return p.upTo(j + 2), true
	}
	p := monthsFrom(y, 1, 12, year)
	p.doubtful = !named
	// The year may come first: "2021 Q3", "2019-Aug-01".
	if k := r.over(j+1, "-", "/"); r.isYear(j) && (MonthNumber(r.word(k).text) > 0 && (r.word(k).capital || k > j+1) || r.is(k, "q")) {
		inner, ok := r.recurring(k, viewpoint{at: p.from, tense: future})
		if ok && p.holds(inner.from) && (inner.grain != month || r.closes(inner.next)) {
			inner.floating, inner.doubtful = false, false
			return inner, true
		}
	}
	return p.upTo(j + 1), r.isYear(j) && !r.counts(j+1) && (j == i || !p.doubtful)
}

// holiday reads the few feasts that fall on one date everywhere.
func (r *timeReader) holiday(i int, f viewpoint) (period, bool) {
	if !r.is(i, "christmas", "new", "halloween", "valentine") {
		return period{}, false
	}
	for _, h := range []struct {
		words string
		m, d  int
	}{
		{"christmas eve", 12, 24}, {"christmas day", 12, 25}, {"christmas", 12, 25}, {"new year ' s eve", 12, 31},
		{"new year ' s day", 1, 1}, {"halloween", 10, 31}, {"valentine ' s day", 2, 14},
	} {
		if next, ok := r.follows(i, h.words); ok {
			p, ok := f.annual(h.m, h.d)
			p.doubtful = true
			return p.upTo(next), ok
		}
	}
	return period{}, false
}
