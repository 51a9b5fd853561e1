package graph

import (
	"math"
	"time"
)

// An Instant is a time in microseconds, a third the size of a time.Time.
type Instant int64

// Never is the zero time, Forever is later than any, and Day is the length of one.
const (
	Never   Instant = -62135596800e6
	Forever Instant = math.MaxInt64
	Day     Instant = 24 * 3600 * 1e6
)

// At returns the instant of a time.
func At(t time.Time) Instant { return Instant(t.UnixMicro()) }

// Until reads a zero time as no end.
func Until(t time.Time) Instant {
	if t.IsZero() {
		return Forever
	}
	return At(t)
}

// Time returns the time of an instant, in UTC.
func (t Instant) Time() time.Time { return time.UnixMicro(int64(t)).UTC() }

// Days returns a difference of instants in days.
func (t Instant) Days() float64 { return float64(t) / float64(Day) }

// An Interval is a [Span] of instants. An absent one is empty.
type Interval struct{ From, To Instant }

// IntervalOf returns the instants of a span.
func IntervalOf(s Span) Interval { return Interval{At(s.From), At(s.To)} }

// Empty reports whether the interval holds no instant.
func (i Interval) Empty() bool { return i.To <= i.From }

// Holds reports whether an instant is in the interval.
func (i Interval) Holds(t Instant) bool { return i.From <= t && t < i.To }

// Overlaps reports whether two intervals share an instant.
func (i Interval) Overlaps(o Interval) bool { return max(i.From, o.From) < min(i.To, o.To) }

// Fit says how well a text's time answers for an asked one. A text about a
// whole year says little of one day in it.
func (i Interval) Fit(asked Interval) float32 {
	if !i.Overlaps(asked) {
		return 0
	}
	common := min(i.To, asked.To) - max(i.From, asked.From)
	return float32(math.Sqrt(math.Sqrt(float64(common) / float64(i.To-i.From))))
}
