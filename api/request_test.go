package api_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/graph"
)

func TestLimitsHoldToTheByte(t *testing.T) {
	s := start(t)
	text := func(size int) string { return strings.Repeat("a", size) }
	s.Remember(text(graph.MaxMemoryBytes), J{"entities": []string{"person:ana"}})
	s.Refused(413, "32 KiB", "POST /v1/memories", J{"content": text(graph.MaxMemoryBytes + 1)})

	turn := func(size int) J { return J{"learn": false, "turns": []J{{"role": "user", "content": text(size)}}} }
	s.OK("POST /v1/conversations/c/turns", turn(graph.MaxTurnBytes))
	s.Refused(413, "1024 KiB", "POST /v1/conversations/c/turns", turn(graph.MaxTurnBytes+1))

	s.OK("GET /v1/memories?limit=1000")
	s.Refused(400, "limit: is over the limit of 1000", "GET /v1/memories?limit=1001")
	s.Refused(400, "limit", "GET /v1/memories?limit=0")
	s.OK("GET /v1/entities/ana?depth=4")
	s.Refused(400, "depth: is over the limit of 4", "GET /v1/entities/ana?depth=5")

	nested := func(depth int) string {
		return `{"tags":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + `,"content":"x"}`
	}
	s.Refused(400, "tags[0]", "POST /v1/memories", nested(64))
	s.Refused(400, "limit of 64", "POST /v1/memories", nested(65))

	full := `{"query":"x"}`
	full += strings.Repeat(" ", 16<<20-len(full))
	s.OK("POST /v1/recall", full)
	unsized := s.Request("POST /v1/recall")
	unsized.Body, unsized.ContentLength = io.NopCloser(strings.NewReader(full+" ")), -1
	s.Send(unsized).Want("error.code", "too_large")
}

func TestAMalformedRequestIsToldWhatIsWrong(t *testing.T) {
	s := start(t)
	for body, words := range map[string]string{
		``:                                   "content: is required",
		`[]`:                                 "JSON object",
		`{"content":"x"`:                     "whole JSON object",
		`{"content":"x"} {}`:                 "whole JSON object",
		`{content:"x"}`:                      "at byte",
		"{\"content\":\"\xff\"}":             "UTF-8",
		`{"content":"a\u0000"}`:              "NUL",
		`{"content":7}`:                      "content: must be of type string",
		`{"text":"x","content":"x"}`:         "text: is not known",
		`{"content":"x","importance":2}`:     "importance",
		`{"content":"x","importance":1e999}`: "",
		`{"content":"x","said_at":"monday"}`: "said_at",
		`{"content":"x","timezone":"Mars"}`:  "timezone",
		`{"content":"x","repeat":"often"}`:   "repeat",
		`{"content":"x","about":{}}`:         "about",
		`{"content":"x","entities":[{}]}`:    "",
		`{"content":"x","tags":[null]}`:      "tags[0]",
		`{"content":"x","user":"a\nb"}`:      "user",

		`{"content":"x","said_at":"2026-02-30T00:00:00Z"}`:      "said_at",
		`{"content":"x","said_at":"9999-12-31T23:59:59-12:00"}`: "said_at",
		`{"content":"x","valid_to":"2001-01-01T00:00:00Z"}`:     "valid_to",
	} {
		s.Refused(400, words, "POST /v1/memories", body)
	}
	s.OK("GET /v1/status").Want("memories", 0)
	s.OK("POST /v1/memories", "\ufeff{\"content\":\"x\"}\r\n")
	s.Refused(400, "user: is given twice", "POST /v1/memories?user=ana", J{"content": "x", "user": "ben"})
	s.Refused(404, "/openapi.json", "GET /v1/nothing")
	s.Refused(405, "POST", "PUT /v1/recall")
	s.Refused(400, "job", "POST /v1/maintenance/nothing")
	s.Refused(400, "ZIP", "POST /v1/import", "PK\x03\x04 not an archive")
}

func TestABodyOfTinyValuesIsRefusedBeforeItIsDecoded(t *testing.T) {
	s := start(t)
	call := func(values int) string { // three of them are the fields
		return `{"tool":"t","outcome":"success","arguments":[0` + strings.Repeat(",0", values-4) + `]}`
	}
	if reply := s.Call("POST /v1/tools/calls", call(100_000)); strings.Contains(string(reply.Body), "100000 values") {
		t.Errorf("at the limit: %s", reply.Body)
	}
	s.Refused(413, "limit of 100000 values", "POST /v1/tools/calls", call(100_001))
	s.Refused(413, "limit of 100000 values", "POST /mcp", call(100_001))
	s.Refused(400, "limit of 64", "POST /mcp", strings.Repeat("[", 65))
	s.Refused(400, "UTF-8", "POST /mcp", "{\"method\":\"\xff\"}")
}

func TestTooManyTagsAreRefused(t *testing.T) {
	s := start(t)
	tags := make([]string, 1000)
	for i := range tags {
		tags[i] = fmt.Sprint("t", i%graph.MaxListLength)
	}
	s.Remember("Repeats do not count", J{"tags": tags})
	s.Refused(400, "tags: more than the limit of 100", "POST /v1/memories", J{"content": "x", "tags": append(tags, "one", "more")})
}

func TestEveryDoorTakesOddTextAsText(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-32"))
	s.Remember("Ana lives in Porto")
	for _, door := range []struct {
		route, body string
		limit       int
	}{
		{"POST /v1/memories", `{"content":"%s"}`, graph.MaxMemoryBytes},
		{"POST /v1/conversations/c/turns", `{"turns":[{"role":"user","content":"%s"}]}`, graph.MaxTurnBytes},
		{"POST /v1/recall", `{"from":"all","query":"%s"}`, graph.MaxTurnBytes},
		{"POST /v1/recall", `{"from":"all","mode":"deep","query":"%s"}`, graph.MaxTurnBytes},
		{"POST /v1/context", `{"message":"%s"}`, graph.MaxTurnBytes},
		{"POST /v1/chat", `{"message":"%s"}`, graph.MaxTurnBytes},
	} {
		with := func(text string) string { return fmt.Sprintf(door.body, text) }
		for _, text := range []string{
			strings.Repeat("!?.,;:([{*", 500),
			strings.Repeat("é", 2500),
			"Ana flies on 30 February 2026 at 25:61, on 9999-99-99, or in 99999999999999999999 years",
			`\"Ana AND (NOT lima*) OR title:x^2 -y ~ ' %_ \\`,
		} {
			s.OK(door.route, with(text))
		}
		s.Refused(413, "KiB", door.route, with(strings.Repeat("a", door.limit+1)))
		s.Refused(400, "UTF-8", door.route, with("a\xffb"))
		s.Refused(400, "colour: is not known", door.route, `{"colour":1,`+with("a")[1:])
		if door.route == "POST /v1/context" { // which stores none of it
			s.OK(door.route, with(`a\u0000b`))
		} else {
			s.Refused(400, "NUL", door.route, with(`a\u0000b`))
		}
	}
	if reply := s.Recall("NOT Porto -lives"); !strings.Contains(string(reply.Body), "Ana lives in Porto") {
		t.Errorf("an operator left a memory out: %.300s", reply.Body)
	}
}
