package api_test

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

const knownErrors = "GET /v1/memories?category=error"

func callTool(s *apitest.Server, tool, outcome string, fields ...J) apitest.Reply {
	call := J{"tool": tool, "outcome": outcome}
	for _, more := range fields {
		maps.Copy(call, more)
	}
	return s.OK("POST /v1/tools/calls", call)
}

func withArguments(arguments J) J { return J{"arguments": arguments} }

func TestEachToolHasItsRateDurationAndErrors(t *testing.T) {
	s := start(t)
	callTool(s, "grep", "success", J{"duration_ms": 10, "agent": "coder", "error": "a warning"}, withArguments(J{"pattern": "a<b"}))
	callTool(s, "grep", "failure", J{"duration_ms": 50, "error": "no such file"})
	callTool(s, "grep", "failure", J{"duration_ms": 30, "error": "no such file"})
	callTool(s, "grep", "success") // which says nothing of its duration
	callTool(s, "curl", "success")
	s.Restart()

	s.OK("GET /v1/tools").Want("tools.*.tool", "curl", "grep").Want("tools.*.calls", 1, 4).Want("tools.*.failures", 0, 2).
		Want("tools.*.success_rate", 1, 0.5).Want("tools.*.mean_duration_ms", 0, 30).Want("tools.1.errors", map[string]int{"no such file": 2}).
		Want("tools.1.recent.*.outcome", "success", "failure", "failure", "success").
		Want("tools.1.recent.0.arguments", `{"pattern":"a<b"}`).Want("tools.1.recent.0.agent", "coder").Want("tools.1.recent.0.at", apitest.Start)
}

func TestOnlyTheLastCallsAreKeptButAllAreCounted(t *testing.T) {
	s := start(t)
	for i := range 55 {
		callTool(s, "grep", "success", J{"duration_ms": i + 1})
	}
	s.OK("GET /v1/tools").Want("tools.0.calls", 55).Want("tools.0.mean_duration_ms", 28).Want("tools.0.recent.#", 50).Want("tools.0.recent.0.duration_ms", 6)
}

func TestAFailureIsOneKnownErrorUntilTheSameCallSucceeds(t *testing.T) {
	s := start(t)
	build := withArguments(J{"command": "make build"})
	first := callTool(s, "shell", "failure", build, J{"error": "no rule to make target"})
	for i := range 5 {
		s.Advance(fortnight)
		callTool(s, "shell", "failure", build, J{"error": fmt.Sprintf("no rule to make target (pid %d)", i)}).Want("memory", first.Text("memory"))
	}
	s.OK(knownErrors).Want(listed, first.Text("memory")).Want("memories.0.source.kind", "tool_error")
	_, known, _ := strings.Cut(s.OK("POST /v1/context").Text("text"), "Known errors to avoid:")
	wantHolds(t, known, "shell", "make build", "no rule to make target")

	callTool(s, "shell", "success", withArguments(J{"command": "make test"})).Want("memory")
	callTool(s, "other", "success", build).Want("memory")
	s.OK(knownErrors).Want(listed, first.Text("memory"))

	callTool(s, "shell", "success", build).Want("memory", first.Text("memory"))
	s.OK(knownErrors).Want(listed)
	s.OK("POST /v1/context").Want("trace")

	callTool(s, "shell", "failure", build)
	s.OK(knownErrors+"&lifecycle=all").Want(listed, first.Text("memory")).Want("memories.0.lifecycle", "active")
}

func TestManyFailuresAtOnceAreOneError(t *testing.T) {
	s := start(t)
	var calls sync.WaitGroup
	for i := range 8 {
		calls.Go(func() {
			s.Call("POST /v1/tools/calls", J{"tool": "shell", "outcome": "failure", "error": fmt.Sprint("exit ", i)})
		})
	}
	calls.Wait()
	s.OK(knownErrors).Want("memories.#", 1)
	s.OK("GET /v1/tools").Want("tools.0.failures", 8)
}

func TestNoArgumentsAndEmptyOnesAreTheSameCall(t *testing.T) {
	s := start(t)
	callTool(s, "sync", "failure")
	callTool(s, "sync", "success", withArguments(J{}))
	s.OK(knownErrors).Want(listed)
}

func TestASuccessLeavesAPinnedError(t *testing.T) {
	s := start(t)
	id := callTool(s, "deploy", "failure").Text("memory")
	s.OK("PATCH /v1/memories/"+id, J{"pinned": true})
	callTool(s, "deploy", "success")
	s.OK(knownErrors).Want(listed, id)
}

func TestSensitiveArgumentsLeaveOnlyTheirKeys(t *testing.T) {
	for name, c := range map[string]struct {
		call        J
		value, keys string
	}{
		"marked":   {J{"sensitive": true, "arguments": J{"patient": "Quillfeather", "ward": 7}}, "Quillfeather", "keys: patient, ward"},
		"nested":   {J{"sensitive": true, "arguments": J{"to": []J{{"name": "Quillfeather"}}}}, "Quillfeather", "keys: to"},
		"a number": {J{"sensitive": true, "arguments": J{"account": 90817263}}, "90817263", "keys: account"},
		"a secret": {J{"arguments": J{"token": secret}}, secretPart, "keys: token"},
		"by key":   {J{"arguments": J{"password": "Quillfeather9"}}, "Quillfeather9", "keys: password"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			call := callTool(s, "lookup", "failure", c.call, J{"error": "refused " + strings.Replace(c.value, secretPart, secret, 1) + " today"})
			call.Want("arguments", c.keys)
			wantHolds(t, s.OK("POST /v1/context").Text("text"), "Known errors to avoid", "lookup", "refused")
			if files := holding(t, os.DirFS(s.Data), c.value); len(files) > 0 {
				t.Errorf("the value is in %v", files)
			}
			callTool(s, "lookup", "success", c.call)
			s.OK(knownErrors).Want(listed)
		})
	}
}

func TestAHugeOrRawErrorIsCutToALine(t *testing.T) {
	s := start(t)
	callTool(s, "shell", "failure", J{"error": "boom\x00\n" + strings.Repeat("é stack frame\n", 50_000)}, withArguments(J{"script": strings.Repeat("ü", 100_000)}))
	if content := s.OK(knownErrors).Text(remembered); len(content) > 1000 || strings.ContainsAny(content, "\n\x00") || !strings.Contains(content, "boom") {
		t.Errorf("the error memory is %.1200q", content)
	}
}

func TestToolCallsStayWithTheirUserAndProject(t *testing.T) {
	s := start(t)
	callTool(s, "make", "failure", J{"project": "atlas"})
	callTool(s, "make", "success", J{"project": "borel"})
	callTool(s, "make", "success", J{"project": "atlas", "user": "ana"})
	s.OK(knownErrors+"&project=atlas").Want("memories.#", 1)
	s.OK("POST /v1/context", J{"project": "borel"}).Want("trace")
	s.OK("GET /v1/tools").Want("tools")
	s.OK("GET /v1/tools?project=atlas").Want("tools.*.success_rate", 0)
	s.OK("GET /v1/tools?project=*").Want("tools.*.success_rate", 0.5)
}

func TestDeletingAnErrorOrAToolTakesItsCalls(t *testing.T) {
	s := start(t)
	failed := callTool(s, "shell", "failure", J{"error": "Quillfeather is missing"})
	s.OK("DELETE /v1/memories/" + failed.Text("memory"))
	callTool(s, "grep", "success", withArguments(J{"pattern": "Marrowgate"}))
	s.OK("DELETE /v1/tools/grep").Want("deleted", 1)
	s.OK("GET /v1/tools").Want("tools.*.tool", "shell")
	s.OK("POST /v1/maintenance/purge")
	wantGone(t, s, "Quillfeather")
	wantGone(t, s, "Marrowgate")
}

func TestABadToolCallIsRefused(t *testing.T) {
	s := start(t)
	const route = "POST /v1/tools/calls"
	s.Refused(400, "tool", route, J{"tool": " ", "outcome": "success"})
	s.Refused(400, "outcome", route, J{"tool": "grep", "outcome": "fine"})
	s.Refused(400, "duration_ms", route, J{"tool": "grep", "outcome": "success", "duration_ms": -1})
	s.Refused(400, "project", route, J{"tool": "grep", "outcome": "success", "project": "*"})
	s.OK("PUT /v1/settings", J{"memory_enabled": false})
	s.Refused(409, "memory_enabled", route, J{"tool": "grep", "outcome": "failure"})
	s.OK("GET /v1/tools?project=*").Want("tools")
}
