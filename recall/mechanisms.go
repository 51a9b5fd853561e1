package recall

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	driftStep, mostDrift                 = 0.05, 0.4
	mostRivalsWeakened, rivalSimilarity  = 5, 0.7
	weakeningStep, mostWeakened          = 0.12, 0.6
	involuntaryChance, involuntaryMinAge = 0.08, 14 * day
	mostHints                            = 3
	gistAge, gistUses, gistWords         = 60 * day, 3, 8
)

// An Effect is what a mechanism of a cognitive profile did to a memory. Those that
// change something do so only when the memories count as used.
type Effect struct {
	Mechanism settings.Mechanism `json:"mechanism"`
	Memory    string             `json:"memory"`
	Detail    string             `json:"detail"`

	change func(*graph.Affect)
}

// A Hint is a near miss: something that is known, and did not quite come to mind.
type Hint struct {
	ID    string  `json:"id"`
	Title string  `json:"title"`
	Score float64 `json:"score"`
}

func (m *mind) note(mechanism settings.Mechanism, p pick, change func(*graph.Affect), format string, args ...any) {
	m.effects = append(m.effects, Effect{mechanism, p.entry.id, fmt.Sprintf(format, args...), change})
}

// stray returns an old memory that comes to mind unasked, now and then.
func (m *mind) stray(now instant) (hit, bool) {
	if !m.Has(settings.InvoluntaryRecall) || m.chance() >= involuntaryChance {
		return hit{}, false
	}
	i := slices.IndexFunc(m.others, func(h hit) bool {
		return h.state().fades() && !h.state().sensitive && now-h.state().said >= involuntaryMinAge
	})
	if i < 0 {
		return hit{}, false
	}
	h := m.others[i]
	m.others, h.involuntary = slices.Delete(m.others, i, i+1), true
	m.note(settings.InvoluntaryRecall, h.pick, nil, "it came to mind unasked")
	return h, true
}

// recalled runs the mechanisms that follow from some memories having been chosen.
func (m *mind) recalled(chosen []pick) {
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(p pick) bool { return !p.state().fades() })
	for _, p := range chosen {
		felt, mood := p.entry.Felt(), m.Mood.Valence
		// A neutral mood is no pull, or every memory would go grey.
		if step := drift(felt, mood); m.Has(settings.Reconsolidation) && mood != 0 && step != 0 {
			m.note(settings.Reconsolidation, p, func(a *graph.Affect) {
				step := drift(*a, mood)
				a.Valence, a.Drift = rounded(a.Valence+step), rounded(a.Drift+math.Abs(step))
			}, "its tone drifts by %+.2f towards the mood", step)
		}
		if m.Has(settings.SchemaEncoding) && felt.Schema != 0 {
			m.note(settings.SchemaEncoding, p, nil, "it was encoded at ×%v", felt.Schema)
		}
		if scale := sourceScale(p.state().witness.Value()); m.Has(settings.SourceDecay) && scale != 1 {
			m.note(settings.SourceDecay, p, nil, "its source scales its stability by %v", scale)
		}
		if m.Has(settings.EmotionRegulation) && felt.Softened > 0 {
			m.note(settings.EmotionRegulation, p, nil, "its intensity has been softened by %v", felt.Softened)
		}
	}
	weakened := 0
	for _, h := range m.others {
		lost := func(winner pick) bool { return m.alike(h.doc, winner.state().doc) > rivalSimilarity }
		if m.Has(settings.InducedForgetting) && weakened < mostRivalsWeakened && h.state().fades() && !slices.Contains(chosen, h.pick) && slices.ContainsFunc(chosen, lost) {
			weakened++
			m.note(settings.InducedForgetting, h.pick, func(a *graph.Affect) { a.Weakened = min(mostWeakened, rounded(a.Weakened+weakeningStep)) },
				"it lost to a close rival, and weakens by %v", weakeningStep)
		}
	}
}

func drift(a graph.Affect, mood float64) float64 {
	gap := mood - a.Valence
	return rounded(math.Copysign(max(0, min(driftStep, math.Abs(gap), mostDrift-a.Drift)), gap))
}

// hints returns the nearest misses.
func (m *mind) hints(r graph.Reader, chosen []pick) (hints []Hint, err error) {
	for _, h := range m.others {
		if !m.Has(settings.FeelingOfKnowing) || len(hints) == mostHints {
			break
		}
		memory, found, err := loadVersion(r, h.entry.id, h.version)
		if err != nil {
			return nil, err
		}
		if found && !memory.Sensitive && !slices.Contains(chosen, h.pick) {
			hints = append(hints, Hint{memory.ID, memory.Title, rounded(h.score)})
			m.note(settings.FeelingOfKnowing, h.pick, nil, "it nearly came to mind")
		}
	}
	return hints, nil
}

// gist returns what is left of an old episode that is seldom recalled: its first
// words, and its entities. The memory itself stays as it is.
func (m *mind) gist(p pick, view Memory, now instant) (string, bool) {
	v, words := p.state(), strings.Fields(view.Content)
	if !m.Has(settings.TemporalGist) || v.trace != graph.Episodic || !v.fades() || now-v.said <= gistAge || p.entry.Count >= gistUses || len(words) <= gistWords {
		return "", false
	}
	gist := strings.TrimRight(strings.Join(words[:gistWords], " "), ",;:") + "…"
	var names []string
	for _, e := range view.Entities {
		if !strings.Contains(gist, e.Name) {
			names = append(names, e.Name)
		}
	}
	if len(names) > 0 {
		gist += " (" + strings.Join(names, ", ") + ")"
	}
	m.note(settings.TemporalGist, p, nil, "it is given as a gist")
	return gist, true
}

// applyEffects stores what mechanisms changed.
func applyEffects(w graph.Writer, effects []Effect) error {
	for _, e := range effects {
		if e.change == nil {
			continue
		}
		err := graph.ChangeUse(w, e.Memory, graph.MemoryAged, func(m graph.Memory, u *graph.Use) {
			if affect := u.Felt(); m.Fades() {
				e.change(&affect)
				u.Affect = &affect
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
