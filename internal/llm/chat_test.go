package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

func scripted(t *testing.T, steps ...llmtest.Step) (llm.Client, *llmtest.Server) {
	s := llmtest.New(t)
	s.Script(steps...)
	return llm.Client{URL: s.URL, Model: "fake"}, s
}

func serving(t *testing.T, handle http.HandlerFunc) llm.Client {
	s := httptest.NewServer(handle)
	t.Cleanup(s.Close)
	return llm.Client{URL: s.URL + "/v1/", Model: "fake"}
}

// answering gives every request the same body.
func answering(t *testing.T, body string) llm.Client {
	return serving(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
}

func hello() llm.Request {
	return llm.Request{Messages: []llm.Message{{Role: "user", Content: "hello"}}}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("error = %v, want one with %q", err, words)
	}
}

func TestRequestAndReplyArriveWhole(t *testing.T) {
	calls := []llm.ToolCall{{ID: "a", Name: "recall", Arguments: `{"query":"東京"}`}, {ID: "b", Name: "list", Arguments: `{}`}}
	req := llm.Request{
		Messages: []llm.Message{
			{Role: "assistant", ToolCalls: calls},
			{Role: "tool", Content: "nothing", ToolCallID: "a"},
		},
		Tools:       []llm.Tool{{Name: "recall", Description: "Search", Parameters: json.RawMessage(`{"type":"object"}`)}},
		Schema:      json.RawMessage(`{"type":"array"}`),
		MaxTokens:   7,
		Temperature: new(0.0),
	}
	want := llm.Reply{Message: llm.Message{Role: "assistant", Content: "let me look", ToolCalls: calls}, Finish: "tool_calls"}
	var pieces []string
	for _, onText := range []func(string){nil, func(s string) { pieces = append(pieces, s) }} {
		c, s := scripted(t, llmtest.Step{Text: "let me look", Calls: calls})
		got, err := c.Chat(t.Context(), req, onText)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Chat = %+v, %v; want %+v", got, err, want)
		}
		if sent := s.Requests(); !reflect.DeepEqual(sent, []llm.Request{req}) {
			t.Errorf("the server received %+v, want %+v", sent, req)
		}
	}
	if !slices.Equal(pieces, []string{"let ", "me ", "look"}) {
		t.Errorf("pieces = %q", pieces)
	}
}

func TestRejectedPartsAreDropped(t *testing.T) {
	for blame, want := range map[string][3]bool{ // tools, schema and temperature in the second request
		"this model does not support Tools": {false, true, true},
		"unknown field response_format":     {true, false, true},
		"temperature is not supported":      {true, true, false},
		"use max_completion_tokens instead": {true, true, true},
	} {
		c, s := scripted(t, llmtest.Step{Status: 400, Text: blame}, llmtest.Step{Text: "fine"})
		req := llm.Request{Tools: []llm.Tool{{Name: "recall"}}, Schema: json.RawMessage(`{}`), MaxTokens: 5, Temperature: new(0.2)}
		if reply, err := c.Chat(t.Context(), req, nil); err != nil || reply.Content != "fine" {
			t.Fatalf("%s: Chat = %+v, %v", blame, reply, err)
		}
		second := s.Requests()[1]
		if got := [3]bool{second.Tools != nil, second.Schema != nil, second.Temperature != nil}; got != want || second.MaxTokens != 5 {
			t.Errorf("%s: the second request is %+v", blame, second)
		}
	}
}

func TestToolsAreDroppedOnlyOnce(t *testing.T) {
	c, s := scripted(t)
	s.Respond(func(llm.Request) llmtest.Step { return llmtest.Step{Status: 400, Text: "too long"} })
	_, err := c.Chat(t.Context(), llm.Request{Tools: []llm.Tool{{Name: "recall"}}}, nil)
	wantError(t, err, "too long")
	if n := len(s.Requests()); n != 2 {
		t.Errorf("%d requests, want 2", n)
	}
}

func TestCutStreamReturnsItsTextAndIsNotRetried(t *testing.T) {
	c, s := scripted(t, llmtest.Step{Text: "so far", Calls: []llm.ToolCall{{Name: "forget"}}, Cut: true}, llmtest.Step{Text: "again"})
	reply, err := c.Chat(t.Context(), hello(), func(string) {})
	wantError(t, err, "cut off")
	if reply.Content != "so far" || reply.ToolCalls != nil || len(s.Requests()) != 1 {
		t.Errorf("reply = %+v after %d requests", reply, len(s.Requests()))
	}
}

func TestSilenceTimesOut(t *testing.T) {
	for _, step := range []llmtest.Step{{Hang: true}, {Text: "so far", Hang: true}} {
		c, _ := scripted(t, step)
		c.Timeout = 100 * time.Millisecond
		var seen string
		reply, err := c.Chat(t.Context(), hello(), func(s string) { seen += s })
		wantError(t, err, "nothing came for 100ms")
		if !errors.Is(err, context.DeadlineExceeded) || reply.Content != seen {
			t.Errorf("Chat = %+v, %v after delivering %q", reply, err, seen)
		}
	}
}

func TestCancellingStopsAStream(t *testing.T) {
	c, _ := scripted(t, llmtest.Step{Text: "word", Hang: true})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reply, err := c.Chat(ctx, hello(), func(string) { cancel() })
	if !errors.Is(err, context.Canceled) || reply.Content != "word" {
		t.Errorf("Chat = %+v, %v", reply, err)
	}
}
