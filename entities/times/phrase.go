package times

import (
	"time"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A timeReader reads the times in one text. Each of its reading methods takes
// the index of a word and looks at a bounded number of words from there, which
// keeps the whole linear.
type timeReader struct {
	timeWords
	cues  []sentenceCues // by sentence
	said  time.Time
	now   time.Time // said, on the wall clock
	usual tense
}

var (
	// SurePrepositions are followed by a time far more often than by a person.
	SurePrepositions  = token.NewSet(`in on since during until till til through throughout due around`)
	otherPrepositions = token.NewSet(`by before after for from to at over of`)
)

// withPreposition reads a time with its preposition, if it has one.
func (r *timeReader) withPreposition(i int) (period, bool) {
	if !r.words[i].nearKeyword || r.words[i].habitual || r.continues(i) {
		return period{}, false
	}
	if p, ok := r.eastAsian(i); ok {
		return p, true
	}
	f := r.viewpointAt(i)
	j, deadline := r.lead(i)
	p, ok := r.dateRange(i, f)
	if !ok {
		p, ok = r.lasting(i, f)
	}
	if !ok {
		p, ok = r.moment(j, f, deadline)
	}
	if !ok || !r.stops(p.next) || r.word(p.next-1).habitual || !p.valid() {
		return period{}, false
	}
	// A preposition that adds nothing stays outside the phrase.
	if r.is(i, "of", "to") && j > i && !p.doubtful && !r.sentence(i).moves {
		return period{}, false
	}
	if p.doubtful && !r.prepositionConfirms(i, j, p) || !deadline && r.isRoutine(i, j, p) {
		return period{}, false
	}
	p.deadline = p.deadline || deadline
	return p, true
}

// isRoutine reports whether p, which starts at j after any preposition at i, means
// each of its occurrences: "I usually ski in January", "a Sunday roast".
func (r *timeReader) isRoutine(i, j int, p period) bool {
	t, weekday := r.words[i].tense, WeekdayNumber(r.word(j).text) > 0
	switch {
	case p.dayless:
		return r.sentence(i).habit && t != past
	case !p.floating || t == past || t == future:
		return false
	case weekday && j == i && p.grain != clockTime && p.next <= j+2 && !r.closes(p.next) && !r.sentence(i).schedule && r.usual != past:
		return !r.word(p.next).capital && !aheadVerbs[r.word(p.next).text]
	}
	return r.sentence(i).habit && (weekday || p.grain > day)
}

// lead returns the index after the preposition at i, and whether it sets a deadline.
func (r *timeReader) lead(i int) (next int, deadline bool) {
	for _, words := range []string{"no later than", "on or before"} {
		if next, ok := r.follows(i, words); ok {
			return next, true
		}
	}
	switch w := r.words[i].text; {
	case w == "due", w == "deadline":
		return r.over(r.over(i+1, "is", ":"), "on", "by", "before", "at", "in"), true
	case w == "by", w == "before":
		return i + 1, true
	case SurePrepositions[w], otherPrepositions[w]:
		return i + 1, false
	}
	return i, false
}

// prepositionConfirms reports whether the preposition at i makes a time of the doubtful p,
// which starts at j.
func (r *timeReader) prepositionConfirms(i, j int, p period) bool {
	cues, lead := r.sentence(i), r.words[i].text
	switch {
	case j == i:
		return false
	case p.grain == year: // a bare number
		near := max(p.from.Year()-r.now.Year(), r.now.Year()-p.from.Year()) <= 10
		return r.is(i, "in", "since", "during", "until", "till", "throughout") && p.from.Year() <= r.now.Year()+20 ||
			near && r.is(i, "by", "before", "after", "for", "from", "around", "through", "due")
	case p.grain == quarter: // a season
		return lead != "of" && lead != "to" && lead != "on" && (r.happensOnce(i) || lead == "since" || r.usual == past)
	case r.word(p.next).capital && !r.is(p.next, "i") && !r.closes(p.next) && !r.is(i, "in", "since"), r.is(p.next, "'"):
		return false // the rest of a name
	case SurePrepositions[lead], lead == "deadline", j > i+1:
		return lead != "on" || p.grain != month
	case lead == "by":
		return r.words[i].tense != past && !token.HasSuffix(r.word(i-1).text, "ed", "en")
	case lead == "at", lead == "over":
		return p.grain == day && r.happensOnce(i)
	}
	return lead == "before" || lead == "after" || lead == "for" && cues.schedule || r.is(i, "to", "from") && cues.moves
}

// moment reads a date, a time of day, or both in either order.
func (r *timeReader) moment(i int, f viewpoint, deadline bool) (period, bool) {
	if p, ok := r.offset(i, f); ok && p.absolute {
		return p, true
	}
	if p, ok := r.dated(i, f, deadline); ok {
		if p.grain > day || p.grain == clockTime {
			return p, true
		}
		c, ok := r.zonedTime(r.over(p.next, ",", "-"), p)
		if !ok {
			return p, true
		}
		// "Friday at 5pm", said on a Friday morning, is today.
		if today := c.on(dayOf(r.now)); p.floating && p.from.Equal(f.at.AddDate(0, 0, 7).Truncate(24*time.Hour)) &&
			WeekdayNumber(r.word(i).text) > 0 && p.next == i+1 && today.from.After(r.now) {
			return today, true
		}
		return c.on(p), true
	}
	c, ok := r.zonedTime(i, period{})
	if !ok {
		return period{}, false
	}
	if p, ok := r.dated(r.over(r.over(c.next, ","), "on", "of"), f, false); ok && p.grain <= day && p.grain != clockTime {
		if resolved, ok := r.zonedTime(i, p); ok { // "at 8 tonight"
			c = resolved
		}
		return c.on(p).upTo(p.next), true
	}
	if cues := r.sentence(i); c.bare && (!cues.schedule || !r.closes(c.next)) || c.part && !cues.reminds {
		return period{}, false
	}
	if c.zone != nil && f.at.Equal(r.now) { // where it may be another day
		f.at = wallClock(r.said.In(c.zone))
	}
	p := c.on(dayOf(f.at))
	switch {
	case f.tense == past && p.from.After(f.at):
		p = c.on(unitOf(f.at, day, -1))
	case f.tense != past && p.from.Before(f.at):
		p = c.on(unitOf(f.at, day, 1))
	}
	p.dayless = true
	return p, true
}

// dated reads a date, and a wider one beside it that says which is meant: "March
// last year", "next week on Tuesday", "the 3rd of next month".
func (r *timeReader) dated(i int, f viewpoint, deadline bool) (period, bool) {
	p, ok := r.portion(i, f, deadline)
	if !ok {
		return r.anchoredDay(i, f)
	}
	j := r.over(r.over(p.next, ","), "of", "in", "on")
	other, ok := r.portion(j, f, false)
	switch {
	case !ok || r.word(j).sentence != r.word(i).sentence:
	case p.floating && other.grain > p.grain && (!other.doubtful || other.grain == year):
		// A winter may start before the year that names it.
		if inner, ok := r.portion(i, viewpoint{at: other.from, tense: future}, deadline); ok && inner.from.Before(other.to) {
			inner.floating, inner.doubtful = other.floating, false
			return inner.upTo(other.next), true
		}
	case other.floating && other.grain < p.grain && (!p.doubtful || p.grain == year) && (!other.doubtful || r.is(j-1, "in", "on")):
		if inner, ok := r.portion(j, viewpoint{at: p.from, tense: future}, false); ok && p.holds(inner.from) {
			inner.floating, inner.doubtful = p.floating, false
			return inner, true
		}
	case p.grain == day && other.grain == day && other.next > j+1 &&
		WeekdayNumber(r.word(p.next-1).text) > 0 && WeekdayNumber(r.word(j).text) == 0:
		other.doubtful = false // "Friday, 8 May"
		return other, true
	}
	return p, true
}

// anchoredDay reads "the 3rd of next month".
func (r *timeReader) anchoredDay(i int, f viewpoint) (period, bool) {
	d, j, ok := r.ordinal(r.over(i, "the"))
	if !ok || !r.is(j, "of") {
		return period{}, false
	}
	whole, ok := r.whole(j+1, f)
	if !ok || whole.grain != month {
		return period{}, false
	}
	p, ok := dayOn(whole.from.Year(), int(whole.from.Month()), d)
	return p.upTo(whole.next), ok
}
