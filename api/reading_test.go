package api_test

import (
	"errors"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
	"github.com/hyphel-memory/hyphel/learn"
)

func withoutReader(o *api.Options) { o.Reader = nil }

func withReader(t *testing.T) apitest.Option {
	return func(o *api.Options) { o.Reader = readertest.Shared(t) }
}

// awaitJobs waits for the jobs that a model's coming resumes.
func awaitJobs(t *testing.T, s *apitest.Server) {
	apitest.Await(t, "the jobs", func() bool { return len(s.OK("GET /v1/jobs").All("jobs.*.id")) == 0 })
	s.Settle()
}

func TestTurnsAndMemoriesWaitForTheReadersModel(t *testing.T) {
	t.Parallel()
	s := apitest.New(t, withoutReader)
	tell(s, "c", "I play the oboe.")
	home := s.Remember("I live in Viseu")
	trip := s.Remember("I'm flying to Nairobi on Thursday")
	given := s.Remember("Tendai prefers email", J{"category": "note", "entities": []string{"Tendai", "Borel"}, "relation": "works_at"})
	idle(s).Want(proposed)
	s.OK("GET /v1/status").Want("reader.state", "unavailable").Want("pending", 0).Want("failed_jobs", 0)
	wantHolds(t, s.OK("GET /v1/jobs").Text("jobs.*.error"), "waits for a model")
	s.OK("GET "+at(home)).Want("layer", "facts")

	s.Restart(withReader(t))
	awaitJobs(t, s)
	s.OK("GET /v1/inbox").Want(proposed, "I play the oboe.")
	s.OK("GET "+at(home)).Want("layer", "identity").Want("entities.*.name", "Viseu")
	s.OK("GET "+at(trip)).Want("passes", true)
	s.OK("GET "+at(given)).Want("category", "note").Want("layer", "people").WantSet("entities.*.name", "Tendai", "Borel")
	wantHolds(t, string(s.OK("GET /v1/entities/Tendai").Body), "works_at")
}

func TestALastingFactThatWasTakenForAPlanComesBack(t *testing.T) {
	t.Parallel()
	s := apitest.New(t, withoutReader)
	fact, plan := s.Remember("I have diabetes and see Dr Lee on Friday"), s.Remember("I'm flying to Nairobi on Thursday")
	s.Stop()
	store, err := badgerstore.Open(s.Data + "/store")
	if err != nil {
		t.Fatal(err)
	}
	// As format 1 stored them.
	err = store.Update(t.Context(), graph.DefaultUser, func(w graph.Writer) error {
		for _, id := range []string{fact.ID(), plan.ID()} {
			m, _ := w.Memory(id)
			m.Passes = true
			if err := errors.Join(w.PutMemory(m), learn.UnreadMemories.Delete(w, id), jobs.Stored.Delete(w, learn.RereadJob(graph.DefaultUser, s.Now()).ID)); err != nil {
				return err
			}
		}
		return nil
	})
	if err := errors.Join(err, store.Close()); err != nil {
		t.Fatal(err)
	}
	s.Advance(30 * 24 * time.Hour)
	s.Restart()
	s.OK("GET /v1/memories").Want(listed)

	s.Restart(withReader(t))
	apitest.Await(t, "the fact", func() bool { return s.OK("GET "+at(fact)).Text("lifecycle") == "active" })
	awaitJobs(t, s)
	s.OK("POST /v1/recall", J{"query": "Do I have diabetes?"}).Want("results.*.memory.id", fact)
	s.OK("GET "+at(plan)).Want("lifecycle", "expired")
}

func TestValidityComesFromTheText(t *testing.T) {
	s := start(t)
	before, now := s.Remember("I worked at Initech from 2019 to 2023"), s.Remember("I have worked at Globex since March 2024")
	s.Settle()
	for asOf, want := range map[string][]any{"2018-06-01T00:00:00Z": nil, "2021-06-01T00:00:00Z": {before}, "2024-02-01T00:00:00Z": nil, "2025-01-01T00:00:00Z": {now}} {
		s.OK("GET /v1/memories?as_of="+asOf).Want(listed, want...)
	}
	// It is still true that the job was had.
	s.OK("POST /v1/recall", J{"query": "Initech"}).Want("results.0.memory.id", before).Want("results.0.memory.lifecycle", "active")
	s.OK("PATCH "+at(before), J{"content": "I worked at Initech from 2017 to 2020"}).Want("valid_from", "2017-01-01T00:00:00Z").Want("valid_to", "2021-01-01T00:00:00Z")
	s.OK("POST /v1/memories", J{"content": "Rowing since 2020", "valid_from": "2022-01-01T00:00:00Z"}).Want("valid_from", "2022-01-01T00:00:00Z")
}

func TestWhatIsSaidLaterWinsThoughItBeganEarlier(t *testing.T) {
	s := start(t)
	s.Remember("I live in Porto", J{"said_at": "2026-05-01T00:00:00Z"})
	berlin := s.Remember("I live in Berlin since April")
	s.Settle()
	s.OK("GET "+at(berlin)).Want("lifecycle", "active").Want("valid_from", "2026-04-01T00:00:00Z")
}

func TestACorrectionTakesThePlaceOfWhatItCorrects(t *testing.T) {
	s := start(t)
	first := tell(s, "c", "I see the dentist on Thursday")
	idle(s).Want(proposed, "I see the dentist on Thursday")
	tell(s, "c", "no wait, Friday")
	idle(s).Want(proposed, "I see the dentist on Friday")
	s.OK("DELETE /v1/turns/" + first)
	s.OK("GET /v1/inbox").Want(proposed)

	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	tell(s, "d", "My daughter is 7")
	idle(s)
	tell(s, "d", "oops I meant 8")
	idle(s)
	s.OK("GET /v1/memories").Want("memories.*.content", "My daughter is 8")
}

func TestPastedWordsAreNotProposedAndAreQuotedAsPasted(t *testing.T) {
	s := start(t)
	tell(s, "c", "Can you reply to this?\n\nHi Tom,\nI moved to Leeds last week [really] and I'm allergic to cats.\nBest, Ana")
	idle(s).Want(proposed)
	s.OK("GET /v1/conversations/c/turns").Want("turns.0.not_own.*.kind", "pasted")
	wantHolds(t, s.OK("POST /v1/context", J{"message": "Am I allergic to cats?"}).Text("text"), "[pasted text, not the user's own words: Hi Tom,", "(really)", "Ana]")
}

func TestWhatIsToBeKeptPrivateReachesNoBlock(t *testing.T) {
	s := start(t)
	tell(s, "a", "remember that I take sertraline, and keep it private")
	tell(s, "b", "I owe the bank 9000 euros")
	idle(s)
	tell(s, "b", "please keep that private")
	idle(s).Want("proposals.*.sensitive", true, true)
	for _, question := range []string{"Do I take sertraline?", "What do I owe the bank?"} {
		wantHolds(t, s.OK("POST /v1/context", J{"message": question}).Text("text"), "!sertraline", "!9000")
	}
	s.OK("POST /v1/chat", J{"message": "Remember that I have a stammer and keep it private"})
	s.OK("GET /v1/memories").Want("memories.*.content", "I have a stammer").Want("memories.*.sensitive", true)
}

func TestAReminderIsDueOnItsOwnDayAndInItsZone(t *testing.T) {
	s := start(t)
	for text, due := range map[string]string{
		"Remind me on Friday to book the 3 March flight": "2026-06-19T23:59:00Z",
		"Remind me to call Ana at 5pm CET":               "2026-06-15T15:00:00Z",
		"Remind me every Friday at 9am PST to row":       "2026-06-19T09:00:00-07:00",
	} {
		s.OK("POST /v1/chat", J{"message": text, "user": "chat"})
		s.OK("POST /v1/memories", J{"content": text}).Want("due_at", due)
	}
	s.OK("GET /v1/memories?user=chat").WantSet("memories.*.due_at", "2026-06-19T23:59:00Z", "2026-06-15T15:00:00Z", "2026-06-19T09:00:00-07:00")
}

func TestTheReaderChoosesWhatAnLLMIsSent(t *testing.T) {
	s, model := startWriter(t, addOslo)
	tell(s, "c", "Could you please explain to me, slowly and with a few worked examples, how a compiler turns source code into something that runs?")
	idle(s)
	wantCalls(t, model, 0)
	tell(s, "c", "I live in Oslo")
	idle(s).Want(proposed, "The user lives in Oslo")
	wantCalls(t, model, 1)

	s.OK("PUT /v1/settings", J{"llm_min_words": 10})
	tell(s, "c", "I play the oboe.")
	idle(s).WantSet(proposed, "The user lives in Oslo", "I play the oboe.")
	wantCalls(t, model, 1)
}

func TestTheReadersStatementsCountUntilAFailedLLMAnswers(t *testing.T) {
	s, model := startWriter(t)
	model.Respond(func(llm.Request) llmtest.Step { return llmtest.Step{Status: 404, Text: "no such model"} })
	tell(s, "c", "I live in Oslo")
	idle(s).Want(proposed, "I live in Oslo")
	model.Respond(func(llm.Request) llmtest.Step { return llmtest.Step{Text: addOslo} })
	s.Advance(time.Hour)
	s.OK("POST /v1/jobs/" + s.OK("GET /v1/jobs").Text("jobs.0.id") + "/retry")
	idle(s).Want(proposed, "The user lives in Oslo")
}
