package api_test

import (
	"testing"
	"time"
)

func TestAnEditKeepsTheEarlierVersion(t *testing.T) {
	s := start(t)
	m := s.Remember("Sarah Chen visited Lisbon yesterday", J{"entities": []string{"project:atlas"}, "tags": []string{"trip"}})
	s.Advance(time.Hour)
	s.OK("PATCH "+at(m), J{"content": "Sarah Chen visited Oslo today", "version": 1}).
		Want("version", 2).Want("tags", "trip").Want("about.from", "2026-06-15T00:00:00Z").Want("updated_at", "2026-06-15T13:00:00Z").
		WantSet("entities.*.id", "person:sarah_chen", "place:oslo", "project:atlas")
	s.Refused(409, "version", "PATCH "+at(m), J{"content": "stale", "version": 1})
	s.OK("GET "+at(m)+"/versions").Want("memories.*.content", "Sarah Chen visited Lisbon yesterday", "Sarah Chen visited Oslo today")
	s.Recall("Lisbon").Want(recalled)
	s.Recall("Oslo").Want(recalled, m)
	s.Refused(400, "content", "PATCH "+at(m), J{"content": " "})
	s.Refused(404, "", "PATCH /v1/memories/nothing", J{"pinned": true})
}

func TestNullClearsOnlyWhatCanBeAbsent(t *testing.T) {
	s := start(t)
	m := s.Remember("Water the ferns tomorrow", J{"expires_at": july, "valid_to": july, "due_at": july, "repeat": "weekly", "tags": []string{"home"}})
	s.OK("PATCH "+at(m), J{"expires_at": nil, "valid_to": nil, "due_at": nil, "repeat": nil, "about": nil, "tags": nil, "content": nil}).
		Want("expires_at").Want("valid_to").Want("due_at").Want("repeat").Want("about").Want("tags", "home").Want("content", "Water the ferns tomorrow")
	s.OK("PATCH "+at(m), J{"tags": []string{}}).Want("tags")
}

func TestAMemoryExpiresUnlessItIsPinned(t *testing.T) {
	s := start(t)
	m := s.Remember("The ferry runs at dawn", J{"expires_at": july})
	pinned := s.Remember("A violin has four strings", J{"expires_at": july, "pinned": true})
	s.OK("GET "+at(m)+"?now="+july).Want("lifecycle", "expired")
	s.Recall("ferry").Want(recalled, m)

	s.SetClock(july)
	s.Recall("ferry").Want(recalled)
	s.Recall("ferry", J{"lifecycle": "expired"}).Want(recalled, m)
	s.OK("GET /v1/memories").Want(listed, pinned)
	s.OK("PATCH "+at(m), J{"lifecycle": "active"}).Want("lifecycle", "active")
	s.Recall("ferry").Want(recalled, m)
}

func TestAnArchivedMemoryCanBeRestored(t *testing.T) {
	s := start(t)
	m := s.Remember("The ferry runs at dawn", J{"pinned": true})
	s.OK("PATCH "+at(m), J{"lifecycle": "archived"})
	s.Recall("ferry").Want(recalled)
	s.OK("GET /v1/memories?lifecycle=archived").Want(listed, m)
	s.OK("PATCH "+at(m), J{"lifecycle": "active"})
	s.Recall("ferry").Want(recalled, m)
	s.Refused(400, "lifecycle", "PATCH "+at(m), J{"lifecycle": "superseded"})
}
