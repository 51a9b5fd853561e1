package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
)

func TestEventsComeInOrderAndResume(t *testing.T) {
	s := start(t)
	s.Remember("Her soup needs salt")
	events := s.Follow("")
	m := s.Remember("The ferry runs at dawn")
	created := events.Next("memory").Want("type", "memory.created").Want("id", m).Want("memory.content", "The ferry runs at dawn")
	s.OK("PATCH "+at(m), J{"pinned": true})
	updated := events.Next("memory").Want("type", "memory.updated").Want("memory.pinned", true)
	s.OK("DELETE " + at(m))
	deleted := events.Next("memory").Want("type", "memory.deleted").Want("memory")
	if created.Number("seq") >= updated.Number("seq") || updated.Number("seq") >= deleted.Number("seq") {
		t.Errorf("seq does not rise: %v %v %v", created.Data, updated.Data, deleted.Data)
	}

	s.Restart()
	s.Follow("since="+created.Text("seq")).Next("memory").Want("seq", updated.Text("seq")).Want("memory")
	lost := s.Follow("since=999999")
	lost.Next("").Want("type", "resync")
	next := s.Remember("The lichen is slow")
	lost.Next("memory").Want("id", next)
	s.Refused(400, "websocket", "GET /v1/events")
}

func TestEventsKeepToTheirScope(t *testing.T) {
	s := start(t)
	events := s.Follow("project=atlas&agent=other")
	s.Remember("Sarah Chen plays the oboe", J{"project": "borel"})
	s.Remember("Robert Okafor owns a kayak", J{"agent": "coder", "private": true})
	s.Remember("Her soup needs salt", J{"user": "ana"})
	s.OK("POST /v1/conversations/c/turns", J{"project": "borel", "learn": false, "turns": []J{{"role": "user", "content": "hello"}}})
	m := s.Remember("The lichen is slow", J{"project": "atlas"})
	events.Next("").Want("id", m)
}

func TestAFollowerThatNeverReadsHoldsUpNobody(t *testing.T) {
	s := start(t)
	s.Follow("")
	// JSON spells each < in six bytes, so this is more than a socket's buffers hold.
	for i := range 4 {
		text := fmt.Sprint(i, strings.Repeat("<", graph.MaxTurnBytes/2))
		s.OK("POST /v1/conversations/c/turns", J{"learn": false, "turns": []J{{"role": "tool", "content": text}}})
	}
	events := s.Follow("")
	m := s.Remember("The ferry runs at dawn")
	events.Next("memory").Want("id", m)
}
