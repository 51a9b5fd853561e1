package api_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
)

// fillUser gives a user one of everything, each with a marker in it, and returns
// their ids by the path that they come after.
func fillUser(s *apitest.Server, user, marker string) map[string]string {
	s = s.As("owner", J{"user": user})
	a, b := s.Remember("Remind me tomorrow that Sarah "+marker+" works at Acme"), s.Remember("The "+marker+" is blue")
	link := s.Link(a, "contradicts", b).ID()
	turn := s.OK("POST /v1/conversations/"+marker+"/turns", J{"turns": []J{{"role": "user", "content": "I live in " + marker + "."}}}).Text("turns.0.id")
	s.OK("POST /v1/maintenance/extract")
	s.OK("POST /v1/conversations/later/turns", J{"turns": []J{{"role": "user", "content": "I work at " + marker + "."}}})
	s.OK("PUT /v1/conversations/"+marker+"/working-memory", J{"task_context": marker})
	s.OK("POST /v1/tools/calls", J{"tool": marker, "outcome": "failure", "error": marker})
	s.OK("PUT /v1/settings", J{"writer_prompt": marker})
	return map[string]string{
		"memories": a.ID(), "links": link, "conflicts": link, "entities": a.Text("entities.0.id"), "conversations": marker, "turns": turn, "tools": marker, "users": user,
		"inbox": s.OK("GET /v1/inbox").Text("proposals.0.id"), "jobs": s.OK("GET /v1/jobs").Text("jobs.0.id"),
		"relations":  s.OK("POST /v1/relations", J{"from": a.Text("entities.0.id"), "label": "likes", "to": "org:acme"}).ID(),
		"interviews": s.OK("POST /v1/interviews", J{"title": marker, "questions": []J{{"text": marker + "?"}}}).ID(),
	}
}

// requestFor makes the fullest request for a route that its schema allows, aimed at some ids.
func requestFor(document apitest.Reply, route string, ids map[string]string, user string) (string, any) {
	method, path, _ := strings.Cut(route, " ")
	operation := "paths." + path + "." + strings.ToLower(method)
	target := strings.NewReplacer("{id}", url.PathEscape(cmp.Or(ids[strings.Split(path, "/")[2]], ids["memories"])), "{job}", "reconcile").Replace(path)
	samples := J{
		"content": "A note", "query": "blue Sarah", "message": "What do you know about Sarah?", "from": ids["memories"], "to": ids["entities"], "type": "supports",
		"label": "knows", "keep": "both", "into": ids["entities"], "name": "Rui", "answer": "yes", "position": 0, "role": "owner", "tool": "t", "outcome": "success",
		"turns": []J{{"role": "user", "content": "hi"}}, "title": "T", "questions": []J{{"text": "Q?"}}, "discoveries": []J{}, "dir": "folder", "question": "Who is Sarah?",
		"memories": []string{ids["memories"]}, "match": []J{{"from": "?a", "label": "works_at", "to": "?b"}},
	}
	fields := J{}
	for _, name := range document.All(operation + ".requestBody.content.application/json.schema.required") {
		fields[name] = samples[name]
	}
	for name, extra := range map[string]J{
		"/v1/recall": {"query": samples["query"], "from": "all"}, "/v1/context": {"message": samples["query"]}, "/v1/graph": {"around": []string{ids["memories"], ids["entities"]}},
		"/v1/inbox/accept": {"ids": []string{ids["inbox"]}}, "/v1/inbox/reject": {"all": true},
	} {
		if path == name {
			fields = extra
		}
	}
	if document.Text(operation+".requestBody.content.application/json.schema.type") != "" {
		fields["user"] = user
		return method + " " + target, fields
	}
	query := url.Values{"user": {user}}
	if route == "DELETE /v1/memories" {
		query.Set("all", "true")
	} else if strings.HasSuffix(path, "/path") {
		query.Set("to", ids["entities"])
	}
	return method + " " + target + "?" + query.Encode(), map[string]string{"POST": "A note"}[method]
}

func wantNothingCrosses(t *testing.T, s *apitest.Server) {
	t.Helper()
	const marker = "Quillfeather"
	ids, document := fillUser(s, "ana", marker), s.OK("GET /openapi.json")
	s.Settle()
	everything := func() (all string) {
		for _, route := range []string{"export", "inbox", "jobs", "tools", "settings", "interviews", "audit", "conversations/" + marker + "/working-memory"} {
			all += string(s.OK("GET /v1/" + route + "?user=ana").Body)
		}
		return all
	}
	before, ben := everything(), s.As("owner", J{"user": "ben"})
	for _, route := range s.Routes() {
		named, body := requestFor(document, route, ids, "ana")
		if got := ben.Call(named, body); got.Status != http.StatusForbidden {
			t.Errorf("%s, naming another user: got %d %.200s", route, got.Status, got.Body)
		}
		own, body := requestFor(document, route, ids, "ben")
		got := ben.Call(own, body)
		if got.Status >= http.StatusInternalServerError || !strings.Contains(strings.ToLower(own), strings.ToLower(marker)) && strings.Contains(string(got.Body), marker) {
			t.Errorf("%s: got %d %.200s", route, got.Status, got.Body)
		}
		// A conversation or a tool is named by its caller, so ben may have one of that name.
		if kind := strings.Split(route, "/")[2]; strings.Contains(route, "{id}") && kind != "conversations" && kind != "tools" && got.Status != 404 && got.Status != 403 {
			t.Errorf("%s, with another user's id: got %d %.200s", route, got.Status, got.Body)
		}
	}
	if everything() != before {
		t.Error("another user's requests changed something")
	}
}

func TestNothingCrossesBetweenUsersByAnyOperation(t *testing.T) { wantNothingCrosses(t, start(t)) }

func TestAllReadWhatIsSharedAndOnlyTheOwnerWritesIt(t *testing.T) {
	s := start(t)
	policy := s.Remember("Refunds take five days", J{"user": "shared"})
	for _, holder := range []*apitest.Server{s.As("owner", J{"user": "ana"}), s.As("agent", J{"user": "*"})} {
		holder.OK("GET /v1/memories?user=shared").Want("memories.*.id", policy)
		holder.Recall("refunds").Want(recalled, policy).Want("results.0.memory.user", "shared")
		holder.OK("GET " + at(policy))
		holder.Refused(403, "shared", "POST /v1/memories", J{"user": "shared", "content": "Refunds are instant"})
		holder.Refused(403, "shared", "PATCH "+at(policy)+"?user=shared", J{"content": "Refunds are instant"})
		holder.Refused(404, "", "PATCH "+at(policy), J{"content": "Refunds are instant"})
		wantHolds(t, contextFor(holder, "refunds").Want("trace.*.shared", true).Text("text"), "Shared knowledge", "five days")
	}
	s.OK("GET "+at(policy)+"?user=shared").Want("recall.count", 0).Want("version", 1)
	s.OK("POST /v1/chat", J{"conversation": "c", "message": "How long do refunds take?"}).Want("memories.*.id", policy)
	s.OK("GET /v1/conversations/c/turns").Want("total", 2)
	s.Refused(400, "shared", "POST /v1/tokens", J{"role": "owner", "user": "shared"})
}

func TestAContextIsSplitAndEachSideTakesWhatTheOtherLeaves(t *testing.T) {
	s := start(t)
	pin := func(user string, n int) {
		for i := range n { // each a line of 50 characters
			s.Remember(fmt.Sprintf("%-6s rule %02d %s", user, i, strings.Repeat("x", 32)), J{"user": user, "pinned": true, "layer": "conversations"})
		}
	}
	pin("shared", 40)
	pin("many__", 40)
	pin("few___", 2)
	want := func(user string, own, shared int) {
		t.Helper()
		text := contextFor(s, "", J{"user": user, "max_chars": 1200}).Text("text")
		if a, b := strings.Count(text, user+" rule"), strings.Count(text, "shared rule"); a != own || b != shared || len(text) > 1200 {
			t.Errorf("%s: %d own and %d shared, want %d and %d: %s", user, a, b, own, shared, text)
		}
	}
	want("many__", 13, 7)
	want("few___", 2, 18)
	s.OK("PUT /v1/settings", J{"user_share_percent": 100})
	want("many__", 21, 0)
}

func TestRateLimitsAndQuotasAreEachUsersOwn(t *testing.T) {
	s := start(t)
	ana, ben := s.As("owner", J{"user": "ana"}), s.As("agent", J{"user": "ben"})
	ana.Refused(403, "bound to no user", "PUT /v1/settings", J{"max_memories": 0})
	s.OK("PUT /v1/settings", J{"requests_per_minute": 3, "max_memories": 1, "max_turns": 1})
	ana.Remember("Ferns like shade")
	full := ana.Refused(429, "max_memories", "POST /v1/memories", J{"content": "Moss likes stones"})
	ana.Refused(429, "max_turns", "POST /v1/conversations/c/turns", J{"turns": []J{{"role": "user", "content": "a"}, {"role": "user", "content": "b"}}})
	soon := ana.Refused(429, "3 requests a minute", "GET /v1/memories?user=shared")
	if a, b := full.Header.Get("Retry-After"), soon.Header.Get("Retry-After"); a != "3600" || b != "20" {
		t.Errorf("Retry-After: %q and %q", a, b)
	}
	ben.Remember("Moss likes stones")
	s.Advance(20 * time.Second)
	ana.OK("GET /v1/memories").Want("total", 1)
	s.OK("PUT /v1/settings", J{"user": "ana", "requests_per_minute": 0, "max_memories": 2})
	ana.Remember("Moss likes stones")
}

func TestErasingAUserLeavesNothingOfThem(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	fillUser(s, "Zephyrine", "Quillfeather")
	fillUser(s, "ben", "Marmalade")
	token := s.As("agent", J{"user": "Zephyrine"})
	s.Settle()
	before := string(s.OK("GET /v1/export?user=ben").Body)
	s.OK("DELETE /v1/users/Zephyrine").Want("deleted", 3)
	token.Refused(401, "", "GET /v1/memories")
	s.OK("GET /v1/users").Want("users", "ben")
	s.OK("GET /v1/audit?server=true").Want("entries.0.changes.*.type", "user.erased")
	if string(s.OK("GET /v1/export?user=ben").Body) != before {
		t.Error("another user's export changed")
	}
	s.Stop()
	wantGone(t, s, "Quillfeather")
	wantGone(t, s, "Zephyrine")
	s.Restart()
	m := s.Remember("Ferns like shade", J{"user": "Zephyrine"})
	s.OK("GET /v1/memories?user=Zephyrine").Want("memories.*.id", m)
}

func TestTheAuditLogSaysWhoChangedWhatAndNoText(t *testing.T) {
	s := start(t)
	bot := s.As("agent", J{"agent": "bot"})
	m := bot.Remember("the quillfeather is blue")
	bot.Recall("quillfeather", J{"reinforce": true})
	s.Refused(400, "", "PATCH "+at(m), J{"content": " "})
	s.OK("DELETE " + at(m))
	log := s.OK("GET /v1/audit")
	log.Want("entries.*.operation", "forgetMemory", "remember").Want("entries.*.role", "owner", "agent").Want("entries.*.agent", "bot").
		Want("entries.*.token", "file", s.OK("GET /v1/tokens").Text("tokens.0.id")).Want("entries.*.changes.*.id", m, m)
	if strings.Contains(string(log.Body), "quillfeather") {
		t.Errorf("got %s", log.Body)
	}
	s.OK("GET /v1/audit?server=true").Want("entries.*.changes.*.type", "token.created")
	s.As("owner", J{"user": "me"}).Refused(403, "whole server", "GET /v1/audit?server=true")
}

func TestIndexesAreEvictedUnderTheCapAndComeBack(t *testing.T) {
	s := start(t, func(o *api.Options) { o.IndexBytes = 20_000 })
	for round := range 2 {
		for i := range 10 {
			user := J{"user": fmt.Sprint("user", i)}
			s.Remember(fmt.Sprint("locker ", round), user, J{"layer": "conversations"})
			s.Recall("locker", user).Want("results.#", round+1)
		}
	}
	metrics := string(s.OK("GET /metrics").Body)
	var bytes, evictions float64
	for line := range strings.Lines(metrics) {
		_, _ = fmt.Sscanf(line, "hyphel_index_bytes %g", &bytes)
		_, _ = fmt.Sscanf(line, "hyphel_index_evictions_total %g", &evictions)
	}
	if bytes == 0 || bytes > 20_000 || evictions < 10 || strings.Contains(metrics, "user1") {
		t.Errorf("%v bytes after %v evictions", bytes, evictions)
	}
	wantHolds(t, metrics, `hyphel_request_duration_seconds_count{route="POST /v1/recall",status="200"} 20`)
	s.As("reader").Refused(403, "whole server", "GET /metrics")
}

func TestOnlyListedHostsAreServed(t *testing.T) {
	s := start(t, func(o *api.Options) { o.Hosts = []string{"memory.example"} })
	s.Settle()
	for _, row := range []struct {
		route, host, origin string
		want                int
	}{
		{"GET /v1/status", "Memory.example:443", "https://memory.example:443", 200}, {"GET /v1/status", "other.example", "", 403},
		{"GET /v1/status", "memory.example", "https://other.example", 403}, {"GET /readyz", "pod.example", "", 200},
	} {
		r := s.Request(row.route)
		if r.Host = row.host; row.origin != "" {
			r.Header.Set("Origin", row.origin)
		}
		if got := s.Send(r).Status; got != row.want {
			t.Errorf("%+v: got %d", row, got)
		}
	}
}
