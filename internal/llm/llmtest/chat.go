package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/llm"
)

type chatRequest struct {
	Messages []struct {
		Role, Content string
		ToolCallID    string `json:"tool_call_id"`
		ToolCalls     []struct {
			ID       string
			Function struct{ Name, Arguments string }
		} `json:"tool_calls"`
	}
	Tools  []struct{ Function llm.Tool }
	Format struct {
		JSONSchema struct{ Schema json.RawMessage } `json:"json_schema"`
	} `json:"response_format"`
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	Temperature         *float64
	Stream              bool
}

func (c chatRequest) request() llm.Request {
	req := llm.Request{
		Schema:      c.Format.JSONSchema.Schema,
		MaxTokens:   cmp.Or(c.MaxTokens, c.MaxCompletionTokens),
		Temperature: c.Temperature,
	}
	for _, m := range c.Messages {
		message := llm.Message{Role: m.Role, Content: m.Content, ToolCallID: m.ToolCallID}
		for _, call := range m.ToolCalls {
			message.ToolCalls = append(message.ToolCalls,
				llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
		req.Messages = append(req.Messages, message)
	}
	for _, tool := range c.Tools {
		req.Tools = append(req.Tools, tool.Function)
	}
	return req
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	var body chatRequest
	if !receive(w, r, &body) {
		return
	}
	step := s.next(body.request())
	switch {
	case step.Status != 0 && step.Status != http.StatusOK:
		if step.RetryAfter != "" {
			w.Header().Set("Retry-After", step.RetryAfter)
		}
		refuse(w, step.Status, step.Text)
	case body.Stream:
		s.stream(w, r, step)
	default:
		s.interrupt(r, step)
		var calls []object
		for i, call := range step.Calls {
			calls = append(calls, toolCall(i, call))
		}
		message := object{"role": "assistant", "content": step.Text, "tool_calls": calls}
		send(w, http.StatusOK, object{"choices": []object{{"message": message, "finish_reason": step.finish()}}})
	}
}

// stream sends text by the word and arguments in halves, as real servers split
// them.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, step Step) {
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(delta object, finish any) {
		data, _ := json.Marshal(object{"choices": []object{{"delta": delta, "finish_reason": finish}}})
		fmt.Fprintf(w, "data: %s\n\n", data)
		w.(http.Flusher).Flush()
	}
	for word := range strings.SplitAfterSeq(step.Text, " ") {
		if word != "" {
			event(object{"content": word}, nil)
		}
	}
	for i, call := range step.Calls {
		arguments := []rune(call.Arguments)
		half := len(arguments) / 2
		call.Arguments = string(arguments[:half])
		head := toolCall(i, call)
		head["index"] = i
		tail := object{"index": i, "function": object{"arguments": string(arguments[half:])}}
		event(object{"tool_calls": []object{head}}, nil)
		event(object{"tool_calls": []object{tail}}, nil)
	}
	s.interrupt(r, step)
	event(object{}, step.finish())
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// interrupt carries out Hang and Cut. It returns only if the step has neither.
func (s *Server) interrupt(r *http.Request, step Step) {
	if step.Hang {
		select {
		case <-r.Context().Done():
		case <-s.closing:
		}
	}
	if step.Hang || step.Cut {
		panic(http.ErrAbortHandler) // how a handler drops its connection
	}
}

func (s Step) finish() string {
	if len(s.Calls) > 0 {
		return "tool_calls"
	}
	return "stop"
}

func toolCall(i int, call llm.ToolCall) object {
	return object{
		"id":       cmp.Or(call.ID, fmt.Sprintf("call_%d", i+1)),
		"type":     "function",
		"function": object{"name": call.Name, "arguments": call.Arguments},
	}
}
