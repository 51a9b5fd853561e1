package api_test

import (
	"math"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

func TestRecallWorksOnKeywordsWithNoModel(t *testing.T) {
	s := start(t)
	both, one := s.Remember("Deploying the ferry timetable takes an hour"), s.Remember("A ferry needs fuel")
	beijing, tokyo := s.Remember("我下周去北京出差"), s.Remember("東京で会議をした")
	found := s.Recall("deployed ferries").Want("results.0.memory.id", both).Want("semantic", false)
	if found.Text("notices") == "" {
		t.Error("the answer does not say that there is no model")
	}
	s.Recall("ferry").WantSet(recalled, both, one)
	s.Recall("ferry", J{"limit": 1, "mode": "deep"}).Want("results.#", 1)
	s.Recall("北京").Want(recalled, beijing)
	s.Recall("会議").Want(recalled, tokyo)
	s.Recall("zxqv plorb").Want("results.#", 0)
	s.Refused(400, "query", "POST /v1/recall", J{})
}

func TestRecallFindsByMeaningStraightAfterTheWrite(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	s.Settle()
	s.Remember("Her soup needs salt")
	m := s.Remember("We use React 19")
	s.Recall("frontend framework").Want(recalled, m).Want("semantic", true)
	s.Recall("zxqv plorb").Want(recalled)
}

func TestAnExplanationAddsUpToItsScore(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	s.Remember("Sarah Chen took the ferry yesterday")
	s.OK("POST /v1/conversations/c/turns", J{"learn": false, "turns": []J{{"role": "user", "speaker": "Sarah", "content": "I took the ferry yesterday"}}})
	s.Settle()
	for _, from := range []string{"memories", "turns"} {
		found, sum := s.Recall("Sarah ferry yesterday", J{"explain": true, "from": from}), 0.0
		for _, part := range []string{"meaning", "keywords", "entities", "time", "recency", "context", "prior"} {
			sum += found.Number("results.0.explain." + part)
		}
		sum *= found.Number("results.0.explain.confidence_factor") * found.Number("results.0.explain.strength_factor")
		if score := found.Number("results.0.score"); math.Abs(sum-score) > 0.005 {
			t.Errorf("from %s, the parts give %v and the score is %v", from, sum, score)
		}
	}
}

func TestOnlyAReinforcingRecallCountsAsUse(t *testing.T) {
	s := start(t)
	m, other := s.Remember("The ferry runs at dawn", J{"said_at": january}), s.Remember("The lichen is slow")
	s.Recall("ferry")
	before := s.OK("GET "+at(m)).Want("recall.count", 0)
	s.Recall("ferry", J{"reinforce": true})
	after := s.OK("GET "+at(m)).Want("recall.count", 1).Want("recall.last", apitest.Start).Want("version", 1)
	if after.Number("recall.strength") <= before.Number("recall.strength") {
		t.Error("use did not strengthen the memory")
	}
	s.OK("GET /v1/memories?sort=recalls").Want(listed, m, other)
}

func TestAnotherEmbedderEmbedsEverythingAgain(t *testing.T) {
	s := start(t)
	m := s.Remember("The ferry runs at dawn")
	s.Remember("The lichen is slow")
	for _, model := range []string{"fake-384", "fake-768", "other-768"} {
		s.Restart(apitest.FakeModel(t, model))
		s.Settle()
		s.OK("GET /v1/status").Want("embedded", 2).Want("semantic", true)
		// A vector of the model before would be unrelated to the query's.
		found := s.Recall("The ferry runs at dawn", J{"explain": true}).Want(recalled, m)
		if meaning := found.Number("results.0.explain.meaning"); meaning <= 0 {
			t.Errorf("with %s, a text has meaning %v to itself", model, meaning)
		}
	}
}
