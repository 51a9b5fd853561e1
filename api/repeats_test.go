package api_test

import "testing"

func TestALateArrivalDoesNotRetireWhatWasToldAgainSince(t *testing.T) {
	s := start(t)
	porto := s.Remember("I live in Porto", J{"said_at": "2026-01-10T00:00:00Z"})
	s.Remember("I live in Porto", J{"said_at": "2026-06-10T00:00:00Z"}).Want("id", porto).Want("version", 1)
	s.Remember("I live in Oslo", J{"said_at": "2026-03-10T00:00:00Z"})
	s.OK("GET "+at(porto)).Want("lifecycle", "active").Want("links.*.type", "contradicts")
}

func TestAnAgentCannotVouchForItself(t *testing.T) {
	s := start(t)
	by := func(agent string) J { return J{"agent": agent, "source": J{"kind": "agent"}} }
	first := s.Remember("Ana works at Borel", by("cursor"))
	s.Remember("Ana works for Borel", by("cursor"))
	s.OK("GET "+at(first)).Want("links.*.type", "supports").Want("confidence", 0.5)
	s.Remember("Ana is employed by Borel", by("codex"))
	if got := s.OK("GET " + at(first)).Number("confidence"); got <= 0.5 {
		t.Errorf("a second agent left its confidence at %v", got)
	}
	s.Refused(400, "agents.NAME", "PUT /v1/settings", J{"agent": "cursor", "memory_enabled": false})
}
