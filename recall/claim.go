package recall

import (
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Claim weighs a memory's importance and its strength at a time, for when not all
// memories can have a place. It is between 0 and 1.1.
func Claim(m graph.Memory, f settings.Frame, when time.Time) float64 {
	s, u := stateOf(m), usageOf(m)
	return (0.1 + m.Importance) * u.strength(&s, f.Cognitive, at(when))
}
