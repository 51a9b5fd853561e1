package graph

import (
	"sync"
	"time"
	_ "time/tzdata" // so that zones resolve on a machine that has no database of them
)

// A Span is a stretch of time. To is exclusive.
type Span struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to" jsonschema_description:"Exclusive."`
}

// IsZero reports whether the span is absent.
func (s Span) IsZero() bool { return s.From.IsZero() && s.To.IsZero() }

// Equal reports whether two spans cover the same instants.
func (s Span) Equal(o Span) bool { return s.From.Equal(o.From) && s.To.Equal(o.To) }

// In returns the span as it reads in a time zone.
func (s Span) In(zone *time.Location) Span {
	if s.IsZero() {
		return s
	}
	return Span{s.From.In(zone), s.To.In(zone)}
}

func (s Span) validate() error {
	if !s.IsZero() && (s.From.IsZero() || !s.To.After(s.From)) {
		return Invalid("about: needs a from, and a to that is after it")
	}
	return checkTimes("about", s.From, s.To)
}

// Stamp returns t as every store keeps it: in UTC, to the microsecond.
func Stamp(t time.Time) time.Time { return t.UTC().Truncate(time.Microsecond) }

func stamp(times ...*time.Time) {
	for _, t := range times {
		*t = Stamp(*t)
	}
}

// checkTimes keeps times where RFC 3339 can write them in any zone.
func checkTimes(field string, times ...time.Time) error {
	for _, t := range times {
		if year := t.UTC().Year(); !t.IsZero() && (year < 2 || year > 9998) {
			return Invalid("%s: the year must be between 0002 and 9998", field)
		}
	}
	return nil
}

func loadZone(name string) (*time.Location, error) {
	if t, err := time.Parse("-07:00", name); err == nil {
		if _, offset := t.Zone(); offset >= -18*3600 && offset <= 18*3600 {
			return time.FixedZone(name, offset), nil
		}
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return nil, Invalid("timezone: unknown; use an IANA name such as Europe/Lisbon, or an offset such as +09:00")
	}
	return zone, nil
}

// zones spares each request the parsing of a zone's rules. Its keys are only
// the names that resolved.
var zones sync.Map

// Zone resolves an IANA name such as Europe/Lisbon, or an offset such as +09:00. The empty
// name is UTC. With an error it returns UTC.
func Zone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := loadZone(name)
	if err != nil {
		return time.UTC, err
	}
	zones.Store(name, zone)
	return zone, nil
}

// SaidLocally is when a memory was said, in the zone that its dates are read in.
func (m Memory) SaidLocally() time.Time {
	zone, _ := Zone(m.Timezone)
	return m.SaidAt.In(zone)
}
