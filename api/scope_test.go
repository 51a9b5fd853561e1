package api_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestNothingCrossesBetweenUsers(t *testing.T) {
	s := start(t)
	words := map[string]string{"ana": "oboe", "ben": "kayak"}
	const each = 100
	events := s.Follow("user=ana")
	var all sync.WaitGroup
	for user, word := range words {
		for writer := range 4 {
			all.Go(func() {
				for i := writer; i < each; i += 4 {
					s.Call("POST /v1/memories", J{"user": user, "content": fmt.Sprint(word, i), "entities": []string{"person:alice"}}).Want("user", user)
				}
			})
		}
	}
	all.Wait()
	for range each {
		events.Next("memory.created").Want("memory.user", "ana")
	}
	for _, route := range []string{"GET /v1/memories?", "GET /v1/entities/Alice?", "GET /v1/entities/Alice/timeline?"} {
		if reply := s.OK(route + "user=ana&project=*"); strings.Contains(string(reply.Body), "kayak") || reply.Number("total") != each {
			t.Errorf("%s gives ana %s memories, or ben's", route, reply.Text("total"))
		}
	}
	s.Recall("kayak7", J{"user": "ana"}).Want(recalled)
	if names := holding(t, exported(t, s, "ana"), "kayak"); len(names) > 0 {
		t.Errorf("ben's memories are in ana's %v", names)
	}

	his := s.Recall("kayak7", J{"user": "ben"}).Text("results.0.memory.id")
	missing := string(s.Refused(404, "", "GET /v1/memories/nothing?user=ana").Body)
	for _, method := range []string{"GET", "PATCH", "DELETE"} {
		if got := string(s.Refused(404, "", method+" /v1/memories/"+his+"?user=ana").Body); got != missing {
			t.Errorf("%s tells that another user has the id: %s", method, got)
		}
	}
	s.Refused(404, "to", "POST /v1/links", J{"user": "ana", "from": "oboe1", "type": "supports", "to": his})
	s.OK("GET /v1/users").Want("users", "ana", "ben")

	s.OK("DELETE /v1/memories?user=ana&all=true").Want("deleted", each)
	s.OK("GET /v1/status?user=ana").Want("memories", 0).Want("entities", 0)
	s.OK("GET /v1/status?user=ben").Want("memories", each).Want("entities", 1)
}

func TestAProjectSeesItselfAndWhatIsGlobal(t *testing.T) {
	s := start(t)
	global, atlas := s.Remember("The ferry runs at dawn"), s.Remember("Sarah Chen painted a ferry", J{"project": "atlas"})
	borel := s.Remember("A ferry needs fuel", J{"project": "borel"})
	for project, want := range map[string][]any{"": {global}, "atlas": {global, atlas}, "*": {global, atlas, borel}} {
		s.OK("GET /v1/memories?project="+project).WantSet(listed, want...)
		s.Recall("ferry", J{"project": project}).WantSet(recalled, want...)
	}
	s.OK("GET /v1/entities?project=borel").Want("entities")
	s.Refused(400, "project", "POST /v1/memories", J{"content": "x", "project": "*"})
	s.OK("PATCH "+at(atlas), J{"project": ""})
	s.OK("GET /v1/memories").WantSet(listed, global, atlas)
}

func TestAPrivateMemoryIsHiddenFromOtherAgents(t *testing.T) {
	s := start(t)
	shared := s.Remember("The ferry runs at dawn", J{"agent": "coder"})
	private := s.Remember("Sarah Chen painted a ferry", J{"agent": "coder", "private": true})
	s.Link(private, "contradicts", shared)
	s.Recall("ferry", J{"agent": "coder"}).WantSet(recalled, shared, private)
	s.Recall("ferry").WantSet(recalled, shared, private)

	s.Recall("ferry", J{"agent": "other"}).Want(recalled, shared).Want("results.0.memory.links")
	s.OK("GET /v1/conflicts?agent=other").Want("conflicts")
	s.Refused(404, "", "GET "+at(private)+"?agent=other")
	s.Refused(404, "", "DELETE "+at(private)+"?agent=other")
	s.Refused(404, "", "GET /v1/entities/Sarah?agent=other")
	s.OK("DELETE /v1/memories?all=true&agent=other").Want("deleted", 1)
	s.Refused(400, "agent", "POST /v1/memories", J{"content": "x", "private": true})
}

func TestAnAgentCannotChangeAnEntityThatItCannotSee(t *testing.T) {
	s := start(t)
	s.Remember("Sarah Chen painted a ferry", J{"agent": "coder", "private": true})
	s.OK("POST /v1/entities", J{"name": "Acme", "type": "org"})
	s.Refused(404, "", "PATCH /v1/entities/Sarah", J{"agent": "other", "aliases": []string{"Saz"}})
	s.Refused(404, "", "POST /v1/relations", J{"agent": "other", "from": "Sarah", "label": "knows", "to": "Acme"})
	s.Refused(404, "", "POST /v1/entities/Sarah/merge", J{"agent": "other", "into": "Acme"})
}
