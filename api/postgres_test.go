package api_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/pgstore/pgtest"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

func storingIn(url string) apitest.Option { return func(o *api.Options) { o.Store = url } }

func TestOnPostgreSQL(t *testing.T) {
	t.Parallel()
	db := pgtest.New(t)
	pair := func(t *testing.T, options ...apitest.Option) (a, b *apitest.Server) {
		options = append(options, storingIn(db.URL(t)))
		return apitest.New(t, options...), apitest.New(t, options...)
	}

	t.Run("nothing crosses between users", func(t *testing.T) { wantNothingCrosses(t, apitest.New(t, storingIn(db.URL(t)))) })

	t.Run("a split is undone exactly", func(t *testing.T) { wantSplitIsUndone(t, apitest.New(t, storingIn(db.URL(t)))) })

	t.Run("forgetting is whole", func(t *testing.T) { wantForgettingIsWhole(t, apitest.New(t, storingIn(db.URL(t)))) })

	t.Run("a write through one server is seen through the other", func(t *testing.T) {
		a, b := pair(t, apitest.FakeModel(t, "fake-64"))
		events := b.Follow("")
		for i := range 10 {
			m := a.Remember(fmt.Sprint("locker ", i, " is taken"), J{"layer": "conversations"})
			b.Recall(fmt.Sprint("locker ", i)).Want("results.0.memory.id", m)
			events.Next("memory.created").Want("id", m)
			a, b = b, a
		}
		a.Remember("I work at Acme")
		a.Advance(time.Hour)
		job := a.Remember("I now work at Borel")
		b.Recall("work").Want(recalled, job)

		made := a.OK("POST /v1/tokens", J{"role": "reader"})
		a.OK("PUT /v1/settings", J{"context_chars": 900})
		owners := b.Token
		b.Token = made.Text("token")
		b.OK("GET /v1/settings").Want("context_chars", 900)
		revoked := b.Follow("")
		a.OK("DELETE /v1/tokens/" + made.ID())
		b.Refused(401, "", "GET /v1/settings")
		revoked.WantEnd()

		b.Token = owners
		a.OK("DELETE /v1/users/me")
		fresh := a.Remember("Ferns like shade")
		b.OK("GET /v1/memories?lifecycle=all").Want("memories.*.id", fresh)
	})

	t.Run("a job runs once, and is taken over", func(t *testing.T) {
		model := llmtest.New(t)
		model.Script(llmtest.Step{Hang: true})
		model.Respond(func(llm.Request) llmtest.Step {
			return llmtest.Step{Text: `{"memories":[{"action":"add","title":"Bees","content":"The user keeps bees"}]}`}
		})
		a, b := pair(t, func(o *api.Options) { o.LLM = api.Endpoint{URL: model.URL, Model: "small"} })
		a.OK("PUT /v1/settings", J{"llm_min_words": 0, "extract_idle_seconds": 0, "extract_every_seconds": 0})
		a.OK("POST /v1/conversations/c/turns", J{"turns": []J{{"role": "user", "content": "I keep bees."}}})
		apitest.Await(t, "the first call", func() bool { return len(model.Requests()) == 1 })
		holder, other := a, b
		if b.OK("GET /v1/jobs").Text("jobs.0.state") == "running" {
			holder, other = b, a
		}
		// This makes the other look at the user's jobs, and run the one that is free.
		other.OK("POST /v1/maintenance/fade", J{"wait": false})
		apitest.Await(t, "the other job", func() bool { return other.OK("GET /v1/jobs").Text("total") == "1" })
		wantCalls(t, model, 1)
		holder.Stop()
		other.Settle()
		other.OK("GET /v1/inbox").Want("proposals.*.content", "The user keeps bees")
		wantCalls(t, model, 2)
	})

	t.Run("a store moves there and back", func(t *testing.T) {
		s, url, home := apitest.New(t, apitest.FakeModel(t, "fake-64")), db.URL(t), t.TempDir()
		ids := fillUser(s, "ana", "Quillfeather")
		s.OK("PATCH /v1/memories/"+ids["memories"]+"?user=ana", J{"pinned": true})
		s.OK("PUT /v1/settings", J{"context_chars": 900})
		token := s.As("owner").Token
		s.Settle()
		answers := func(s *apitest.Server) (all string) {
			s.Token = token
			for _, route := range []string{"export", "inbox", "jobs", "tools", "settings", "audit"} {
				all += string(s.OK("GET /v1/" + route + "?user=ana").Body)
			}
			return all
		}
		before := answers(s)
		s.Stop()
		if err := errors.Join(api.Migrate(t.Context(), s.Data, url, s.Data, func(string) {}), api.Migrate(t.Context(), url, home, "", func(string) {})); err != nil {
			t.Fatal(err)
		}
		if err := api.Migrate(t.Context(), s.Data, url, s.Data, func(string) {}); !errors.Is(err, graph.ErrConflict) {
			t.Errorf("into a store that has users: %v", err)
		}
		for _, place := range []apitest.Option{storingIn(url), func(o *api.Options) { o.Data = home }} {
			moved := apitest.New(t, place)
			if answers(moved) != before {
				t.Error("the answers differ")
			}
			moved.Recall("blue", J{"user": "ana"}).Want("results.0.memory.content", "The Quillfeather is blue")
		}
	})
}
