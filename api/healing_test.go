package api_test

import (
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
)

func TestEditingASuccessorJudgesItsLinkAgain(t *testing.T) {
	s := start(t)
	porto, oslo := s.Remember(inPorto, saidAt(january)), s.Remember(inOslo, saidAt(may))
	for _, step := range [][2]string{{inOslo + strings.Repeat(". It rains a lot", 30), "superseded"}, {"I live in Oslo, Norway", "superseded"}, {"My brother lives in Oslo", "active"}, {inOslo, "superseded"}} {
		s.OK("PATCH "+at(oslo), J{"content": step[0]})
		s.Settle()
		s.OK("GET "+at(porto)).Want("lifecycle", step[1])
	}
}

func TestUndoingAutomaticStoringRestoresTheOldFact(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	sayAt(s, january, "My rent is 900")
	sayAt(s, may, "My rent is 950")
	successor := "/v1/memories/" + s.OK("GET /v1/memories").Want(remembered, "My rent is 950").Text("memories.0.id")
	s.OK("PATCH "+successor, J{"lifecycle": "archived"})
	s.OK("GET /v1/memories").Want(remembered, "My rent is 900")
	s.OK("PATCH "+successor, J{"lifecycle": "active"})
	s.OK("GET /v1/memories").Want(remembered, "My rent is 950")
}

func TestDeletingASuccessorOffersToRestoreTheOldFact(t *testing.T) {
	s := start(t)
	porto := s.Remember(inPorto, saidAt(january))
	oslo, lima := s.Remember(inOslo, saidAt(march)), s.Remember("I live in Lima", saidAt(may))
	s.OK("DELETE " + at(oslo) + "?dry_run=true&restore=true").Want("replaced")
	s.OK("DELETE "+at(lima)).Want("replaced.*.id", oslo)
	s.OK("GET /v1/memories").Want(remembered)
	s.OK("PATCH "+at(oslo), J{"lifecycle": "active"})
	s.OK("DELETE "+at(oslo)+"?restore=true").Want("replaced.*.content", inPorto)
	s.OK("GET "+at(porto)).Want("lifecycle", "active").Want("valid_to")
}

func TestReconcilingPutsWrongAutomaticLinksUpForReview(t *testing.T) {
	s := start(t)
	behindItsBack(t, s, func(w graph.Writer) error {
		for _, old := range []struct {
			older, newer string
			link         graph.LinkType
		}{
			{"I work at Acme", "I joined Toastmasters", graph.Supersedes},
			{"Ola likes figs", "Ola likes plums", graph.Contradicts},
			{inPorto, inOslo, graph.Supersedes},
		} {
			older, err := addUncompared(w, s, old.older, 9, graph.Source{Kind: graph.FromUser})
			if err != nil {
				return err
			}
			newer, err := addUncompared(w, s, old.newer, 1, graph.Source{Kind: graph.FromUser})
			if err != nil {
				return err
			}
			if _, err := graph.Infer(w, graph.Link{From: newer.ID, Type: old.link, To: older.ID, Reason: "a rule said so"}, s.Now()); err != nil {
				return err
			}
		}
		return nil
	})
	s.OK("POST /v1/maintenance/reconcile").Want("result.to_review", 1)
	for range 2 {
		s.OK("GET /v1/memories?lifecycle=superseded").Want(remembered, inPorto)
		s.OK("GET /v1/conflicts").WantSet("conflicts.*.memories.*.content", "I work at Acme", "I joined Toastmasters")
		s.OK("POST /v1/maintenance/reconcile").Want("result.to_review")
	}
}
