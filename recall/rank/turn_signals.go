package rank

import (
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/num"
)

// A signal is one thing that speaks for a turn. Its score is the weighted sum of them.
type signal int

// These index a turn's signals.
const (
	OwnMeaning signal = iota
	OwnKeywords
	BetterNeighbour // how much more a turn nearby means than it does
	NearbyKeywords  // those that only its neighbours have
	threadKeywords  // its conversation's
	namedSpeaker
	fitsTime
	nearTime // people are vague about when
	namesTime
	length
	firstPerson    // it tells of its speaker
	byPerson       // and not by an assistant, unless the question is about what that said
	ownLogit       // the reranker's
	neighbourLogit // how much more of that a turn nearby has
	crowding       // how many better turns its conversation has
	signalCount
)

type signals [signalCount]float32

// signalTable weighs them. docs/benchmarks.md says how the weights were chosen, and what
// each signal is worth.
var signalTable = [signalCount]struct {
	name       string
	fast, deep float32
}{
	OwnMeaning:      {"meaning", 0.4, 0.14},
	OwnKeywords:     {"keywords", 0.19, 0.06},
	BetterNeighbour: {"neighbour_meaning", 0.24, 0.12},
	NearbyKeywords:  {"neighbour_keywords", 0.16, 0.1},
	threadKeywords:  {"conversation", 0.07, 0.04},
	namedSpeaker:    {"speaker", 0.1, 0.06},
	fitsTime:        {"time", 0.11, 0.08},
	nearTime:        {"near_time", 0.12, 0.11},
	namesTime:       {"names_time", 0.025, 0.02},
	length:          {"length", 0.02, 0},
	firstPerson:     {"first_person", 0.015, 0},
	byPerson:        {"role", 0.06, 0.08},
	ownLogit:        {"reranker", 0, 0.022},
	neighbourLogit:  {"neighbour_reranker", 0, 0.009},
	crowding:        {"crowding", -0.01, -0.012},
}

func (s signal) Weight(q *Question) float32 {
	if q.Logits != nil {
		return signalTable[s].deep
	}
	return signalTable[s].fast
}

// signalsOf returns a turn's weighted signals, but for crowding, which depends on the others.
func (ev *turnEvidence) signalsOf(d corpus.Doc) (s signals) {
	q, t := ev.question, &ev.TurnOf[d]
	s[OwnMeaning], s[OwnKeywords], s[NearbyKeywords], s[threadKeywords] = ev.meaning(d), ev.keywords[d], ev.nearby[d], ev.threads[t.Thread]
	s[ownLogit] = q.Logits.above(t.ID)
	for near := range nearbyTurns(ev.Catalog, d) {
		s[BetterNeighbour] = max(s[BetterNeighbour], ev.meaning(near)-s[OwnMeaning])
		s[neighbourLogit] = max(s[neighbourLogit], q.Logits.above(ev.TurnOf[near].ID)-s[ownLogit])
	}
	s[namedSpeaker] = num.Bool(slices.Contains(q.Speakers, t.Speaker))
	s[fitsTime], s[nearTime] = q.timeFit(t.Said, t.About), q.nearness(t.Said)
	if q.HasTopic() {
		s[length] = float32(math.Log1p(float64(min(ev.TurnTexts.Docs[d].Length, 40))))
		s[namesTime], s[firstPerson], s[byPerson] = num.Bool(!t.About.Empty()), num.Bool(t.FirstPerson), num.Bool(t.Role == graph.RoleUser && !q.OfAssistant)
	}
	for i := range s {
		s[i] *= signal(i).Weight(q)
	}
	return s
}

func (s *signals) parts() Parts {
	return Parts{
		Meaning: s[OwnMeaning], Keywords: s[OwnKeywords], entities: s[namedSpeaker], time: s[fitsTime] + s[nearTime],
		context: s[BetterNeighbour] + s[NearbyKeywords] + s[threadKeywords], rerank: s[ownLogit] + s[neighbourLogit],
		Prior: s[namesTime] + s[length] + s[firstPerson] + s[byPerson] + s[crowding],
	}
}

func (s *signals) named() map[string]float64 {
	if s == nil {
		return nil
	}
	named := map[string]float64{}
	for i, value := range s {
		if num.Round(value) != 0 {
			named[signalTable[i].name] = num.Round(value)
		}
	}
	return named
}
