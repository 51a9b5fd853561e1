package times

import (
	"slices"
	"strings"
	"time"
)

// Due is [About] for a reminder, whose own time wins over that of its matter: in "Remind me on
// Friday to book the 3 March flight", Friday.
func Due(text string, said time.Time) (Span, bool) {
	phrases := readTimes(text, said, unknown)
	for i, ph := range phrases {
		phrases[i].aside = ph.aside && !ph.dayless // an hour alone is when it is due
	}
	return mainSpan(phrases, func(ph phrase) int {
		switch {
		case !ph.To.After(said):
			return 0
		case ph.leads:
			return 5
		case ph.describes:
			return 1
		case ph.preposition == "for" || ph.preposition == "due":
			return 2
		case ph.Deadline:
			return 4
		}
		return 3
	})
}

// Validity returns when what a text states began or begins to hold, and when it ended. Each is
// zero unless the text says so. An end that is still to come is left out, as it is only expected.
func Validity(text string, said time.Time) (from, to time.Time) {
	phrases := slices.DeleteFunc(readTimes(text, said, unknown), func(ph phrase) bool { return ph.aside || ph.Clock || ph.describes })
	if len(phrases) != 1 {
		return from, to
	}
	ph := phrases[0]
	// "From" also says where a thing comes from: "the notes from yesterday".
	starts := ph.since || ph.started || ph.preposition == "from" && (ph.leads || ph.From.After(said))
	switch over := !ph.To.After(said); {
	case ph.ranged && ph.open:
		return ph.From, to
	case ph.ranged && over:
		return ph.From, ph.To
	case starts && !ph.ranged:
		return ph.From, to
	}
	return from, to
}

// markRole notes what the words around a phrase, which runs from word i up to next, make of it.
func (r *timeReader) markRole(ph *phrase, i, next int) {
	ph.preposition, ph.open = r.words[i].text, r.is(next-1, "now", "today")
	lead := i - 1
	if r.is(i-1, ",", ":") {
		lead--
	}
	ph.leads = i == 0 || r.is(lead, "reminder") || r.is(lead, "me", "us") && r.is(lead-1, "remind", "ping", "nudge")
	ph.describes = !r.closes(next) && r.is(i-1, "the", "my", "our", "a", "his", "her") || r.is(i, "the") && !r.closes(next) || r.is(next, "'")
	ph.started = r.is(i-1, "starting", "effective", "beginning") || r.is(i-2, "as") && r.is(i-1, "of") || r.is(i-1, "as") && r.is(i, "of", "from")
	ph.ranged = strings.ContainsAny(r.text[ph.Start:ph.End], "–—") || slices.ContainsFunc(r.words[i+1:next], func(w timeWord) bool {
		return slices.Contains([]string{"to", "until", "till", "through", "and"}, w.text) || w.text == "-" && ph.To.Sub(ph.From) > 366*24*time.Hour
	})
}
