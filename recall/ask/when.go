package ask

import (
	"fmt"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
)

const day = 24 * time.Hour

// timeOf answers with the time that a statement names, as a date, since "on Saturday" has gone stale.
// With none, it goes by when that was said.
func timeOf(c candidate, want language.Want, now time.Time) string {
	said := c.SaidAt.In(now.Location())
	if c.Memory != nil {
		said = c.Memory.SaidLocally()
	}
	if _, repeats := times.Repeats(c.Text); repeats && c.words != "" {
		return c.words
	}
	span, dated := spanOf(c, said)
	switch {
	case !dated && c.words != "":
		return c.words + " (said on " + said.Format(recall.DayLayout) + ")"
	case !dated && want == language.WantsTimeSince:
		return "About " + since(said, now) + " (said on " + said.Format(recall.DayLayout) + ")"
	case !dated:
		return "Around " + said.Format(recall.DayLayout) + ", when it was said"
	case want == language.WantsTimeSince:
		return language.Capitalised(since(span.From, now)) + " (" + inWords(span) + ")"
	case span.From.After(said) && c.words != "" && !span.Clock && span.To.Sub(span.From) <= day && isYearly(c.Text):
		return c.words
	}
	return inWords(span)
}

// isYearly reports whether a date comes round each year, so that no year belongs to it.
func isYearly(text string) bool {
	return language.NewTermSet("birthday anniversary").Any(terms.Of(text))
}

// spanOf returns the time in the answering words, or else the one that the statement is about.
func spanOf(c candidate, said time.Time) (times.Span, bool) {
	for _, span := range times.Find(c.Text, said) {
		if c.words != "" && span.Start < c.bearing.Words.End && c.bearing.Words.Start < span.End {
			return span, true
		}
	}
	if c.words != "" {
		return times.Span{}, false
	}
	if c.Memory != nil && c.Memory.About != (graph.Span{}) {
		return times.Span{From: c.Memory.About.From, To: c.Memory.About.To}, true
	}
	return times.About(c.Text, said)
}

func inWords(s times.Span) string {
	switch length := s.To.Sub(s.From); {
	case s.Clock:
		return s.From.Format(recall.DayLayout + ", 15:04")
	case length <= day+time.Hour:
		return s.From.Format(recall.DayLayout)
	case s.From.Day() == 1 && s.To.Equal(s.From.AddDate(0, 1, 0)):
		return s.From.Format("January 2006")
	case s.From.YearDay() == 1 && s.To.Equal(s.From.AddDate(1, 0, 0)):
		return s.From.Format("2006")
	}
	return s.From.Format(recall.DayLayout) + " to " + s.To.Add(-time.Second).Format(recall.DayLayout)
}

// since says how far a time is from now, in the largest unit of which there are two.
func since(then, now time.Time) string {
	midnight := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
	days, way := int(midnight(now).Sub(midnight(then))/day), "ago"
	if days < 0 {
		days, way = -days, "from now"
	}
	for _, unit := range []struct {
		name string
		days float64
	}{{"years", 365.25}, {"months", 30.44}, {"weeks", 7}, {"days", 1}} {
		if n := float64(days) / unit.days; n >= 2 {
			return fmt.Sprintf("%.0f %s %s", n, unit.name, way)
		}
	}
	if days == 0 {
		return "today"
	}
	return "a day " + way
}
