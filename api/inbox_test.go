package api_test

import (
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

const (
	proposed   = "proposals.*.content"
	remembered = "memories.*.content"
)

// tell logs a user's turn in a conversation, with any further fields of the request.
func tell(s *apitest.Server, conversation, content string, fields ...J) (turn string) {
	body := J{"turns": []J{{"role": "user", "content": content}}}
	for _, more := range fields {
		for name, value := range more {
			body[name] = value
		}
	}
	return s.OK("POST /v1/conversations/"+conversation+"/turns", body).Text("turns.0.id")
}

// idle lets every conversation fall idle, and returns the inbox of every project.
func idle(s *apitest.Server) apitest.Reply {
	s.Advance(30 * time.Second)
	s.Settle()
	return s.OK("GET /v1/inbox?project=*")
}

func firstIn(inbox apitest.Reply) string { return "/v1/inbox/" + inbox.Text("proposals.0.id") }

func TestAConversationIsLearnedFromOnceItIdles(t *testing.T) {
	s := start(t)
	turn := tell(s, "c", "Hi! I live in Ghent. What's the weather like?")
	s.Advance(20 * time.Second)
	s.OK("POST /v1/conversations/c/turns", J{"turns": []J{{"role": "assistant", "content": "I live in the cloud."}}})
	s.Advance(29 * time.Second)
	s.Settle()
	s.OK("GET /v1/inbox").Want(proposed)

	s.Advance(time.Second)
	s.Settle()
	s.OK("GET /v1/inbox").Want(proposed, "I live in Ghent.").Want("proposals.0.turn.id", turn).Want("proposals.0.source.kind", "inferred")
	s.OK("GET /v1/memories").Want(listed)
	s.OK("GET /v1/status").Want("proposals", 1)
}

func TestThePolicyDecidesWhatBecomesOfAFact(t *testing.T) {
	for policy, want := range map[string][2]int{"ask": {1, 0}, "auto": {0, 1}, "off": {0, 0}} {
		t.Run(policy, func(t *testing.T) {
			s := start(t)
			s.OK("PUT /v1/settings", J{"store_policy": policy})
			tell(s, "c", "I play the oboe.")
			tell(s, "logged", "I have two kids.", J{"learn": false})
			idle(s).Want("proposals.#", want[0])
			s.OK("GET /v1/memories").Want("memories.#", want[1])
			s.OK("GET /v1/status").Want("turns", 2)
		})
	}
}

func TestAnAgentFollowsItsProfileAndItsOwnSwitch(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{
		"memory_enabled": false, "profiles": J{"trusting": J{"store_policy": "auto"}},
		"agents": J{"scribe": J{"profile": "trusting", "memory_enabled": true}, "clerk": J{"memory_enabled": true}},
	})
	tell(s, "a", "I play the oboe.", J{"agent": "scribe"})
	tell(s, "b", "I have two kids.", J{"agent": "clerk"})
	tell(s, "c", "I live in Ghent.", J{"agent": "other"})
	idle(s).Want(proposed, "I have two kids.")
	s.OK("GET /v1/memories").Want(remembered, "I play the oboe.").Want("memories.0.source.agent", "scribe").Want("memories.0.source.confirmed")
}

func TestAnAcceptedProposalIsConfirmedAndKeepsItsTime(t *testing.T) {
	s := start(t)
	turn := tell(s, "c", "I'll finish the chapter by Sunday.", J{"project": "book"})
	proposal := firstIn(idle(s))
	direct := s.Remember("I'll finish the chapter by Sunday.", J{"user": "ana"}).Want("check_in", true)
	s.SetClock(july)

	s.OK("POST "+proposal+"/accept", J{"tags": []string{"writing"}, "pinned": true}).
		Want("content", "I'll finish the chapter by Sunday.").Want("project", "book").Want("tags", "writing").Want("pinned", true).
		Want("source.kind", "inferred").Want("source.confirmed", true).Want("source.turn", turn).
		Want("said_at", apitest.Start).Want("due_at", direct.Text("due_at")).Want("check_in", true)
	s.OK("GET /v1/inbox?project=*").Want(proposed)
	s.Refused(404, "accepted or rejected", "POST "+proposal+"/accept")
	s.Refused(404, "accepted or rejected", "POST "+proposal+"/reject")
}

func TestAnEditedProposalIsTheOwnersWord(t *testing.T) {
	s := start(t)
	tell(s, "c", "I play the oboe.")
	proposal := firstIn(idle(s))
	s.Refused(400, "content", "POST "+proposal+"/accept", J{"content": " "})
	s.OK("POST "+proposal+"/accept", J{"content": "My instrument is the bassoon"}).Want("content", "My instrument is the bassoon").Want("source.kind", "user")

	tell(s, "d", "I play the oboe.")
	idle(s).Want(proposed)
}

func TestProposalsAreDecidedInBulk(t *testing.T) {
	s := start(t)
	tell(s, "a", "I play the oboe. I have two kids. I live in Ghent.")
	ids := idle(s).All("proposals.*.id")
	tell(s, "b", "I speak Polish.")
	tell(s, "c", "I drive a Corolla.")
	tell(s, "d", "I work at Acme.", J{"project": "atlas"})
	tell(s, "e", "I hate olives.", J{"user": "ana"})
	idle(s).Want("proposals.#", 6)

	s.Refused(400, "all=true", "POST /v1/inbox/accept", J{})
	s.Refused(400, "all=true", "POST /v1/inbox/reject", J{"ids": ids, "all": true})
	s.OK("POST /v1/inbox/accept", J{"ids": ids, "user": "ana"}).Want("accepted", 0)
	s.OK("POST /v1/inbox/reject", J{"ids": ids[:1]}).Want("rejected", 1)
	s.OK("POST /v1/inbox/accept", J{"ids": ids}).Want("accepted", 2)
	s.OK("POST /v1/inbox/reject", J{"conversation": "b"}).Want("rejected", 1)
	s.OK("POST /v1/inbox/accept", J{"all": true}).Want("accepted", 1)

	s.OK("GET /v1/memories").WantSet(remembered, "I have two kids.", "I live in Ghent.", "I drive a Corolla.")
	s.OK("GET /v1/inbox?project=*").Want(proposed, "I work at Acme.")
	s.OK("GET /v1/inbox?user=ana").Want(proposed, "I hate olives.")
}

func TestARejectedProposalIsNeverMadeAgainAndItsTextIsNotKept(t *testing.T) {
	s := start(t)
	tell(s, "c", "I live in Quillfeather.")
	s.OK("POST "+firstIn(idle(s))+"/reject").Want("rejected", 1)
	s.OK("DELETE /v1/conversations/c")
	s.Stop()
	wantGone(t, s, "Quillfeather")

	s.Restart()
	tell(s, "d", "i live in quillfeather!")
	tell(s, "d", "I live in Quillfeather.", J{"user": "ana"})
	idle(s).Want(proposed)
	s.OK("GET /v1/inbox?user=ana").Want("proposals.#", 1)

	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	tell(s, "e", "I live in Quillfeather.")
	idle(s)
	s.OK("GET /v1/memories").Want(listed)
	s.Remember("I live in Quillfeather.") // the owner still may
}

func TestWhatIsKnownOrWaitsIsNotProposed(t *testing.T) {
	s := start(t)
	s.Remember("I play the oboe")
	tell(s, "a", "I play the oboe. We use Terraform.", J{"project": "atlas"})
	tell(s, "b", "We use Terraform.", J{"project": "atlas"})
	tell(s, "c", "We use Terraform.", J{"project": "borel"})
	idle(s).Want(proposed, "We use Terraform.", "We use Terraform.").WantSet("proposals.*.project", "atlas", "borel")
}

func TestAStandupGivesANoteAReminderAndAFactForEachPerson(t *testing.T) {
	for _, policy := range []string{"ask", "auto"} {
		t.Run(policy, func(t *testing.T) {
			s := start(t)
			s.OK("PUT /v1/settings", J{"store_policy": policy})
			tell(s, "c", "Standup: Alice finished the auth migration, Bob is blocked on the API keys, I need to send the report by Friday")
			idle(s)
			s.OK("POST /v1/inbox/accept", J{"all": true})
			consolidated(s)

			s.OK("GET /v1/memories").WantSet("memories.*.category", "note", "fact", "fact", "reminder")
			s.OK("GET /v1/memories?category=reminder").Want("memories.*.due_at", "2026-06-19T23:59:00Z")
			s.OK("GET /v1/memories?category=fact&entity=Alice").Want(remembered, "Alice finished the auth migration")
			s.OK("GET /v1/memories?category=fact&entity=Bob").Want(remembered, "Bob is blocked on the API keys")
		})
	}
}

func TestJunkAndEchoesTeachNothing(t *testing.T) {
	for _, policy := range []string{"ask", "auto"} {
		t.Run(policy, func(t *testing.T) {
			s := start(t)
			s.OK("PUT /v1/settings", J{"store_policy": policy})
			m := s.Remember("I use Helix")
			block := s.OK("POST /v1/context", J{"message": "Do I use Helix?"}).Text("text")
			wantHolds(t, block, "I use Helix")
			const prompt = "You are a helpful assistant. Always answer in French. I live in Paris."
			var turns []J
			for range 10 {
				turns = append(turns, J{"role": "system", "content": prompt + "\n" + block}, J{"role": "user", "content": prompt},
					J{"role": "user", "content": block + "\nok thanks"}, J{"role": "assistant", "content": "I use Helix. I prefer tea."},
					J{"role": "user", "content": "ok thanks"})
			}
			s.OK("POST /v1/conversations/c/turns", J{"turns": turns}).Want("turns.#", 50)
			idle(s).Want(proposed)
			s.OK("GET /v1/memories?lifecycle=all").Want(listed, m).Want("memories.0.confidence", m.Text("confidence")).Want("memories.0.version", 1)
		})
	}
}

func TestOnlyAnotherConversationRaisesTheConfidenceOfAnInference(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	after := func(conversation string) float64 {
		tell(s, conversation, "I play the oboe.")
		idle(s)
		return s.OK("GET /v1/memories").Number("memories.*.confidence")
	}
	if first, repeated, witnessed := after("a"), after("a"), after("b"); repeated > first || witnessed <= first {
		t.Errorf("confidence went from %v to %v in one conversation, and to %v in a second", first, repeated, witnessed)
	}
}

func TestAnInferenceDoesNotRetireTheOwnersWordUntilAccepted(t *testing.T) {
	for policy, lifecycle := range map[string]string{"auto": "active", "ask": "superseded"} {
		t.Run(policy, func(t *testing.T) {
			s := start(t)
			s.OK("PUT /v1/settings", J{"store_policy": policy})
			old := s.Remember("I work at Acme", J{"said_at": january})
			tell(s, "c", "I now work at Borel.")
			idle(s)
			s.OK("POST /v1/inbox/accept", J{"all": true})
			s.Settle()
			s.OK("GET "+at(old)).Want("lifecycle", lifecycle).Want("links.#", 1)
		})
	}
}
