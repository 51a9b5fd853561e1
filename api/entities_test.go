package api_test

import (
	"net/url"
	"testing"
)

func TestAnEntityHasAProfileATimelineAndPaths(t *testing.T) {
	s := start(t)
	job := s.Remember("Sarah Chen works at Acme", J{"said_at": march})
	trip := s.Remember("Sarah visited Lisbon in January", J{"said_at": may})
	s.Remember("Robert Okafor founded Acme")
	s.OK("POST /v1/entities", J{"name": "Oslo", "type": "place"})

	s.OK("GET /v1/entities?q=chen").Want("entities.*.id", "person:sarah_chen").Want("entities.0.mentions", 2)
	s.OK("GET /v1/entities?type=place").Want("entities.*.name", "Lisbon", "Oslo")
	s.OK("GET /v1/entities/sarah%20chen").Want(listed, trip, job).Want("related.*.name", "Acme", "Lisbon").Want("related.0.relations.*.label", "works_at")
	s.OK("GET /v1/entities/Sarah?depth=0").Want("related")
	s.OK("GET /v1/entities/Sarah?depth=2").Want("related.*.depth", 1, 1, 2)
	s.OK("GET /v1/entities/Sarah/timeline").Want(listed, trip, job)
	s.OK("GET /v1/entities/Lisbon/path?to=Robert").Want("path.*.name", "Lisbon", "Sarah Chen", "Acme", "Robert Okafor")
	s.OK("GET /v1/entities/Lisbon/path?to=Oslo").Want("path")
	s.Refused(404, "", "GET /v1/entities/Nobody")

	claim := J{"from": "Acme", "label": "based_in", "to": "Oslo"}
	relation := s.OK("POST /v1/relations", claim)
	s.OK("POST /v1/relations", claim).Want("id", relation)
	s.OK("GET /v1/entities/Lisbon/path?to=Oslo").Want("path.#", 4)
	s.OK("DELETE /v1/relations/" + relation.ID())
	s.OK("GET /v1/entities/Oslo").Want("relations")
	s.OK("DELETE /v1/entities/Oslo")
	s.Refused(409, "", "DELETE /v1/entities/Acme")
}

func TestARenamedEntityAnswersToEveryName(t *testing.T) {
	s := start(t)
	m := s.Remember("Sarah Chen plays the oboe")
	s.OK("PATCH /v1/entities/person:sarah_chen", J{"name": "Sarah Lund", "aliases": []string{"Saz"}}).Want("id", "person:sarah_lund")
	for _, name := range []string{"person:sarah_chen", "person:sarah_lund", "Saz"} {
		s.OK("GET /v1/entities/"+name).Want(listed, m).Want("memories.0.entities.*.name", "Sarah Lund")
	}
	s.Recall("Saz").Want(recalled, m)
}

func TestNearNamesStayApartAndAMergeCanBeUndone(t *testing.T) {
	s := start(t)
	john, jane := s.Remember("John Richardson called on Monday"), s.Remember("Jane Richardson is 40")
	s.Remember("Keys are at the desk", J{"entities": []string{"Room 101", "Room 102", "Q3 report", "Q4 report"}})
	before := s.OK("GET /v1/entities")
	before.WantSet("entities.*.name", "John Richardson", "Jane Richardson", "Room 101", "Room 102", "Q3 report", "Q4 report")

	s.OK("POST /v1/entities/John/merge", J{"into": "Jane"}).Want("merged.*.id", "person:john_richardson")
	s.OK("GET /v1/entities/person:john_richardson").Want("entity.name", "Jane Richardson").WantSet(listed, john, jane)
	s.OK("POST /v1/entities/person:john_richardson/unmerge")
	if after := s.OK("GET /v1/entities"); string(after.Body) != string(before.Body) {
		t.Errorf("after the undo: %s\nbefore the merge: %s", after.Body, before.Body)
	}
}

func TestOddNamesWorkInAPath(t *testing.T) {
	s := start(t)
	for _, name := range []string{"AC/DC", "C++", "C#", "50% club", "José Ñ", "北京", "what?", "a:b c"} {
		added := s.OK("POST /v1/entities", J{"name": name, "type": "thing"})
		s.OK("GET /v1/entities/"+url.PathEscape(added.ID())).Want("entity.name", name)
		s.OK("GET /v1/entities/"+url.PathEscape(name)).Want("entity.id", added)

		turns := "/v1/conversations/" + url.PathEscape(name) + "/turns"
		s.OK("POST "+turns, J{"turns": []J{{"role": "user", "content": "hello"}}})
		s.OK("GET "+turns).Want("turns.*.conversation", name)
	}
}
