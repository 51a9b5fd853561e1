package api_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
)

const yearsAhead = "2036-06-15T12:00:00Z"

func TestADamagedModelIsNotUsedAndKeywordsGoOn(t *testing.T) {
	sound := map[string]string{hub.DefaultEmbedder: modeltest.Dir(t), hub.DefaultReranker: modeltest.RerankerDir(t)}
	for name, damage := range map[string]func(weights *os.File) error{
		"half downloaded": func(weights *os.File) error { return weights.Truncate(45 << 20) },
		"a hole in its weights": func(weights *os.File) error {
			_, err := weights.WriteAt(make([]byte, 4096), 60<<20)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
				t.Setenv(variable, t.TempDir())
			}
			cache, err := os.UserCacheDir()
			for model, from := range sound {
				dir := filepath.Join(cache, "hyphel", "models", strings.ReplaceAll(model, "/", "--"))
				copyErr := os.CopyFS(dir, os.DirFS(from))
				weights, openErr := os.OpenFile(filepath.Join(dir, "model.safetensors"), os.O_WRONLY, 0)
				err = errors.Join(err, copyErr, openErr, damage(weights), weights.Close())
			}
			if err != nil {
				t.Fatal(err)
			}
			s := apitest.New(t, func(o *api.Options) { o.Models = "" })
			m := s.Remember("The ferry runs at dawn")
			apitest.Await(t, "the reranker", func() bool { return s.OK("GET /v1/status").Text("reranker.state") != "loading" })
			status := s.OK("GET /v1/status").Want("embedder.state", "unavailable").Want("reranker.state", "unavailable")
			wantHolds(t, status.Text("embedder.error"), "no intact copy")
			wantHolds(t, status.Text("reranker.error"), "no intact copy")
			found := s.Recall("ferry", J{"mode": "deep"})
			found.Want(recalled, m)
			wantNotice(t, found, "keywords")
		})
	}
}

func TestWhatAWrongClockExpiredComesBack(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"store_policy": "auto", "prune_after_days": 90})
	plan := s.Remember("The dentist is on Friday")
	brief := s.Remember("The gate code changes soon", J{"expires_at": "2026-07-01T00:00:00Z"})
	twoFacts(s)
	upkeepAt := func(when string) {
		s.Stop()
		s.SetClock(when)
		s.Restart()
		apitest.Await(t, "the daily upkeep", func() bool { return notesIn(s).Text(listed) != "" })
		s.Settle()
	}

	upkeepAt(yearsAhead)
	s.OK("GET /v1/memories?lifecycle=expired").WantSet(listed, plan, brief)
	s.OK("POST /v1/maintenance/fade")

	upkeepAt("2026-06-16T12:00:00Z")
	s.OK("GET /v1/memories?lifecycle=expired").Want(listed)
	s.Recall("dentist").Want(recalled, plan)
	s.OK("GET /v1/status").Want("turns", 2)

	// A clock that holds is believed in the end.
	upkeepAt(yearsAhead)
	apitest.Await(t, "the pruning", func() bool {
		upkeepAt(s.Now().AddDate(0, 0, 8).Format(time.RFC3339))
		return s.OK("GET /v1/status").Text("turns") == "0"
	})
}

func TestWhatWasWrittenUnderAWrongClockIsNotStuckInTheFuture(t *testing.T) {
	s := start(t)
	edited := s.Remember("The soup needs salt")
	s.SetClock(yearsAhead)
	s.OK("PATCH "+at(edited), J{"content": "The soup needs pepper"})
	ferry := s.Remember("The ferry runs at dawn")
	porto := s.Remember("I live in Porto")
	tell(s, "c", "I play the oboe.")
	s.Settle()

	s.SetClock("2026-06-16T12:00:00Z")
	idle(s).Want(proposed, "I play the oboe.")
	s.Recall("ferry").Want(recalled, ferry)
	s.Recall("pepper").Want(recalled, edited)
	s.OK("PATCH "+at(edited), J{"content": "The soup needs thyme"})
	s.Recall("thyme").Want(recalled, edited)
	oslo := s.Remember("I live in Oslo")
	s.Settle()
	conflict := s.OK("GET /v1/conflicts").WantSet("conflicts.0.memories.*.id", porto, oslo).Text("conflicts.0.id")
	s.OK("POST /v1/conflicts/"+conflict+"/resolve", J{"keep": oslo.ID()})
	s.Recall("Where do I live?").Want(recalled, oslo)
	s.OK("GET "+at(porto)).Want("lifecycle", "superseded")
}

func TestAnLLMThatHangsInAJobHoldsUpNothingAndLosesNoTurn(t *testing.T) {
	s, model := startWriter(t)
	model.Respond(func(llm.Request) llmtest.Step { return llmtest.Step{Hang: true} })
	tell(s, "c", moved)
	s.Advance(30 * time.Second)
	apitest.Await(t, "the LLM's call", func() bool { return len(model.Requests()) > 0 })
	m := s.Remember("The ferry runs at dawn")
	s.Recall("ferry").Want(recalled, m)
	s.OK("GET /v1/jobs").Want("jobs.0.state", "running")

	s.Restart(func(o *api.Options) { o.LLMTimeout = 50 * time.Millisecond })
	idle(s)
	s.OK("GET /v1/jobs").Want("jobs.0.state", "pending").Want("jobs.0.attempts", 1)

	s.Restart(func(o *api.Options) { o.LLMTimeout = 0 })
	model.Respond(func(r llm.Request) llmtest.Step {
		if strings.Contains(string(r.Schema), "operations") {
			return llmtest.Step{Text: addOslo}
		}
		return llmtest.Step{Text: "[]"}
	})
	idle(s).Want(proposed, "The user lives in Oslo")
}

func TestASecondServerOnADirectoryIsRefusedAndHarmsNothing(t *testing.T) {
	s := start(t)
	before := s.Remember("The ferry runs at dawn")
	second, err := api.Open(api.Options{Data: s.Data, Models: t.TempDir(), Offline: true})
	if err == nil {
		t.Fatal("a second server opened the directory", second.Close())
	}
	wantHolds(t, err.Error(), "another")
	after := s.Remember("Ferns like shade")
	s.Restart()
	s.OK("GET /v1/memories").WantSet(listed, before, after)
}
