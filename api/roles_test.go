package api_test

import (
	"bytes"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
)

// The routes are listed here and not read from the server, so that opening one to
// a lower role takes a change to this test.
var (
	readerRoutes = []string{
		"POST /v1/recall", "POST /v1/context", "POST /v1/ask", "POST /v1/graph", "POST /v1/graph/query", "GET /v1/graph/labels", "GET /v1/relations",
		"GET /v1/memories", "GET /v1/memories/{id}", "GET /v1/memories/{id}/history", "GET /v1/memories/{id}/versions",
		"GET /v1/entities", "GET /v1/entities/{id}", "GET /v1/entities/{id}/timeline", "GET /v1/entities/{id}/path",
		"GET /v1/links", "GET /v1/conflicts", "GET /v1/conversations", "GET /v1/conversations/{id}/turns", "GET /v1/upcoming", "GET /v1/conversations/{id}/working-memory",
		"GET /v1/chat/commands", "GET /v1/interviews", "GET /v1/interviews/{id}", "GET /v1/inbox", "GET /v1/tools",
		"GET /v1/settings", "GET /v1/overview", "GET /v1/status", "GET /v1/users", "GET /v1/events",
	}
	agentRoutes = append([]string{
		"POST /v1/memories", "PATCH /v1/memories/{id}", "POST /v1/memories/{id}/supersede", "POST /v1/memories/{id}/done", "POST /v1/memories/{id}/snooze",
		"POST /v1/links", "DELETE /v1/links/{id}", "POST /v1/conversations/{id}/turns", "POST /v1/chat", "POST /v1/tools/calls", "PUT /v1/conversations/{id}/working-memory",
	}, readerRoutes...)
)

func TestEveryRouteIsClosedToARoleUnlessListed(t *testing.T) {
	s := start(t)
	document := s.OK("GET /openapi.json")
	for role, open := range map[string][]string{"reader": readerRoutes, "agent": agentRoutes} {
		holder := s.As(role)
		for _, route := range s.Routes() {
			got := holder.Call(regexp.MustCompile(`\{\w+\}`).ReplaceAllString(route, "x")).Status
			if (got != http.StatusForbidden) != slices.Contains(open, route) || got >= http.StatusInternalServerError {
				t.Errorf("%s by the %s: got %d", route, role, got)
			}
			if method, path, _ := strings.Cut(route, " "); document.Text("paths."+path+"."+strings.ToLower(method)+".x-role") == "" {
				t.Errorf("%s states no role", route)
			}
		}
	}
}

func TestTokenIsKeptOnlyAsAHashAndOutlastsARestart(t *testing.T) {
	s := start(t)
	made := s.OK("POST /v1/tokens", J{"role": "agent", "agent": "coder"})
	s.Restart()
	s.OK("GET /v1/tokens").Want("tokens.*.id", made).Want("tokens.*.agent", "coder").Want("tokens.*.user", "me").Want("tokens.*.token")
	s.Token = made.Text("token")
	s.Remember("The build takes four minutes").Want("source.agent", "coder")
	s.Stop()
	if files := holding(t, os.DirFS(s.Data), made.Text("token")); len(files) > 0 {
		t.Errorf("%v hold the token", files)
	}
}

func TestRevokingATokenEndsItsWebsocket(t *testing.T) {
	s := start(t)
	holder, other := s.As("reader"), s.As("reader")
	conn, response, err := new(websocket.Dialer).Dial("ws"+strings.TrimPrefix(s.URL, "http")+"/v1/events", http.Header{"Authorization": {"Bearer " + holder.Token}})
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	defer conn.Close()

	id := s.OK("GET /v1/tokens").Text("tokens.0.id")
	s.OK("DELETE /v1/tokens/" + id)

	_ = conn.SetReadDeadline(time.Now().Add(20 * time.Second))
	if _, _, err := conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseGoingAway) {
		t.Errorf("the websocket: got %v, want it closed", err)
	}
	holder.Refused(401, "Authorization", "GET /v1/status")
	other.OK("GET /v1/status")
	s.Refused(404, "no token", "DELETE /v1/tokens/"+id)
}

func TestTokenForOneUserReachesNoOther(t *testing.T) {
	s := start(t)
	s.Remember("Bob keeps bees", J{"user": "bob"})
	alice := s.As("owner", J{"user": "alice"})

	alice.Remember("Alice keeps goats").Want("user", "alice").Want("source.kind", "user")
	alice.Refused(403, "user:", "GET /v1/memories?user=bob")
	alice.OK("GET /v1/users").Want("users", "alice")
	for _, route := range []string{"POST /v1/tickets", "POST /v1/stop", "GET /v1/tokens", "POST /v1/tokens"} {
		alice.Refused(403, "whole server", route)
	}
	alice.OK("POST /v1/import", s.OK("GET /v1/export?user=bob").Body).Want("imports.*.user", "alice")
	alice.OK("PUT /v1/settings", J{"memory_enabled": false})
	s.OK("GET /v1/settings?user=bob").Want("memory_enabled", true)

	s.As("agent").Refused(403, "user:", "POST /v1/recall", J{"query": "bees", "user": "bob"})
	s.As("agent", J{"user": "*"}).Recall("bees", J{"user": "bob"}).Want("results.#", 1)
}

func TestRoleHeaderOnlyLowers(t *testing.T) {
	s := start(t)
	send := func(holder *apitest.Server, role, content string) apitest.Reply {
		r := holder.Request("POST /v1/memories", J{"content": content})
		r.Header.Set(api.RoleHeader, role)
		return s.Send(r)
	}
	send(s, "agent", "Builds run nightly").Want("source.kind", "agent").Want("source.agent", "agent")
	send(s.As("agent"), "owner", "Tests run hourly").Want("source.kind", "agent")
	send(s.As("reader"), "agent", "Docs build weekly").Want("error.code", "forbidden")
	send(s, "root", "Lint runs daily").Want("error.code", "invalid")
}

func TestReadersContextCountsAsNoUse(t *testing.T) {
	s := start(t)
	m := s.Remember("My name is Ines")
	s.As("reader").OK("POST /v1/context").Want("trace.*.id", m)
	s.OK("GET /v1/memories/"+m.ID()).Want("recall.count", 0)
}

func TestAgentSeesNoPrivateMemoryOfAnother(t *testing.T) {
	s := start(t)
	coder, spy := s.As("agent", J{"agent": "coder"}), s.As("agent", J{"agent": "spy"})
	events := spy.Follow("")
	m := coder.Remember("The staging zebra is called Quagga", J{"private": true})
	coder.Remember("My name is Quagga", J{"private": true}).Want("status", "proposed")
	s.OK("POST /v1/chat", J{"conversation": "mine", "message": "/memory show " + m.ID()})
	last := s.Remember("Lunch is at noon")

	for _, holder := range []*apitest.Server{spy, s.As("reader")} {
		for _, claim := range []string{"", "coder"} {
			for _, reply := range []apitest.Reply{
				holder.Recall("staging zebra", J{"agent": claim, "from": "all"}),
				holder.Call("GET /v1/memories/" + m.ID() + "?agent=" + claim), holder.OK("GET /v1/memories?agent=" + claim),
				holder.OK("GET /v1/conversations/mine/turns?agent=" + claim), holder.OK("GET /v1/inbox?agent=" + claim),
				holder.OK("GET /v1/entities?agent=" + claim), holder.OK("POST /v1/graph", J{"agent": claim}),
			} {
				if bytes.Contains(reply.Body, []byte("Quagga")) {
					t.Errorf("claiming to be %q showed %s", claim, reply.Body)
				}
			}
		}
	}
	for event := events.Next(""); event.ID() != last.ID(); event = events.Next("") {
		if text := event.Text("memory.content") + event.Text("turn.content"); strings.Contains(text, "Quagga") {
			t.Errorf("an event showed %s", text)
		}
	}
	coder.Recall("staging zebra").Want("results.*.memory.id", m)
	s.OK("POST /v1/inbox/"+s.OK("GET /v1/inbox").Text("proposals.0.id")+"/accept").Want("private_to", "coder")
}
