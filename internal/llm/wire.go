package llm

import (
	"encoding/json"
	"strings"
)

// chatRequest is the body of POST /chat/completions.
type chatRequest struct {
	Model               string        `json:"model"`
	Messages            []wireMessage `json:"messages"`
	Tools               []wireTool    `json:"tools,omitempty"`
	Format              *wireFormat   `json:"response_format,omitempty"`
	MaxTokens           int           `json:"max_tokens,omitempty"`
	MaxCompletionTokens int           `json:"max_completion_tokens,omitempty"`
	Temperature         *float64      `json:"temperature,omitempty"`
	Stream              bool          `json:"stream,omitempty"`
}

type wireMessage struct {
	Role       string     `json:"role"`
	Content    content    `json:"content"`
	Refusal    string     `json:"refusal,omitempty"` // in place of content, when a model declines
	ToolCalls  []wireCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

// content is text. Some servers send a list of parts, with the model's thinking among them.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct{ Type, Text string }
	err := json.Unmarshal(data, &parts)
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			text.WriteString(part.Text)
		}
	}
	*c = content(text.String())
	return err
}

type wireCall struct {
	Index    *int   `json:"index,omitempty"` // only in a stream
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	} `json:"function"`
}

// arguments is JSON inside a string. Some servers send the JSON itself.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		*a = arguments(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(a))
}

type wireTool struct {
	Type     string `json:"type"`
	Function struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Parameters  json.RawMessage `json:"parameters,omitempty"`
	} `json:"function"`
}

type wireFormat struct {
	Type       string `json:"type"`
	JSONSchema struct {
		Name   string          `json:"name"`
		Schema json.RawMessage `json:"schema"`
	} `json:"json_schema"`
}

// completion is a whole reply, which fills Message, or one event of a stream,
// which fills Delta.
type completion struct {
	Error   json.RawMessage `json:"error"`
	Choices []struct {
		Message *wireMessage `json:"message"`
		Delta   *wireMessage `json:"delta"`
		Finish  string       `json:"finish_reason"`
	} `json:"choices"`
}

func newChatRequest(model string, req Request, stream bool) *chatRequest {
	out := &chatRequest{Model: model, MaxTokens: req.MaxTokens, Temperature: req.Temperature, Stream: stream}
	for _, m := range req.Messages {
		message := wireMessage{Role: m.Role, Content: content(m.Content), ToolCallID: m.ToolCallID}
		for _, c := range m.ToolCalls {
			call := wireCall{ID: c.ID, Type: "function"}
			call.Function.Name, call.Function.Arguments = c.Name, arguments(c.Arguments)
			message.ToolCalls = append(message.ToolCalls, call)
		}
		out.Messages = append(out.Messages, message)
	}
	for _, t := range req.Tools {
		tool := wireTool{Type: "function"}
		tool.Function.Name, tool.Function.Description, tool.Function.Parameters = t.Name, t.Description, t.Parameters
		out.Tools = append(out.Tools, tool)
	}
	if len(req.Schema) > 0 {
		out.Format = &wireFormat{Type: "json_schema"}
		out.Format.JSONSchema.Name, out.Format.JSONSchema.Schema = "reply", req.Schema
	}
	return out
}
