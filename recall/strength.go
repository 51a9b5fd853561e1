package recall

import (
	"math"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A usage is what queries need of a memory's use.
type usage struct {
	*graph.Use
	touched instant // when it was last told or used
}

// unused is shared by most memories, and never changes.
var unused = &graph.Use{}

func usageOf(m graph.Memory) usage {
	if m.Recall == *unused {
		return usage{unused, at(m.Touched())}
	}
	return usage{new(m.Recall), at(m.Touched())}
}

func (s *state) fades() bool { return !s.pinned && s.layer != graph.LayerIdentity }

func (u *usage) idleDays(now instant) float64 { return max(0, now-u.touched).days() }

// curve returns a memory's strength when it was last touched, and the days in
// which that falls to 1/e of itself. mind is nil without a cognitive profile.
func (u *usage) curve(s *state, mind *settings.Cognition) (peak, stability float64) {
	switch {
	case !s.fades():
		return 1, math.Inf(1)
	case !mind.On():
		return 1, u.Stability(s.trace)
	}
	const rehearsal = 0.1 // what a use adds to a weak encoding
	affect := u.Felt()
	peak, stability = min(1, affect.Strength+rehearsal*float64(u.Count))*(1-affect.Weakened), u.Stability(s.trace)*affect.Stability
	if mind.Has(settings.SourceDecay) {
		stability *= sourceScale(s.witness.Value())
	}
	return peak, stability
}

// strength says how present a memory is, from at most 1 when it was just told or
// used towards 0.
func (u *usage) strength(s *state, mind *settings.Cognition, now instant) float64 {
	peak, stability := u.curve(s, mind)
	return peak * math.Exp(-u.idleDays(now)/stability)
}

// confidence is a version's own, as use and disuse have left it, and then raised
// by its supporters.
func (u *usage) confidence(s *state, supporters int, now instant) float64 {
	if !s.fades() {
		return graph.Supported(float64(s.confidence), supporters)
	}
	return graph.Supported(u.Confidence(float64(s.confidence), u.idleDays(now)), supporters)
}

func sourceScale(s graph.Source) float64 {
	switch {
	case s.Owners():
		return 1
	case s.Kind == graph.FromConsolidation:
		return 0.75
	case s.Kind == graph.FromInference || s.Kind == graph.FromDiscovery:
		return 0.8
	}
	return 0.9
}

// rounded keeps a derived figure readable.
func rounded[F float32 | float64](x F) float64 { return math.Round(float64(x)*1e4) / 1e4 }
