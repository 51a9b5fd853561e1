package recall

import (
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// SpanInWords writes a span as a person would, in the zone that it is in. An
// absent span gives the empty string.
func SpanInWords(s graph.Span) string {
	const dayLayout = "Mon 2 Jan 2006"
	midnight := func(t time.Time) bool { return t.Hour() == 0 && t.Minute() == 0 }
	wholeDays, last := midnight(s.From) && midnight(s.To), s.To.Add(-time.Second)
	switch {
	case s.IsZero():
		return ""
	case !wholeDays && s.To.Sub(s.From) <= 24*time.Hour:
		return s.From.Format(dayLayout + " 15:04")
	case last.YearDay() == s.From.YearDay() && last.Year() == s.From.Year():
		return s.From.Format(dayLayout)
	case wholeDays && s.From.YearDay() == 1 && s.To.YearDay() == 1 && last.Year() == s.From.Year():
		return s.From.Format("2006")
	case wholeDays && s.From.Day() == 1 && s.To.Day() == 1 && last.Format("200601") == s.From.Format("200601"):
		return s.From.Format("January 2006")
	}
	return s.From.Format("2 Jan 2006") + " to " + last.Format("2 Jan 2006")
}
