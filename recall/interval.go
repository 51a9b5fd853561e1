package recall

import (
	"math"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// An instant is a time in microseconds, a third the size of a time.Time.
type instant int64

const (
	never   instant = -62135596800e6 // the zero time
	forever instant = math.MaxInt64
	day     instant = 24 * 3600 * 1e6
)

func at(t time.Time) instant { return instant(t.UnixMicro()) }

// until reads a zero time as no end.
func until(t time.Time) instant {
	if t.IsZero() {
		return forever
	}
	return at(t)
}

func (t instant) days() float64 { return float64(t) / float64(day) }

// An interval is a [graph.Span] of instants. An absent one is empty.
type interval struct{ from, to instant }

func intervalOf(s graph.Span) interval { return interval{at(s.From), at(s.To)} }

func (i interval) empty() bool              { return i.to <= i.from }
func (i interval) holds(t instant) bool     { return i.from <= t && t < i.to }
func (i interval) overlaps(o interval) bool { return max(i.from, o.from) < min(i.to, o.to) }

// fit says how well a text's time answers for an asked one. A text about a
// whole year says little of one day in it.
func (i interval) fit(asked interval) float32 {
	if !i.overlaps(asked) {
		return 0
	}
	common := min(i.to, asked.to) - max(i.from, asked.from)
	return float32(math.Sqrt(math.Sqrt(float64(common) / float64(i.to-i.from))))
}
