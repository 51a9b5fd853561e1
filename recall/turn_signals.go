package recall

import (
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// A signal is one thing that speaks for a turn. Its score is the weighted sum of them.
type signal int

const (
	ownMeaning signal = iota
	ownKeywords
	betterNeighbour // how much more a turn nearby means than it does
	nearbyKeywords  // those that only its neighbours have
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
	ownMeaning:      {"meaning", 0.4, 0.14},
	ownKeywords:     {"keywords", 0.19, 0.06},
	betterNeighbour: {"neighbour_meaning", 0.24, 0.12},
	nearbyKeywords:  {"neighbour_keywords", 0.16, 0.1},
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

func (s signal) weight(q *question) float32 {
	if q.logits != nil {
		return signalTable[s].deep
	}
	return signalTable[s].fast
}

// signalsOf returns a turn's weighted signals, but for crowding, which depends on the others.
func (ev *turnEvidence) signalsOf(d doc) (s signals) {
	q, t := ev.question, &ev.turnOf[d]
	s[ownMeaning], s[ownKeywords], s[nearbyKeywords], s[threadKeywords] = ev.meaning(d), ev.keywords[d], ev.nearby[d], ev.threads[t.thread]
	s[ownLogit] = q.logits.above(t.id)
	for near := range ev.around(d) {
		s[betterNeighbour] = max(s[betterNeighbour], ev.meaning(near)-s[ownMeaning])
		s[neighbourLogit] = max(s[neighbourLogit], q.logits.above(ev.turnOf[near].id)-s[ownLogit])
	}
	s[namedSpeaker] = truth(slices.Contains(q.speakers, t.speaker))
	s[fitsTime], s[nearTime] = q.timeFit(t.said, t.about), q.nearness(t.said)
	if q.hasTopic() {
		s[length] = float32(math.Log1p(float64(min(ev.turnTexts.docs[d].length, 40))))
		s[namesTime], s[firstPerson], s[byPerson] = truth(!t.about.empty()), truth(t.firstPerson), truth(t.role == graph.RoleUser && !q.ofAssistant)
	}
	for i := range s {
		s[i] *= signal(i).weight(q)
	}
	return s
}

func (s *signals) parts() parts {
	return parts{
		meaning: s[ownMeaning], keywords: s[ownKeywords], entities: s[namedSpeaker], time: s[fitsTime] + s[nearTime],
		context: s[betterNeighbour] + s[nearbyKeywords] + s[threadKeywords], rerank: s[ownLogit] + s[neighbourLogit],
		prior: s[namesTime] + s[length] + s[firstPerson] + s[byPerson] + s[crowding],
	}
}

func (s *signals) named() map[string]float64 {
	if s == nil {
		return nil
	}
	named := map[string]float64{}
	for i, value := range s {
		if rounded(value) != 0 {
			named[signalTable[i].name] = rounded(value)
		}
	}
	return named
}

func truth(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
