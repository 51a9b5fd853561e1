package api_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

const fortnight = 14 * 24 * time.Hour

func consolidated(s *apitest.Server) apitest.Value {
	s.Settle()
	return s.OK("POST /v1/maintenance/consolidate").Want("state", "done")
}

func notesIn(s *apitest.Server) apitest.Reply {
	return s.OK("GET /v1/memories?layer=conversations&project=*")
}

// twoFacts holds a conversation with a fact in each of two turns, and returns them.
func twoFacts(s *apitest.Server) (ghent, oboe string) {
	ghent, oboe = tell(s, "c", "I live in Ghent."), tell(s, "c", "I play the oboe.")
	idle(s)
	return ghent, oboe
}

func TestAnOldConversationIsDistilledOnceIntoANoteOnItsTurns(t *testing.T) {
	s := start(t)
	ghent, oboe := twoFacts(s)
	s.Advance(fortnight - time.Minute)
	consolidated(s).Want("result.notes")

	s.Advance(time.Minute)
	consolidated(s).Want("result.notes", 1)
	note := notesIn(s).WantSet("memories.0.evidence", ghent, oboe).Want("memories.0.source.kind", "consolidation").Want("memories.0.about.from", apitest.Start)
	wantHolds(t, note.Text(remembered), "15 June 2026", "Ghent", "oboe")

	s.OK("DELETE /v1/memories/" + note.Text(listed))
	consolidated(s).Want("result.notes")
	s.OK("GET /v1/status").Want("turns", 2)
}

func TestTheDailyUpkeepRunsOnlyWhereNoYesIsNeeded(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"user": "zoe", "store_policy": "auto"})
	tell(s, "c", "I live in Ghent.")
	tell(s, "c", "I live in Ghent.", J{"user": "zoe"})
	tell(s, "logged", "I play the oboe.", J{"user": "zoe", "learn": false})
	idle(s)
	s.Stop()
	s.Advance(fortnight)
	s.Restart()

	const theirs = "GET /v1/memories?layer=conversations&user=zoe"
	apitest.Await(t, "the note", func() bool { return s.OK(theirs).Text(listed) != "" })
	s.Settle()
	s.OK(theirs).Want("memories.*.source.conversation", "c")
	notesIn(s).Want(listed)
}

func TestPruningTakesOnlyOldTurnsThatAreDistilledAndDecided(t *testing.T) {
	s := start(t)
	_, oboe := twoFacts(s)
	s.OK("POST " + firstIn(s.OK("GET /v1/inbox")) + "/accept")
	s.Advance(100 * 24 * time.Hour)
	consolidated(s).Want("result.pruned")

	s.OK("PUT /v1/settings", J{"prune_after_days": 101})
	consolidated(s).Want("result.pruned", 0)
	s.OK("PUT /v1/settings", J{"prune_after_days": 90})
	consolidated(s).Want("result.pruned", 1)
	s.OK("GET /v1/conversations/c/turns").Want("turns.*.id", oboe)
	s.OK("POST /v1/inbox/accept", J{"all": true})
	consolidated(s).Want("result.pruned", 1)
	s.OK("GET /v1/memories").Want("memories.#", 3)

	s.OK("DELETE /v1/conversations/c")
	s.OK("GET /v1/memories").WantSet(remembered, "I live in Ghent.", "I play the oboe.")
}

func TestNearDuplicatesAreMergedWithLineage(t *testing.T) {
	s := start(t)
	agents := s.Remember("The user lives in Ghent", J{"tags": []string{"home"}, "source": J{"kind": "agent"}})
	s.Advance(time.Minute) // the owner's memory inherits nothing from an agent's later write
	owners := s.Remember("I live in Ghent", J{"said_at": january})
	consolidated(s).Want("result.merged", 1)
	link := s.OK("GET /v1/memories").Want(listed, owners).Want("memories.0.tags", "home").Text("memories.0.links.0.id")
	s.OK("GET "+at(owners)+"/history").WantSet(listed, agents, owners)

	s.OK("DELETE /v1/links/" + link)
	s.OK("POST /v1/maintenance/reconcile")
	consolidated(s).Want("result.merged", 0)
	s.OK("GET /v1/memories").WantSet(listed, owners, agents)
}

func TestANoteDoesNotKeepWhatTheOwnerTookOut(t *testing.T) {
	accept := func(s *apitest.Server) apitest.Reply {
		return s.OK("POST " + firstIn(s.OK("GET /v1/inbox")) + "/accept")
	}
	for name, takeOut := range map[string]func(s *apitest.Server, turn string){
		"a rejected proposal": func(s *apitest.Server, _ string) { s.OK("POST " + firstIn(s.OK("GET /v1/inbox")) + "/reject") },
		"a deleted memory":    func(s *apitest.Server, _ string) { s.OK("DELETE " + at(accept(s))) },
		"a deleted turn":      func(s *apitest.Server, turn string) { s.OK("DELETE /v1/turns/" + turn) },
	} {
		for _, when := range []string{"before", "after"} {
			t.Run(name+" "+when+" the note", func(t *testing.T) {
				s := start(t)
				ghent, _ := twoFacts(s)
				s.Advance(fortnight)
				if when == "after" {
					consolidated(s).Want("result.notes", 1)
				}
				takeOut(s, ghent)
				notesIn(s).Want(listed)

				consolidated(s)
				if wantHolds(t, notesIn(s).Text(remembered), "!Ghent"); name != "a deleted memory" || when == "before" {
					wantHolds(t, notesIn(s).Text(remembered), "oboe")
				}
			})
		}
	}
}

func TestANoteIsAsSensitiveAsWhatWasAcceptedFromIt(t *testing.T) {
	s := start(t)
	twoFacts(s)
	s.Advance(fortnight)
	consolidated(s)
	s.OK("POST "+firstIn(s.OK("GET /v1/inbox"))+"/accept", J{"sensitive": true})
	notesIn(s).Want("memories.*.sensitive", true)
}

func TestADeletedConversationTakesAllButWhatTheOwnerAccepted(t *testing.T) {
	s := start(t)
	tell(s, "c", "I play the oboe. I work at Quillfeather.")
	accepted := s.OK("POST " + firstIn(idle(s)) + "/accept")
	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	tell(s, "c", "I grew up in Quillfeather.")
	idle(s).Want("proposals.#", 1)
	s.Advance(fortnight)
	consolidated(s)
	s.OK("GET /v1/memories").Want("memories.#", 3)
	tell(s, "c", "I love Quillfeather.")

	s.OK("DELETE /v1/conversations/c").Want("deleted", 3)
	s.OK("GET /v1/memories?lifecycle=all").Want(listed, accepted)
	s.OK("GET /v1/inbox").Want(proposed)
	s.OK("GET /v1/jobs").Want("jobs.*.conversation")
	s.Stop()
	wantGone(t, s, "Quillfeather")
}

// talkAtLength logs turns that are too short for the writer and hold no fact.
func talkAtLength(s *apitest.Server, conversation string, n int) (ids []string) {
	turns := make([]J, n)
	for i := range turns {
		turns[i] = J{"role": "user", "content": fmt.Sprintf("remark %d.", i)}
	}
	ids = s.OK("POST /v1/conversations/"+conversation+"/turns", J{"turns": turns}).All("turns.*.id")
	s.Settle()
	return ids
}

func TestTheObserverCompressesWhatHasLeftALongConversationsHistory(t *testing.T) {
	s, model := startWriter(t, `{"observations": ["15 June: they compared ferries"]}`)
	ids := talkAtLength(s, "c", 39)
	wantCalls(t, model, 0)

	tell(s, "c", "ok")
	s.Settle()
	wantHolds(t, wantCalls(t, model, 1)[0], "[15 Jun 2026]", "remark 19.", "!remark 20.")
	note := notesIn(s).Want("memories.*.tags", "observation").Want("memories.0.evidence.#", 20).Want("memories.0.evidence.0", ids[0])
	wantHolds(t, note.Text(remembered), "compared ferries")
}

func TestTheReflectorProposesInsightsThatStandOnTheirEvidence(t *testing.T) {
	s, model := startWriter(t)
	for i := range 5 {
		willAnswer(model, fmt.Sprintf(`["They took ferry %d"]`, i))
		if i == 4 {
			willAnswer(model, `{"insights": [{"content": "The user travels by ferry", "evidence": ["1", 3]}, {"content": "The user gets seasick", "evidence": [2]}]}`)
		}
		talkAtLength(s, fmt.Sprint("c", i), 40)
	}
	inbox := s.OK("GET /v1/inbox")
	inbox.Want(proposed, "The user travels by ferry", "The user gets seasick")
	insight := s.OK("POST " + firstIn(inbox) + "/accept")
	insight.Want("tags", "insight").Want("evidence.#", 2)
	s.OK("GET /v1/memories/"+insight.Text("evidence.1")).Want("source.conversation", "c2")
	s.OK("POST /v1/maintenance/reflect").Want("state", "done")
	wantCalls(t, model, 6) // nothing is reflected on twice

	s.OK("DELETE /v1/conversations/c1")
	s.OK("GET /v1/inbox").Want(proposed)
	s.OK("GET " + at(insight))
	s.OK("DELETE /v1/memories/" + insight.Text("evidence.0"))
	s.Refused(404, "", "GET "+at(insight))
}

func TestReconcilingComparesWhatWasImported(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	elsewhere := apitest.New(t)
	elsewhere.Remember("I work at Acme", J{"said_at": january})
	s.Remember("I now work at Borel", J{"said_at": may})
	s.Settle()
	s.OK("POST /v1/import", elsewhere.OK("GET /v1/export").Body)
	s.Settle()
	s.OK("GET /v1/memories").Want("memories.#", 2)

	s.OK("POST /v1/maintenance/reconcile").Want("state", "done")
	s.OK("GET /v1/memories").Want(remembered, "I now work at Borel")
	s.OK("POST /v1/maintenance/reembed").Want("result.embedded", 2)
}
