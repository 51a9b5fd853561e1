package api_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

func firstJob(s *apitest.Server) string { return "/v1/jobs/" + s.OK("GET /v1/jobs").Text("jobs.0.id") }

func TestJobsAreListedSoonestFirstForTheirUserOnly(t *testing.T) {
	s := start(t)
	tell(s, "a", "I play the oboe.")
	s.Advance(time.Second)
	tell(s, "b", "I have two kids.")

	cursor := s.OK("GET /v1/jobs?limit=1").Want("jobs.*.conversation", "a").Want("jobs.0.job", "extract").Text("next_cursor")
	s.OK("GET /v1/jobs?cursor="+cursor).Want("jobs.*.conversation", "b")
	s.OK("GET /v1/jobs?state=failed").Want("jobs")
	s.OK("GET /v1/jobs?user=ana").Want("jobs")
	s.Refused(404, "no job", "DELETE "+firstJob(s)+"?user=ana")
	s.Refused(404, "no job", "POST "+firstJob(s)+"/retry", J{"user": "ana"})
}

func TestADeletedJobLeavesItsTurnsUnread(t *testing.T) {
	s := start(t)
	tell(s, "c", "I play the oboe.")
	s.OK("DELETE " + firstJob(s))
	idle(s).Want(proposed)
	s.OK("GET /v1/status").Want("turns", 1)
}

func TestAFailingJobBacksOffAndThenWaitsForARetry(t *testing.T) {
	s, model := startWriter(t)
	model.Respond(func(llm.Request) llmtest.Step { return llmtest.Step{Status: http.StatusNotFound, Text: moved} })
	tell(s, "c", moved)
	idle(s)
	for i, pause := range []time.Duration{30 * time.Second, 2 * time.Minute, 8 * time.Minute} {
		s.OK("GET /v1/jobs?state=pending").Want("jobs.0.attempts", i+1).Want("jobs.0.due_at", s.Now().Add(pause).Format(time.RFC3339))
		wantCalls(t, model, i+1)
		s.Advance(pause)
		s.Settle()
	}
	wantHolds(t, s.OK("GET /v1/jobs?state=failed").Text("jobs.0.error"), "404", "!Oslo")
	s.Advance(24 * time.Hour)
	s.Restart()
	s.Settle()
	wantCalls(t, model, 4)

	willAnswer(model, addOslo)
	s.OK("POST "+firstJob(s)+"/retry").Want("state", "pending").Want("attempts", 0).Want("error")
	s.Settle()
	s.OK("GET /v1/inbox").Want(proposed, "The user lives in Oslo")
	s.OK("GET /v1/status").Want("failed_jobs", 0)
}

func TestAJobsErrorQuotesNoTurn(t *testing.T) {
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(J{"error": J{"message": "cannot read " + moved}})
	}))
	t.Cleanup(model.Close)
	s := start(t, func(o *api.Options) { o.LLM = api.Endpoint{URL: model.URL, Model: "small"} })
	tell(s, "c", moved)
	idle(s)
	wantHolds(t, s.OK("GET /v1/jobs").Text("jobs.0.error"), "an error", "!Oslo")
}

func TestTheDailyCapHoldsJobsUntilTheOwnersMidnight(t *testing.T) {
	s, model := startWriter(t, noChange, addOslo)
	s.OK("PUT /v1/settings", J{"llm_calls_per_day": 1, "timezone": "Asia/Tokyo"})
	tell(s, "a", moved)
	idle(s)
	s.Restart()
	tell(s, "b", moved, J{"timezone": "Pacific/Kiritimati"}) // where it is tomorrow
	wantHolds(t, idle(s).Text(proposed), "I live in Oslo")   // the reader's statement, meanwhile

	wantCalls(t, model, 1)
	held := s.OK("GET /v1/jobs").Want("jobs.*.due_at", "2026-06-15T15:00:00Z").Want("jobs.0.attempts", 0)
	wantHolds(t, held.Text("jobs.0.error"), "llm_calls_per_day")

	s.SetClock("2026-06-15T15:00:00Z")
	s.Settle()
	s.OK("GET /v1/inbox").Want(proposed, "The user lives in Oslo")
}

func TestAWaitingJobAndItsProposalSurviveRestarts(t *testing.T) {
	s := start(t)
	tell(s, "c", "I play the oboe.")
	s.Restart()
	idle(s)
	s.Restart()
	s.OK("GET /v1/inbox").Want(proposed, "I play the oboe.")
}

func TestAJobThatAStopCutShortRunsAgain(t *testing.T) {
	s, model := startWriter(t)
	model.Script(llmtest.Step{Hang: true}, llmtest.Step{Text: addOslo})
	tell(s, "c", moved)
	s.Advance(30 * time.Second)
	apitest.Await(t, "the call", func() bool { return len(model.Requests()) == 1 })
	s.OK("GET /v1/jobs").Want("jobs.*.state", "running")

	s.Restart()
	s.OK("GET /v1/jobs").Want("jobs.*.attempts", 0)
	idle(s).Want(proposed, "The user lives in Oslo")
}

func TestAConversationDeletedDuringItsExtractionLeavesNothing(t *testing.T) {
	s, model := startWriter(t)
	model.Respond(func(llm.Request) llmtest.Step {
		s.Call("DELETE /v1/conversations/c")
		return llmtest.Step{Text: addOslo}
	})
	tell(s, "c", moved)
	s.OK("POST /v1/maintenance/extract").Want("result.dropped", 1)
	s.OK("GET /v1/jobs").Want("jobs")
	s.Stop()
	wantGone(t, s, "Oslo")
}

func TestExtractingOnRequestReadsEveryWaitingTurn(t *testing.T) {
	s := start(t)
	var turns []J
	for content := range strings.SplitSeq(strings.Repeat("ok|", 300)+"I play the oboe.", "|") {
		turns = append(turns, J{"role": "user", "content": content})
	}
	s.OK("POST /v1/conversations/c/turns", J{"turns": turns})
	s.OK("POST /v1/maintenance/extract").Want("state", "done").Want("result.proposed", 1)
}

func TestMaintenanceThatCannotRunSaysWhy(t *testing.T) {
	s := start(t)
	s.Refused(409, "--llm-url", "POST /v1/maintenance/reflect")
	s.Refused(400, "consolidate", "POST /v1/maintenance/observe")
	s.Refused(400, "job", "POST /v1/maintenance/polish")
}
