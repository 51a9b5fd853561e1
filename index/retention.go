package index

import (
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Retention weighs a memory's importance and its strength at a time, for when not all
// memories can have a place. It is between 0 and 1.1.
func Retention(m graph.Memory, f settings.Frame, when time.Time) float64 {
	s, u := VersionOf(m), UsageOf(m)
	return (0.1 + m.Importance) * u.Strength(&s, f.Cognitive, graph.At(when))
}
