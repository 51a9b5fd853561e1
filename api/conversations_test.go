package api_test

import "testing"

func TestTurnsAreLoggedInOrderAndRecalled(t *testing.T) {
	s := start(t)
	logged := s.OK("POST /v1/conversations/trip/turns", J{"learn": false, "turns": []J{
		{"role": "user", "speaker": "Ana", "content": "I took the ferry yesterday", "said_at": march},
		{"role": "assistant", "content": "That sounds lovely", "said_at": march},
	}})
	logged.Want("turns.*.position", 0, 1).Want("turns.0.about.from", "2026-03-09T00:00:00Z")
	first := logged.Text("turns.0.id")
	s.OK("POST /v1/conversations/work/turns", J{"learn": false, "project": "atlas", "turns": []J{{"role": "user", "content": "The ferry is late"}}})
	m := s.Remember("A ferry needs fuel")

	s.OK("GET /v1/conversations").Want("conversations.*.id", "trip")
	s.OK("GET /v1/conversations?project=*").Want("conversations.*.id", "work", "trip")
	cursor := s.OK("GET /v1/conversations/trip/turns?limit=1").Want("turns.*.id", first).Text("next_cursor")
	s.OK("GET /v1/conversations/trip/turns?cursor="+cursor).Want("turns.*.role", "assistant")
	s.Recall("ferry").Want(recalled, m).Want("results.*.turn")
	s.Recall("ferry", J{"from": "turns"}).Want("results.0.turn.id", first).Want(recalled)
	s.Recall("ferry", J{"from": "turns", "project": "*", "conversation": "work"}).Want("results.*.turn.conversation", "work")

	s.OK("DELETE /v1/turns/" + first)
	s.Recall("ferry", J{"from": "all"}).Want(recalled, m).Want("results.*.turn")
	s.OK("DELETE /v1/conversations/trip").Want("deleted", 1)
	s.Refused(404, "", "GET /v1/conversations/trip/turns")
}

func TestOneBadTurnStoresNone(t *testing.T) {
	s := start(t)
	good := J{"role": "user", "content": "hello"}
	s.Refused(400, "turns[1].content", "POST /v1/conversations/c/turns", J{"turns": []J{good, {"role": "user", "content": " "}}})
	s.Refused(400, "turns[1].role", "POST /v1/conversations/c/turns", J{"turns": []J{good, {"role": "robot", "content": "hi"}}})
	s.Refused(400, "turns", "POST /v1/conversations/c/turns", J{"turns": []J{}})
	s.OK("GET /v1/status").Want("turns", 0)
}
