package index

import (
	"math"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Usage is what queries need of a memory's use.
type Usage struct {
	*graph.Use
	touched graph.Instant // when it was last told or used
}

// unused is shared by most memories, and never changes.
var unused = &graph.Use{}

// UsageOf returns what queries need of a memory's use.
func UsageOf(m graph.Memory) Usage {
	if m.Recall == *unused {
		return Usage{unused, graph.At(m.Touched())}
	}
	return Usage{new(m.Recall), graph.At(m.Touched())}
}

// Fades is false for identity and pins.
func (s *Version) Fades() bool { return !s.Pinned && s.Layer != graph.LayerIdentity }

func (u *Usage) idleDays(now graph.Instant) float64 { return max(0, now-u.touched).Days() }

// Curve returns a memory's strength when it was last touched, and the days in
// which that falls to 1/e of itself. profile is nil without a cognitive profile.
func (u *Usage) Curve(s *Version, profile *settings.Cognition) (peak, stability float64) {
	switch {
	case !s.Fades():
		return 1, math.Inf(1)
	case !profile.On():
		return 1, u.Stability(s.Trace)
	}
	const rehearsal = 0.1 // what a use adds to a weak encoding
	affect := u.Felt()
	peak, stability = min(1, affect.Strength+rehearsal*float64(u.Count))*(1-affect.Weakened), u.Stability(s.Trace)*affect.Stability
	if profile.Has(settings.SourceDecay) {
		stability *= SourceScale(s.Origin.Value())
	}
	return peak, stability
}

// Strength says how present a memory is, from at most 1 when it was just told or
// used towards 0.
func (u *Usage) Strength(s *Version, profile *settings.Cognition, now graph.Instant) float64 {
	peak, stability := u.Curve(s, profile)
	return peak * math.Exp(-u.idleDays(now)/stability)
}

// Confidence is a version's own, as use and disuse have left it, and then raised
// by its supporters.
func (u *Usage) Confidence(s *Version, supporters int, now graph.Instant) float64 {
	if !s.Fades() {
		return graph.Supported(float64(s.confidence), supporters)
	}
	return graph.Supported(u.Use.Confidence(float64(s.confidence), u.idleDays(now)), supporters)
}

// SourceScale is how much a memory's source multiplies its stability, under a cognitive profile.
func SourceScale(s graph.Source) float64 {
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
