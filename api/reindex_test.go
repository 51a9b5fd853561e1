package api_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

var people = []string{"Alice", "Robert", "Sarah", "Ines"}

// churn makes random calls, of which many are rightly refused.
func churn(t *testing.T, s *apitest.Server, random *rand.Rand, calls int) {
	one := func(of ...string) string { return of[random.IntN(len(of))] }
	sentence := func() string {
		return one(people...) + one(" works at Acme", " lives in Oslo", " took the ferry yesterday", " met "+one(people...), " owns a kayak")
	}
	memories, links, turns := []string{"none"}, []string{"none"}, []string{"none"}
	for range calls {
		s.Advance(time.Hour)
		memory, entity := "/v1/memories/"+one(memories...), "/v1/entities/"+one(people...)
		var reply apitest.Reply
		switch random.IntN(16) {
		case 0, 1, 2, 3:
			reply = s.Call("POST /v1/memories", J{"content": sentence(), "project": one("", "atlas")})
			memories = append(memories, reply.All("id")...)
		case 4:
			reply = s.Call("PATCH "+memory, J{"content": sentence()})
		case 5:
			reply = s.Call("PATCH "+memory, J{"lifecycle": one("archived", "active"), "tags": []string{one("ferry", "sea")}})
		case 6:
			reply = s.Call("DELETE " + memory)
		case 7, 8:
			reply = s.Call("POST /v1/links", J{"from": one(memories...), "type": one("supports", "contradicts", "elaborates", "supersedes"), "to": one(memories...)})
			links = append(links, reply.All("id")...)
		case 9:
			reply = s.Call("DELETE /v1/links/" + one(links...))
		case 10:
			reply = s.Call("POST "+entity+"/merge", J{"into": one(people...)})
		case 11:
			reply = s.Call("POST " + entity + "/unmerge")
		case 12:
			reply = s.Call("PATCH "+entity, J{"aliases": []string{one("Al", "Bo")}})
		case 13:
			reply = s.Call("POST /v1/conversations/"+one("a", "b")+"/turns", J{"learn": false, "turns": []J{{"role": "user", "speaker": one(people...), "content": sentence()}}})
			turns = append(turns, reply.All("turns.*.id")...)
		case 14:
			reply = s.Call("DELETE /v1/turns/" + one(turns...))
		default:
			reply = s.Call("POST /v1/recall", J{"query": sentence(), "reinforce": true})
		}
		if reply.Status >= 500 {
			t.Fatalf("%s", reply.Body)
		}
	}
}

func answers(s *apitest.Server) map[string]string {
	all := map[string]string{}
	routes := []string{"memories?lifecycle=all&", "memories?sort=confidence&", "memories?known_at=2026-06-17T00:00:00Z&", "entities?", "conflicts?", "conversations/a/turns?"}
	for _, name := range people {
		routes = append(routes, "entities/"+name+"?depth=2&")
		for _, from := range []string{"memories", "turns"} {
			found := s.Recall(name+" ferry", J{"from": from, "project": "*", "limit": 1000})
			all[name+" in "+from] = fmt.Sprint(found.Text(recalled), found.Text("results.*.turn.id"), found.Text("results.*.score"))
		}
	}
	for _, route := range routes {
		all[route] = string(s.Call("GET /v1/" + route + "project=*").Body)
	}
	return all
}

func TestAnIndexThatFollowedTheLogAnswersLikeARebuiltOne(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := start(t, apitest.FakeModel(t, "fake-64"))
			churn(t, s, rand.New(rand.NewPCG(seed, 0)), 150)
			s.Settle()
			followed := answers(s)
			s.OK("POST /v1/maintenance/reindex")
			for question, rebuilt := range answers(s) {
				if followed[question] != rebuilt {
					t.Errorf("%s\nfollowed: %.600s\n rebuilt: %.600s", question, followed[question], rebuilt)
				}
			}
		})
	}
}

func TestAnyStoreComesBackFromItsExport(t *testing.T) {
	s := start(t)
	churn(t, s, rand.New(rand.NewPCG(7, 0)), 150)
	archive := s.OK("GET /v1/export").Body
	restored := apitest.New(t)
	restored.SetClock(s.Now().Format(time.RFC3339))
	restored.OK("POST /v1/import", archive)
	if !bytes.Equal(restored.OK("GET /v1/export").Body, archive) {
		t.Error("the second export differs from the first")
	}
	want := answers(s)
	for question, got := range answers(restored) {
		if got != want[question] {
			t.Errorf("%s\noriginal: %.600s\nrestored: %.600s", question, want[question], got)
		}
	}
}
