// Package times finds the dates, times and repeats that an English text names, and the commonest
// relative dates of other languages. Any string is
// valid input, and every offset counts its bytes.
package times

import (
	"cmp"
	"slices"
	"time"
)

// A Span is the time that a phrase names.
type Span struct {
	// From and To are in the zone of the speaker. To is exclusive, and always
	// after From.
	From, To time.Time
	// Start and End bound the phrase, with the preposition that leads it.
	Start, End int
	// Clock says that the phrase named a time of day, which is From. Deadline
	// says that something is due then: the span of "by Friday" is Friday alone.
	Clock, Deadline bool
}

// Find returns every time phrase in text, in order and without overlap. said is
// when and in which zone the text was told. Habitual times, such as "every
// Friday", are left to Repeats. It takes time linear in the length of text.
func Find(text string, said time.Time) []Span {
	var spans []Span
	for _, ph := range readTimes(text, said, unknown) {
		spans = append(spans, ph.Span)
	}
	return spans
}

// About returns the one span that a stored text is about. Of several, a deadline
// wins, then the first that is still to come, then the first: in "Yesterday I
// booked a table for Friday", Friday is what the owner will ask about.
func About(text string, said time.Time) (Span, bool) {
	return mainSpan(readTimes(text, said, unknown), func(ph phrase) int {
		switch {
		case ph.Deadline:
			return 2
		case ph.From.After(said):
			return 1
		}
		return 0
	})
}

// Asked returns the span that a search query asks about. It differs from About
// where a question differs from a statement: "in March" is the last March unless
// the query looks ahead, "since March" runs up to now, and "two weeks ago" allows
// three days either way.
func Asked(query string, now time.Time) (Span, bool) {
	phrases := readTimes(query, now, past)
	for i := range phrases {
		switch ph := &phrases[i]; {
		case ph.since && ph.To.Before(now):
			ph.To = inZone(dayOf(wallClock(now)).to, now.Location())
		case ph.rough:
			ph.From = inZone(wallClock(ph.From).AddDate(0, 0, -3), now.Location())
			ph.To = inZone(wallClock(ph.To).AddDate(0, 0, 3), now.Location())
		}
	}
	return mainSpan(phrases, func(phrase) int { return 0 })
}

// mainSpan returns the first phrase of the highest rank, or the only narrower one
// within it in the same sentence: the hour in "Tomorrow I see the dentist at 3pm".
func mainSpan(phrases []phrase, rank func(phrase) int) (Span, bool) {
	phrases = slices.DeleteFunc(phrases, func(ph phrase) bool { return ph.aside })
	if len(phrases) == 0 {
		return Span{}, false
	}
	best := slices.MaxFunc(phrases, func(a, b phrase) int { return rank(a) - rank(b) })
	narrower := slices.DeleteFunc(phrases, func(ph phrase) bool {
		within := !ph.From.Before(best.From) && !ph.To.After(best.To) && ph.To.Sub(ph.From) < best.To.Sub(best.From)
		return !within || ph.sentence != best.sentence || best.Deadline && !ph.Clock
	})
	if len(narrower) == 1 {
		narrower[0].Deadline = narrower[0].Deadline || best.Deadline
		return narrower[0].Span, true
	}
	return best.Span, true
}

// A phrase is a span, with what is needed to choose among several.
type phrase struct {
	Span
	sentence int
	since    bool // it starts something that still goes on
	rough    bool // it counts weeks, so the day is approximate
	aside    bool // the text is not about it: a routine hour, or a date that was moved
	dayless  bool // it is a time of day with no day of its own

	zone        *time.Location // that of its hour, which is the speaker's unless it names one
	preposition string         // its first word
	leads       bool           // it opens the text, or follows "remind me"
	describes   bool           // it describes a noun: "the 3 March flight"
	started     bool           // it follows "starting" or "as of"
	ranged      bool           // it has two ends
	open        bool           // its last word is "now"
}

// readTimes finds the phrases in text. usual is the tense of a sentence that
// shows none.
func readTimes(text string, said time.Time, usual tense) []phrase {
	r := timeReader{timeWords: splitTimeWords(text), said: said, now: wallClock(said), usual: usual}
	r.markTenses()
	r.markHabits()
	var phrases []phrase
	for i := 0; i < len(r.words); {
		p, ok := r.withPreposition(i)
		if !ok {
			i++
			continue
		}
		if !p.routine {
			phrases = append(phrases, r.phraseOf(i, p))
		}
		i = p.next
	}
	if len(phrases) == 0 {
		if ph, found := r.inOtherLanguage(); found {
			return []phrase{ph}
		}
	}
	lendDays(phrases)
	return phrases
}

// phraseOf puts p, which was read from word i on, in the speaker's zone.
func (r *timeReader) phraseOf(i int, p period) phrase {
	first, zone := r.words[i], r.said.Location()
	named := cmp.Or(p.zone, zone)
	from, to := p.from.In(zone), p.to.In(zone)
	if !p.absolute {
		from, to = inZone(p.from, named).In(zone), inZone(p.to, named).In(zone)
	}
	if !to.After(from) { // the clocks skipped all of it
		to = from.Add(p.to.Sub(p.from))
	}
	ph := phrase{
		zone:     named,
		Span:     Span{from, to, first.start, r.words[p.next-1].end, p.grain == clockTime, p.deadline},
		sentence: first.sentence,
		since:    first.text == "since",
		rough:    p.rough,
		aside:    p.dayless && !r.happensOnce(i) || first.text == "from" && r.sentence(i).moves && r.is(p.next, "to"),
		dayless:  p.dayless,
	}
	r.markRole(&ph, i, p.next)
	return ph
}

// lendDays moves a time of day to the day that is named next to it in its
// sentence.
func lendDays(phrases []phrase) {
	for i := range phrases {
		ph := &phrases[i]
		for _, j := range []int{i - 1, i + 1} {
			if !ph.dayless || j < 0 || j == len(phrases) {
				continue
			}
			other := phrases[j]
			day := dayOf(wallClock(other.From))
			if other.dayless || other.sentence != ph.sentence || wallClock(other.To).After(day.to) {
				continue
			}
			from, length := wallClock(ph.From.In(ph.zone)), ph.To.Sub(ph.From)
			ph.From = inZone(day.from.Add(from.Sub(dayOf(from).from)), ph.zone).In(ph.From.Location())
			ph.To, ph.dayless, ph.aside = ph.From.Add(length), false, false
		}
	}
}
