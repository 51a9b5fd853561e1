package api_test

import (
	"io"
	"strings"
	"testing"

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
