package recall

import (
	"math"

	"github.com/hyphel-memory/hyphel/graph"
)

// stabilityDays is how long an unused memory takes to fall to a strength of 1/e.
const stabilityDays = 180

// strength says how present a memory is, from 1 when it was just said or used
// towards 0. Each use makes it last longer. Identity and pins never fade.
func strength(s *state, uses int, lastUsed, now instant) float64 {
	if s.pinned || s.layer == graph.LayerIdentity {
		return 1
	}
	idle := max(0, now-max(s.said, lastUsed)).days()
	return math.Exp(-idle / (stabilityDays * (1 + math.Log1p(float64(max(uses, 0))))))
}

func (e *memoryEntry) strength(now instant) float64 {
	return strength(e.current(), e.uses, e.lastUsed, now)
}

// rounded keeps a derived figure readable.
func rounded[F float32 | float64](x F) float64 { return math.Round(float64(x)*1e4) / 1e4 }
