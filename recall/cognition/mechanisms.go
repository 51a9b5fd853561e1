package cognition

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	driftStep, mostDrift                 = 0.05, 0.4
	mostRivalsWeakened, rivalSimilarity  = 5, 0.7
	weakeningStep, mostWeakened          = 0.12, 0.6
	involuntaryChance, involuntaryMinAge = 0.08, 14 * graph.Day
	mostHints                            = 3
	gistAge, gistUses, gistWords         = 60 * graph.Day, 3, 8
)

func (m *ranker) note(mechanism settings.Mechanism, p index.Pick, change func(*graph.Affect), format string, args ...any) {
	m.effects = append(m.effects, recall.Effect{Mechanism: mechanism, Memory: p.Entry.ID, Detail: fmt.Sprintf(format, args...), Change: change})
}

// Extra returns an old memory that comes to mind unasked, now and then.
func (m *ranker) Extra(chosen []index.Pick, now graph.Instant) (rank.Hit, bool) {
	// What was ranked and found no room has lost too.
	m.others = append(slices.DeleteFunc(m.ranked, func(h rank.Hit) bool { return slices.Contains(chosen, h.Pick) }), m.others...)
	if !m.Has(settings.InvoluntaryRecall) || m.chance() >= involuntaryChance {
		return rank.Hit{}, false
	}
	i := slices.IndexFunc(m.others, func(h rank.Hit) bool {
		return h.Version().Fades() && !h.Version().Sensitive && now-h.Version().Said >= involuntaryMinAge
	})
	if i < 0 {
		return rank.Hit{}, false
	}
	h := m.others[i]
	m.others, h.Involuntary = slices.Delete(m.others, i, i+1), true
	m.note(settings.InvoluntaryRecall, h.Pick, nil, "it came to mind unasked")
	return h, true
}

// Finish runs the mechanisms that follow from some memories having been chosen.
func (m *ranker) Finish(r graph.Reader, chosen []index.Pick) ([]recall.Hint, []recall.Effect, error) {
	m.recalled(chosen)
	hints, err := m.hints(r, chosen)
	return hints, m.effects, err
}

func (m *ranker) recalled(chosen []index.Pick) {
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(p index.Pick) bool { return !p.Version().Fades() })
	for _, p := range chosen {
		felt, mood := p.Entry.Felt(), m.Mood.Valence
		// A neutral mood is no pull, or every memory would go grey.
		if step := drift(felt, mood); m.Has(settings.Reconsolidation) && mood != 0 && step != 0 {
			m.note(settings.Reconsolidation, p, func(a *graph.Affect) {
				step := drift(*a, mood)
				a.Valence, a.Drift = num.Round(a.Valence+step), num.Round(a.Drift+math.Abs(step))
			}, "its tone drifts by %+.2f towards the mood", step)
		}
		if m.Has(settings.SchemaEncoding) && felt.Schema != 0 {
			m.note(settings.SchemaEncoding, p, nil, "it was encoded at ×%v", felt.Schema)
		}
		if scale := index.SourceScale(p.Version().Origin.Value()); m.Has(settings.SourceDecay) && scale != 1 {
			m.note(settings.SourceDecay, p, nil, "its source scales its stability by %v", scale)
		}
		if m.Has(settings.EmotionRegulation) && felt.Softened > 0 {
			m.note(settings.EmotionRegulation, p, nil, "its intensity has been softened by %v", felt.Softened)
		}
	}
	weakened := 0
	for _, h := range m.others {
		lost := func(winner index.Pick) bool { return cosine(m.Catalog, h.Doc, winner.Version().Doc) > rivalSimilarity }
		if m.Has(settings.InducedForgetting) && weakened < mostRivalsWeakened && h.Version().Fades() && !slices.Contains(chosen, h.Pick) && slices.ContainsFunc(chosen, lost) {
			weakened++
			m.note(settings.InducedForgetting, h.Pick, func(a *graph.Affect) { a.Weakened = min(mostWeakened, num.Round(a.Weakened+weakeningStep)) },
				"it lost to a close rival, and weakens by %v", weakeningStep)
		}
	}
}

func drift(a graph.Affect, mood float64) float64 {
	gap := mood - a.Valence
	return num.Round(math.Copysign(max(0, min(driftStep, math.Abs(gap), mostDrift-a.Drift)), gap))
}

// hints returns the nearest misses.
func (m *ranker) hints(r graph.Reader, chosen []index.Pick) (hints []recall.Hint, err error) {
	for _, h := range m.others {
		if !m.Has(settings.FeelingOfKnowing) || len(hints) == mostHints {
			break
		}
		memory, found, err := index.LoadVersion(r, h.Entry.ID, h.Number)
		if err != nil {
			return nil, err
		}
		if found && !memory.Sensitive && !slices.Contains(chosen, h.Pick) {
			hints = append(hints, recall.Hint{ID: memory.ID, Title: memory.Title, Score: num.Round(h.Score)})
			m.note(settings.FeelingOfKnowing, h.Pick, nil, "it nearly came to mind")
		}
	}
	return hints, nil
}

// Wording returns what is left of an old episode that is seldom recalled: its first
// words, and its entities. The memory itself stays as it is.
func (m *ranker) Wording(p index.Pick, view recall.Memory, now graph.Instant) string {
	v, words := p.Version(), strings.Fields(view.Content)
	if !m.Has(settings.TemporalGist) || v.Trace != graph.Episodic || !v.Fades() || now-v.Said <= gistAge || p.Entry.Count >= gistUses || len(words) <= gistWords {
		return view.Content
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
	return "Gist: " + gist
}
