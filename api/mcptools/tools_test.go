package mcptools_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestSchemasSuitStrictClients(t *testing.T) {
	s := start(t)
	loose := regexp.MustCompile(`"type":\[|"\$ref"|"\$defs"|"(any|one|all)Of"`)
	for query, reading := range map[string][]string{
		"":                 {"recall", "ask", "read_memory", "explore_entity", "query_graph", "search_past_conversations", "get_context"},
		"compat=reference": {"read_graph", "search_nodes", "open_nodes"},
	} {
		tools := connect(t, s, query).tools
		if want := map[string]int{"": 11, "compat=reference": 9}[query]; len(tools) != want {
			t.Errorf("%q has %d tools, want %d", query, len(tools), want)
		}
		for name, tool := range tools {
			for _, schema := range []any{tool.InputSchema, tool.OutputSchema} {
				if root := schema.(map[string]any); root["type"] != "object" || root["properties"] == nil || loose.MatchString(asJSON(schema)) {
					t.Errorf("%s has the schema %s", name, asJSON(schema))
				}
			}
			retires := strings.HasPrefix(name, "delete") || slices.Contains([]string{"forget", "update_memory", "link_memories"}, name)
			if hints := tool.Annotations; hints.ReadOnlyHint != slices.Contains(reading, name) || *hints.DestructiveHint != retires {
				t.Errorf("%s has the hints %s", name, asJSON(hints))
			}
		}
	}
}

func TestEveryToolInTurn(t *testing.T) {
	s := start(t)
	c := connect(t, s, "")
	c.call("recall", J{"query": "anything"}).Want("memories.#", 0)
	old := c.call("remember", J{"content": "Dana Reyes leads the billing team", "entities": []string{"Acme"}, "importance": 0.9, "category": nil, "due_at": ""})
	old.Want("status", "done").Want("memory.source", "agent") // though the token is the owner's
	s.OK("GET /v1/memories/"+old.ID()).Want("source.agent", "tester").Want("importance", 0.9)

	s.SetClock("2026-07-01T12:00:00Z")
	next := c.call("update_memory", J{"id": old.Text("memory.slug"), "content": "Dana Reyes has left billing for search"})
	c.call("recall", J{"query": "billing"}).Want("memories.*.id", next.ID())
	c.call("recall", J{"query": "billing", "as_of": "2026-06-20"}).Want("memories.*.id", old.ID())
	detail := c.call("remember", J{"content": "Search has four engineers"})
	c.call("link_memories", J{"from": detail.ID(), "type": "elaborates", "to": next.ID()}).Want("status", "done")
	c.call("read_memory", J{"id": next.ID()}).Want("lineage.*.id", old.ID(), next.ID()).WantSet("links.*.type", "supersedes", "elaborates")
	c.call("explore_entity", J{"name": "Dana"}).Want("entity.id", "person:dana_reyes").Want("memories.*.id", next.ID())
	c.call("get_context", J{"message": "Where does Dana Reyes work?"}).says(t, "left billing")

	s.OK("POST /v1/conversations/c/turns", J{"learn": false, "turns": []J{{"role": "user", "content": "The offsite is in Lisbon"}}})
	c.call("search_past_conversations", J{"query": "offsite"}).Want("turns.*.content", "The offsite is in Lisbon")
	c.call("forget", J{"id": detail.ID()}).says(t, "hyphel forget "+detail.ID()).Want("memory.lifecycle", "archived")
}

func TestReplySaysWhenAChangeWaits(t *testing.T) {
	s := start(t)
	c, m := connect(t, s, ""), s.Remember("Deploys happen on Tuesdays")
	own := c.call("remember", J{"content": "The linter is strict"})
	c.call("remember", J{"content": "My name is Ines"}).says(t, "inbox").Want("status", "proposed").Want("memory")
	c.call("update_memory", J{"id": m.ID(), "content": "Deploys happen daily"}).says(t, "inbox")
	c.call("forget", J{"id": m.ID()}).says(t, "inbox")
	c.call("link_memories", J{"from": own.ID(), "type": "supersedes", "to": m.ID()}).says(t, "inbox")
	s.OK("GET /v1/inbox").Want("total", 4)
	s.OK("GET /v1/memories/"+m.ID()).Want("version", 1)
}

func TestErrorsSayHowToCorrectTheCall(t *testing.T) {
	s := start(t)
	c := connect(t, s, "")
	c.refused("content: is required", "remember", nil)
	c.refused("the fields are category, content", "remember", J{"content": "x", "pinned": true})
	c.refused("must be one of fact, preference", "remember", J{"content": "x", "category": "trivia"})
	c.refused("A date such as", "remember", J{"content": "x", "due_at": "soon"})
	c.refused("recall gives the ids", "read_memory", J{"id": "nothing"})
	c.refused("try recall", "explore_entity", J{"name": "Nobody"})
	c.refused("pinned", "forget", J{"id": s.Remember("Sign every release", J{"pinned": true}).ID()})
	connect(t, s.As("reader"), "").refused("role agent", "remember", J{"content": "x"})
	connect(t, s.As("agent"), "user=bob").refused("another user", "recall", J{"query": "x"})
}

func TestDoorNeedsATokenAndRefusesOtherSites(t *testing.T) {
	s := start(t)
	for header, status := range map[string]int{"Authorization": 401, "Origin": 403} {
		r := s.Request("POST /mcp", J{"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
		if r.Header.Set(header, "http://example.com"); s.Send(r).Status != status {
			t.Errorf("with a wrong %s, the status is not %d", header, status)
		}
	}
	s.Refused(400, "compat", "POST /mcp?compat=mem0")
}

func TestDateIsReadInTheOwnersZone(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"timezone": "Asia/Tokyo"})
	connect(t, s, "").call("remember", J{"content": "Renew the domain", "due_at": "2026-07-01 09:00"}).Want("memory.due_at", "2026-07-01T09:00:00+09:00")
}

func TestWorkspaceSeesOnlyItsOwnAndTheGlobal(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"default_project": "desk"})
	shop, desk := connect(t, s, "project=shop"), connect(t, s, "")
	hidden := shop.call("remember", J{"content": "The database is Postgres"}).Want("memory.project", "shop")
	global := shop.call("remember", J{"content": "Back up every database weekly", "scope": "global"})
	own := desk.call("remember", J{"content": "The printer jams"}).Want("memory.project", "desk")

	desk.call("recall", J{"query": "database"}).Want("memories.*.id", global.ID())
	desk.refused("no memory here", "read_memory", J{"id": hidden.Text("memory.slug")})
	desk.refused("no memory here", "forget", J{"id": hidden.ID()})
	desk.refused("no memory here", "update_memory", J{"id": hidden.ID(), "content": "It is MySQL"})
	desk.refused("no memory here", "link_memories", J{"from": own.ID(), "type": "supersedes", "to": hidden.ID()})
}

func TestLongRepliesComeInPages(t *testing.T) {
	s := start(t)
	c := connect(t, s, "")
	var want []string
	for i := range 20 {
		want = append(want, s.Remember(fmt.Sprintf("Walrus log %d. %s", i, strings.Repeat("é and ", 4000)), J{"entities": []string{"Zoo"}, "layer": "conversations"}).ID())
	}
	pages := func(name, path string, args J) (all []string) {
		for more := true; more; more = args["cursor"] != "" {
			page := c.call(name, args)
			if len(page.words) > 13000 {
				t.Errorf("%s answered with %d bytes", name, len(page.words))
			}
			all, args["cursor"] = append(all, page.All(path)...), page.Text("next_cursor")
		}
		return all
	}
	for name, args := range map[string]J{"recall": {"query": "walrus log", "limit": 50}, "explore_entity": {"name": "Zoo"}} {
		if got := pages(name, "memories.*.id", args); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s gave %d memories, want each of %d once", name, len(got), len(want))
		}
	}
	if strings.Join(pages("read_memory", "memory.content", J{"id": want[0]}), "") != s.OK("GET /v1/memories/"+want[0]).Text("content") {
		t.Error("the pages of read_memory do not make up the text")
	}
}

func TestInterviewPromptAndIdentityResource(t *testing.T) {
	s := start(t)
	c := connect(t, s, "")
	prompt, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "interview"})
	c.must(err)
	answer{words: prompt.Messages[0].Content.(*mcp.TextContent).Text}.says(t, s.OK("GET /v1/interviews/quick").Text("questions.4.text"))
	if _, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "interview", Arguments: map[string]string{"topic": "x"}}); !strings.Contains(fmt.Sprint(err), "goals") {
		t.Errorf("an unknown topic: got %v, want the topics", err)
	}

	s.Remember("My name is Ines")
	s.Remember("I live in Oslo", J{"sensitive": true})
	s.Remember("Lunch is at noon")
	identity, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "hyphel://identity"})
	c.must(err)
	if text := identity.Contents[0].Text; !strings.Contains(text, "Ines") || strings.Count(text, "\n- ") != 1 {
		t.Errorf("the identity is %s", text)
	}
}

func TestForgettingAGlobalMemoryLeavesItGlobal(t *testing.T) {
	s := start(t)
	c := connect(t, s, "project=atlas")
	id := c.call("remember", J{"content": "Sarah Chen plays the oboe", "scope": "global"}).ID()
	c.call("forget", J{"id": id})
	s.OK("GET /v1/memories/"+id).Want("lifecycle", "archived").Want("project", "")
}

func TestTheGraphIsQueriedAndExploredByRole(t *testing.T) {
	s := start(t)
	sister, job := s.Remember("My sister is Leila"), s.Remember("Leila works at Siemens")
	c := connect(t, s, "")
	c.call("query_graph", J{"match": []J{{"from": "?s", "label": "sister_of", "to": "me"}, {"from": "?s", "label": "works_at", "to": "?org"}}}).
		Want("rows.0.bindings.*.name", "Siemens", "Leila").Want("rows.0.memories", sister, job)
	c.call("explore_entity", J{"name": "my sister"}).Want("entity.name", "Leila").Want("relations.1", "person:leila works_at org:siemens")
	c.refused("works_at", "query_graph", J{"match": []J{{"from": "me", "label": "toils_at", "to": "?org"}}})
}

func TestAQuestionIsAnsweredWithItsEvidence(t *testing.T) {
	s := start(t)
	job := s.Remember("I work at Acme")
	c := connect(t, s, "")
	c.call("ask", J{"question": "where do I work?"}).Want("answer", "Acme").Want("evidence.*.memory", job)
	c.call("ask", J{"question": "where does my sister work?"}).Want("answered", false).Want("evidence")
}
