package llm_test

import (
	"slices"
	"strings"
	"testing"
)

func events(deltas ...string) string {
	var b strings.Builder
	for _, delta := range deltas {
		b.WriteString(`data: {"choices":[{"delta":` + delta + "}]}\n\n")
	}
	return b.String()
}

const done = "data: [DONE]\n\n"

func TestTextComesThroughEveryDialect(t *testing.T) {
	for name, body := range map[string]string{
		"plain JSON":        "\n " + `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop"}],"error":null}`,
		"comments and CRLF": ": ping\r\n\r\nevent: chunk\r\ndata:{\"choices\":[{\"delta\":{\"content\":\"hi\"}}]}\r\n\r\ndata: [DONE]",
		"no DONE":           `data: {"choices":[{"delta":{"content":"hi"},"finish_reason":"stop"}]}`,
		"usage and nulls":   events(`{"content":null}`, `{"content":"hi"}`) + "data: {\"choices\":[]}\n\n" + done,
		"parts":             events(`{"content":[{"type":"thinking","thinking":[{"type":"text","text":"hm"}]},{"type":"text","text":"h"}]}`, `{"content":"i"}`) + done,
		"a refusal":         events(`{"content":null,"refusal":"hi"}`) + done,
		"a very long line":  events(`{"reasoning":"`+strings.Repeat("x", 100_000)+`"}`, `{"content":"hi"}`) + done,
	} {
		var seen string
		reply, err := answering(t, body).Chat(t.Context(), hello(), func(s string) { seen += s })
		if err != nil || reply.Content != "hi" || seen != "hi" {
			t.Errorf("%s: Chat = %+v, %v after delivering %q", name, reply, err, seen)
		}
	}
}

func TestToolCallsComeThroughEveryDialect(t *testing.T) {
	call := func(fields, function string) string {
		return `{"tool_calls":[{` + fields + `"function":{` + function + `}}]}`
	}
	const head, tail, whole = `"name":"a","arguments":"{\"n\""`, `"arguments":":1}"`, `"name":"b"`
	for name, body := range map[string]string{
		"interleaved":       events(call(`"index":0,"id":"x",`, head), call(`"index":1,"id":"y",`, whole), call(`"index":0,`, tail)) + done,
		"index always zero": events(call(`"index":0,"id":"x",`, head), call(`"index":0,`, tail), call(`"index":0,"id":"y",`, whole)) + done,
		"no index or id":    events(call("", head), call("", tail), call("", whole)) + done,
		"object arguments":  `{"choices":[{"message":{"tool_calls":[{"function":{"name":"a","arguments":{"n":1}}},{"function":{"name":"b"}}]}}]}`,
	} {
		reply, err := answering(t, body).Chat(t.Context(), hello(), func(string) {})
		var got []string
		for _, c := range reply.ToolCalls {
			got = append(got, c.Name+c.Arguments)
		}
		if err != nil || !slices.Equal(got, []string{`a{"n":1}`, `b{}`}) {
			t.Fatalf("%s: calls = %q, %v", name, got, err)
		}
		if a, b := reply.ToolCalls[0].ID, reply.ToolCalls[1].ID; a == "" || b == "" || a == b {
			t.Errorf("%s: ids %q and %q cannot be told apart", name, a, b)
		}
	}
}

func TestBadRepliesAreNamed(t *testing.T) {
	start := events(`{"content":"hi"}`)
	for _, c := range []struct{ body, text, want string }{
		{start, "hi", "cut off"},
		{start + `data: {"choi`, "hi", "cut off"},
		{start + "data: nonsense\n\n", "hi", "not OpenAI-compatible"},
		{start + "data: {\"error\":{\"message\":\"out of memory\"}}\n\n", "hi", "out of memory"},
		{start + "error: {\"code\":400,\"message\":\"context size\"}\n\n" + done, "hi", "context size"},
		{`{"error":"no such model"}`, "", "no such model"},
		{`{"choices":[]}`, "", "no message"},
		{`<!doctype html>`, "", "web page"},
		{events(slices.Repeat([]string{`{"tool_calls":[{"function":{"name":"a"}}]}`}, 129)...), "", "128 tool calls"},
		{"data: " + strings.Repeat("x", 33<<20), "", "larger than 32 MiB"},
	} {
		reply, err := answering(t, c.body).Chat(t.Context(), hello(), func(string) {})
		wantError(t, err, c.want)
		if reply.Content != c.text {
			t.Errorf("%s: text = %q, want %q", c.want, reply.Content, c.text)
		}
	}
}
