package api_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

const (
	// moved has the 20 words that call for the LLM.
	moved    = "So after all that back and forth with the agency we finally left Porto, and I live in Oslo now"
	addOslo  = `{"operations": [{"action": "add", "content": "The user lives in Oslo", "title": "User lives in Oslo"}]}`
	noChange = `{"operations": []}`
)

// startWriter starts a server whose LLM gives these answers, in order.
func startWriter(t *testing.T, answers ...string) (*apitest.Server, *llmtest.Server) {
	t.Helper()
	model := llmtest.New(t)
	willAnswer(model, answers...)
	return start(t, func(o *api.Options) { o.LLM = api.Endpoint{URL: model.URL, Model: "small"} }), model
}

func willAnswer(model *llmtest.Server, answers ...string) {
	for _, text := range answers {
		model.Script(llmtest.Step{Text: text})
	}
}

// wantCalls checks how often a model was asked, and returns the text of each request.
func wantCalls(t *testing.T, model *llmtest.Server, n int) (texts []string) {
	t.Helper()
	for _, request := range model.Requests() {
		texts = append(texts, fmt.Sprint(request.Messages))
	}
	if len(texts) != n {
		t.Fatalf("the LLM was called %d times, want %d: %q", len(texts), n, texts)
	}
	return texts
}

// wantHolds checks that a text holds each of some parts, and none that starts with "!".
func wantHolds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			t.Errorf("holds %q = %v, in %.2000q", part, absent, text)
		}
	}
}

func TestTheSelectorSeesTitlesAndTheWriterTheChosenBodies(t *testing.T) {
	s, model := startWriter(t)
	s.Remember("I rent a flat by the river", J{"title": "Home town"})
	s.Remember("The tiles come from a bucket", J{"title": "Atlas storage", "project": "atlas"})
	s.Remember("The ledger is append-only", J{"title": "Borel ledger", "project": "borel"})
	s.Remember("I take lithium", J{"title": "Medication", "sensitive": true})
	s.Remember("I hate olives", J{"title": "Food of Ana", "user": "ana"})
	s.OK("PUT /v1/settings", J{"writer_prompt": "Keep only places."})
	model.Respond(func(r llm.Request) llmtest.Step {
		if before, _, found := strings.Cut(r.Messages[1].Content, ". Home town"); found {
			return llmtest.Step{Text: `{"ids": [` + before[len(before)-1:] + `, 99]}`}
		}
		return llmtest.Step{Text: addOslo}
	})
	tell(s, "c", moved, J{"project": "atlas"})
	inbox := idle(s).Want(proposed, "The user lives in Oslo").Want("proposals.0.turn.content", moved)

	asked := wantCalls(t, model, 2)
	wantHolds(t, asked[0], moved, "Home town", "Atlas storage", "!river", "!bucket", "!Borel", "!Medication", "!Ana")
	wantHolds(t, asked[1], moved, "river", "Keep only places.", "!bucket", "!lithium")
	wantHolds(t, string(model.Requests()[1].Schema), `"operations"`, `"remove"`)
	s.OK("POST /v1/inbox/"+inbox.Text("proposals.0.id")+"/accept").Want("title", "User lives in Oslo").Want("slug", "user-lives-in-oslo")
}

func TestTheWriterAddsUpdatesRemovesOrDoesNothing(t *testing.T) {
	for name, c := range map[string]struct{ operation, lifecycle, active string }{
		"add":     {`"action": "add", "content": "The user left the agency"`, "active", "2"},
		"update":  {`"action": "update", "id": 1, "content": "Home is Oslo now"`, "superseded", "1"},
		"remove":  {`"action": "remove", "id": 1, "content": ""`, "archived", "0"},
		"nothing": {`"action": "nothing", "content": "Oslo"`, "active", "1"},
	} {
		for _, policy := range []string{"ask", "auto"} {
			t.Run(name+" "+policy, func(t *testing.T) {
				s, _ := startWriter(t, `{"ids": [1]}`, `{"operations": [{`+c.operation+`}]}`)
				s.OK("PUT /v1/settings", J{"store_policy": policy})
				old := s.Remember("Porto, by the river", J{"said_at": january, "source": J{"kind": "agent"}})
				tell(s, "c", moved)
				idle(s)
				if policy == "ask" {
					s.OK("GET /v1/memories").Want(listed, old)
					s.OK("POST /v1/inbox/accept", J{"all": true})
				}
				s.OK("GET "+at(old)).Want("lifecycle", c.lifecycle)
				s.OK("GET /v1/memories").Want("memories.#", c.active)
				s.OK("GET /v1/jobs").Want("jobs")
			})
		}
	}
}

func TestTheWriterCannotRetireTheOwnersWordByItself(t *testing.T) {
	s, _ := startWriter(t, `{"ids": [1]}`, `[{"action": "update", "id": 1, "content": "Home is Oslo now"}, {"action": "remove", "id": 1}]`)
	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	old := s.Remember("I live in Porto", J{"said_at": january})
	tell(s, "c", moved)
	idle(s).Want("proposals.*.action", "remove").Want("proposals.0.target_content", "I live in Porto")
	s.OK("GET "+at(old)).Want("lifecycle", "active").Want("links.*.type", "contradicts")

	s.OK("DELETE " + at(old))
	s.OK("GET /v1/inbox").Want(proposed)
}

func TestWhatReplacesAGlobalMemoryIsGlobal(t *testing.T) {
	s, _ := startWriter(t, `{"ids": [1]}`, `[{"action": "update", "id": 1, "content": "I live in Oslo"}]`)
	s.Remember("I live in Porto", J{"said_at": january})
	tell(s, "c", moved, J{"project": "atlas"})
	s.OK("POST " + firstIn(idle(s)) + "/accept")
	s.OK("GET /v1/memories?project=borel").Want(remembered, "I live in Oslo")
}

func TestWhatTheUserDidNotSayIsDropped(t *testing.T) {
	s, _ := startWriter(t, `["The user owns three alpacas", "The user should visit Bergen fjords", "The agency key is [redacted api key]", "The user lives in Oslo"]`)
	s.OK("POST /v1/conversations/c/turns", J{"turns": []J{
		{"role": "assistant", "content": "You should visit the Bergen fjords"},
		{"role": "user", "content": moved + ". The agency key is [redacted api key]"},
	}})
	idle(s).Want(proposed, "The user lives in Oslo")
}

func TestEachAgentAndUserGetsOneExtractionInThirtySeconds(t *testing.T) {
	s, model := startWriter(t, noChange, noChange, noChange, noChange)
	tell(s, "a", moved)
	tell(s, "b", moved)
	tell(s, "c", moved, J{"agent": "coder"})
	tell(s, "d", moved, J{"user": "ana"})
	idle(s)
	s.Advance(29 * time.Second)
	s.Settle()
	wantCalls(t, model, 3)
	s.OK("GET /v1/jobs").Want("jobs.*.attempts", 0).Want("jobs.*.due_at", "2026-06-15T12:01:00Z")

	s.Advance(time.Second)
	s.Settle()
	wantCalls(t, model, 4)
	s.OK("GET /v1/jobs").Want("jobs")
}

func TestALargeCatalogueIsNarrowed(t *testing.T) {
	s, model := startWriter(t, `{"ids": []}`, noChange)
	home := s.Remember("I live in Porto")
	for i := range 120 {
		s.Remember(fmt.Sprintf("Crate%d holds widget%d", i, i))
	}
	s.Settle()
	tell(s, "c", moved+".\n```\n"+strings.Repeat("Anyway, it rains.\n", 5000))
	idle(s)

	selector := wantCalls(t, model, 2)[0]
	wantHolds(t, selector, "I live in Porto", "!Crate")
	if len(selector) > 8<<10 {
		t.Errorf("the selector got %d bytes", len(selector))
	}
	s.OK("GET "+at(home)).Want("recall.count", 0)
}

func TestASmallModelsJSONIsRepaired(t *testing.T) {
	const operation = `{"action": "add", "content": "The user lives in Oslo"}`
	for name, answers := range map[string][]string{
		"think tags":       {"<think>Maybe {this} or [that]</think>\n" + addOslo},
		"a code fence":     {"Here you go:\n```json\n" + addOslo + "\n```\nAnything else?"},
		"a bare array":     {"[" + operation + "]"},
		"a bare object":    {operation},
		"renamed keys":     {`{"memory": [{"Event": "CREATE", "text": "The user lives in Oslo", "id": "new"}]}`},
		"a trailing comma": {`{"operations": [` + operation + `,]}`},
		"at a second try":  {addOslo[:40], addOslo},
	} {
		t.Run(name, func(t *testing.T) {
			s, model := startWriter(t, answers...)
			tell(s, "c", moved)
			idle(s).Want(proposed, "The user lives in Oslo")
			s.OK("GET /v1/jobs").Want("jobs")
			wantCalls(t, model, len(answers))
		})
	}
}

func TestAnAnswerPastRepairFailsVisiblyAndIsNotUsed(t *testing.T) {
	const good = `{"action": "add", "content": "The user left the agency"}, `
	for name, c := range map[string]struct{ answer, fault string }{
		"the schema itself": {`{"type": "object", "properties": {"operations": {"type": "array"}}}`, "schema"},
		"cut off":           {`{"operations": [` + good + `{"action": "remove", "id": 1, "cont`, "cut off"},
		"an invented id":    {`[` + good + `{"action": "update", "id": 7, "content": "Oslo"}]`, "id"},
		"an invented name":  {`[{"action": "remove", "id": "oslo-home"}]`, "id"},
		"an unknown action": {`[{"action": "Oslo", "content": "Oslo"}]`, "action"},
		"prose":             {"The user lives in Oslo.", "no JSON"},
		"endless thought":   {"<think>" + addOslo, "no JSON"},
	} {
		t.Run(name, func(t *testing.T) {
			s, model := startWriter(t, `{"ids": [1]}`, c.answer, c.answer)
			old := s.Remember("I live in Porto", J{"source": J{"kind": "agent"}})
			turn := tell(s, "c", moved)
			wantHolds(t, idle(s).Text(proposed), "I live in Oslo", "!The user") // the reader's statement

			failed := s.OK("GET /v1/jobs").Want("jobs.*.state", "failed").Want("jobs.0.turns", turn)
			wantHolds(t, failed.Text("jobs.0.error"), c.fault, "!Oslo", "!oslo")
			wantHolds(t, wantCalls(t, model, 3)[2], "could not be used")
			s.OK("GET /v1/status").Want("failed_jobs", 1).Want("turns", 1)
			s.OK("GET /v1/memories?lifecycle=all").Want(listed, old).Want("memories.0.version", 1)
		})
	}
}
