package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
)

var asCoder = J{"agent": "coder"}

// giveProfile makes a profile, and has the agent coder pick it.
func giveProfile(s *apitest.Server, profile J) {
	s.OK("PUT /v1/settings", J{"profiles": J{"terse": profile}, "agents": J{"coder": J{"profile": "terse"}}})
}

func TestAProfileChangesOnlyWhatItNamesAndOnlyForItsAgents(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"writer_model": "large", "context_chars": 900})
	giveProfile(s, J{"context_chars": 300, "store_policy": "auto"})
	s.Restart()
	s.OK("GET /v1/settings?agent=coder").Want("context_chars", 300).Want("store_policy", "auto").Want("writer_model", "large")
	s.OK("GET /v1/settings?agent=poet").Want("context_chars", 900).Want("store_policy", "ask")
}

func TestAProfileSetsTheTemplateAndTheBudgetOfAContext(t *testing.T) {
	s := start(t)
	for _, place := range []string{"Leith", "Bergen", "Dover", "Cadiz", "Split", "Tartu", "Genoa", "Brest"} {
		s.Remember("Remember that there is a ferry from the old harbour of "+place, J{"pinned": true})
	}
	giveProfile(s, J{"read_template": "NOTES\n{{memories}}\nEND", "context_chars": 300})

	own := s.OK("POST /v1/context", asCoder).Text("text")
	if wantHolds(t, own, "NOTES", "ferry", "END"); len(own) > 300 {
		t.Errorf("the block has %d characters", len(own))
	}
	if usual := s.OK("POST /v1/context").Text("text"); len(usual) <= 300 || strings.Contains(usual, "NOTES") {
		t.Errorf("the block for no agent is:\n%s", usual)
	}
	if asked := s.OK("POST /v1/context", J{"agent": "coder", "max_chars": 2000}).Text("text"); strings.Count(asked, "ferry") != 8 {
		t.Errorf("the block with its own max_chars is:\n%s", asked)
	}
}

func TestAProfileSetsWhatBecomesOfAnInference(t *testing.T) {
	for policy, want := range map[string]struct{ proposals, memories int }{"ask": {1, 0}, "auto": {0, 1}, "off": {0, 0}} {
		t.Run(policy, func(t *testing.T) {
			s := start(t)
			s.OK("PUT /v1/settings", J{"store_policy": map[string]string{"ask": "off", "auto": "ask", "off": "auto"}[policy]})
			giveProfile(s, J{"store_policy": policy})
			tell(s, "c", "I live in Ghent", asCoder)
			idle(s).Want("proposals.#", want.proposals)
			s.OK("GET /v1/memories").Want("memories.#", want.memories)
		})
	}
}

func TestAProfileSetsTheModelsAndThePromptOfAnExtraction(t *testing.T) {
	var asked sync.Map // the guidance that each model got
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Messages []struct{ Content string }
		}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
			return
		}
		asked.Store(request.Model, request.Messages[0].Content)
		_ = json.NewEncoder(w).Encode(J{"choices": []J{{"message": J{"role": "assistant", "content": "{}"}, "finish_reason": "stop"}}})
	}))
	t.Cleanup(endpoint.Close)
	s := start(t, func(o *api.Options) { o.LLM = api.Endpoint{URL: endpoint.URL, Model: "chat"} })
	s.Remember("The ferry runs at dawn") // a title for the selector to see
	const prompt = "Keep only where people live."
	giveProfile(s, J{"writer_model": "large", "selector_model": "small", "writer_prompt": prompt})
	guidance := func(model string) string {
		text, _ := asked.Load(model)
		return fmt.Sprint(text)
	}

	tell(s, "first", moved, asCoder)
	idle(s)
	wantHolds(t, guidance("large"), prompt, "operations")
	wantHolds(t, guidance("small"), "!"+prompt, "ids")
	wantHolds(t, guidance("chat"), "<nil>")

	tell(s, "second", moved)
	idle(s)
	wantHolds(t, guidance("chat"), "!"+prompt, "operations")
}

func TestAnAgentsOwnSwitchOverridesItsProfileAndTheGlobalOne(t *testing.T) {
	for name, c := range map[string]struct {
		global         bool
		profile, agent any
		on             bool
	}{
		"the agent follows the global switch": {false, nil, nil, false},
		"the agent is on, and all others off": {false, nil, true, true},
		"the agent is off, and all others on": {true, nil, false, false},
		"its profile is off":                  {true, false, nil, false},
		"it is on, and its profile off":       {true, false, true, true},
		"a profile cannot undo a global off":  {false, true, nil, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.Remember("The ferry runs at dawn", J{"pinned": true})
			profile, agent := J{}, J{"profile": "p"}
			if c.profile != nil {
				profile["enabled"] = c.profile
			}
			if c.agent != nil {
				agent["memory_enabled"] = c.agent
			}
			s.OK("PUT /v1/settings", J{"memory_enabled": c.global, "store_policy": "auto", "profiles": J{"p": profile}, "agents": J{"coder": agent}})

			for who, on := range map[string]bool{"coder": c.on, "poet": c.global} {
				as := J{"agent": who, "project": who}
				turn := tell(s, who, "I live in Ghent", as)
				idle(s)
				for what, works := range map[string]bool{
					"a turn is logged":   turn != "",
					"a turn is learned":  strings.Contains(s.OK("GET /v1/memories?project="+who).Text(remembered), "Ghent"),
					"a memory is stored": s.Call("POST /v1/memories", J{"content": "The lichen is slow", "agent": who, "project": who}).Status == 201,
					"recall answers":     s.Recall("ferry", as).Text(recalled) != "",
					"a context is given": s.OK("POST /v1/context", as).Text("text") != "",
				} {
					if works != on {
						t.Errorf("for %s, %s is %v", who, what, works)
					}
				}
			}
		})
	}
}

func TestAUsersAgentMayPickTheServersProfileOrTheUsersOwn(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"profiles": J{"terse": J{"context_chars": 300}}})
	s.OK("PUT /v1/settings", J{"user": "ana", "profiles": J{"long": J{"context_chars": 9000}}, "agents": J{"coder": J{"profile": "terse"}, "poet": J{"profile": "long"}}})
	s.OK("GET /v1/settings?user=ana&agent=coder").Want("context_chars", 300)
	s.OK("GET /v1/settings?user=ana&agent=poet").Want("context_chars", 9000)
	s.OK("GET /v1/settings?user=ben&agent=coder").Want("context_chars", 4000).Want("profiles.long")
}

func TestAProfileInUseCannotBeRemoved(t *testing.T) {
	s := start(t)
	giveProfile(s, J{"enabled": false})
	s.Refused(400, "agents.coder.profile", "PUT /v1/settings", J{"profiles": J{}})

	s.OK("PUT /v1/settings", J{"user": "ana", "agents": J{"poet": J{"profile": "terse"}}})
	s.Refused(400, "agents.poet.profile", "PUT /v1/settings", J{"profiles": J{}, "agents": J{}})
	s.OK("GET /v1/settings?user=ana&agent=poet").Want("memory_enabled", false)

	s.OK("PUT /v1/settings", J{"user": "ana", "agents": J{}})
	s.OK("PUT /v1/settings", J{"profiles": J{}, "agents": J{}}).Want("profiles.terse")
}

func TestABadProfileIsRefused(t *testing.T) {
	s := start(t)
	for words, profile := range map[string]J{
		"read_template": {"read_template": "no mark"}, "store_policy": {"store_policy": "always"}, "context_chars": {"context_chars": 0}, "colour": {"colour": "red"},
	} {
		s.Refused(400, words, "PUT /v1/settings", J{"profiles": J{"p": profile}})
	}
	s.Refused(413, "writer_prompt", "PUT /v1/settings", J{"profiles": J{"p": J{"writer_prompt": strings.Repeat("x ", 10_000)}}})
	s.Refused(400, "profiles", "PUT /v1/settings", J{"profiles": J{"": J{}}})
	s.Refused(400, "agents.coder.profile", "PUT /v1/settings", J{"agents": J{"coder": J{"profile": "missing"}}})
	s.OK("GET /v1/settings").Want("profiles.p").Want("agents.coder")
}
