package learn

import (
	"cmp"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// setValidity gives a memory the period in which its text says that it holds, if it says.
func setValidity(m *graph.Memory, stated language.Statement) {
	if from := stated.ValidFrom; from.Year() > 1 && from.Year() < 9999 && m.Category != graph.CategoryReminder && m.Category != graph.CategoryNote {
		m.ValidFrom, m.ValidTo, m.DatedByText = from, stated.ValidTo, true
	}
}

// schedule gives a reminder the due time and the repeat that its text names.
func schedule(m *graph.Memory, stated language.Statement) error {
	m.Passes = m.About.From.After(m.SaidAt) && m.Category != graph.CategoryNote && !stated.Lasting
	if m.Repeat == "" && m.Category == graph.CategoryReminder {
		m.Repeat = stated.Repeat
	}
	if m.Repeat == stated.Repeat && stated.RepeatZone != nil { // a rule counts in its memory's zone
		m.Timezone = cmp.Or(stated.RepeatZone.String(), m.Timezone)
	}
	if m.Repeat != "" {
		var err error
		if m.Repeat, err = ruleOf(m.Repeat); err == nil && m.DueAt.IsZero() {
			m.DueAt, err = firstDue(m.Repeat, m.SaidLocally())
		}
		return err
	}
	if span := stated.Time; !span.To.IsZero() && m.DueAt.IsZero() && !m.About.IsZero() {
		m.CheckIn = stated.Act == language.Commitment && !span.Clock
		// What is due on a day is not late until the day is over.
		if m.Category == graph.CategoryReminder && span.Clock {
			m.DueAt = span.From
		} else if m.Category == graph.CategoryReminder || m.CheckIn {
			m.DueAt = span.To.Add(-time.Minute)
		}
	}
	return nil
}

func endOfDay(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 23, 59, 0, 0, t.Location())
}

// ruleOf reads a repeat as a rule or as words, and returns the rule.
func ruleOf(repeat string) (string, error) {
	rule := strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(repeat)), "RRULE:")
	if words, ok := times.Repeats(repeat); ok && !strings.Contains(rule, "=") {
		rule = words.Rule
	} else if !strings.Contains(rule, "=") {
		rule = "FREQ=" + rule
	}
	options, err := rrule.StrToROption(rule)
	if err == nil {
		_, err = rrule.NewRRule(*options)
	}
	if err != nil || options.Freq > rrule.DAILY || !options.Dtstart.IsZero() || len(options.Bysecond) > 1 || len(options.Byminute) > 4 {
		return "", graph.Invalid("repeat: must be a daily, weekly, monthly or yearly rule such as FREQ=WEEKLY;BYDAY=FR, or words such as \"every Friday at 5pm\"")
	}
	return rule, nil
}

// firstDue is a rule's first time after it was said. One that names no hour is
// due at the end of its day.
func firstDue(rule string, said time.Time) (time.Time, error) {
	start := endOfDay(said)
	if strings.Contains(rule, "BYHOUR") {
		start = time.Date(said.Year(), said.Month(), said.Day(), 0, 0, 0, 0, said.Location())
	}
	_, next := graph.Occurrences(rule, start, said)
	if next.IsZero() {
		return next, graph.Invalid("repeat: that rule names no time to come")
	}
	return next, nil
}
