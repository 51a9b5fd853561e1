package llm

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
)

// maxChatReply is generous because a stream wraps each token in some 250 bytes.
const maxChatReply = 32 << 20

// A Message is one turn of a chat.
type Message struct {
	Role, Content string     // Role is system, user, assistant or tool
	ToolCalls     []ToolCall // what an assistant asks for
	ToolCallID    string     // the call that a tool's message answers
}

// A ToolCall is a model's request to run a tool. Arguments is meant to be a
// JSON object, but it is the model's own text and has not been checked.
type ToolCall struct{ ID, Name, Arguments string }

// A Tool is a function that the model may call.
type Tool struct {
	Name, Description string
	Parameters        json.RawMessage // a JSON Schema
}

// A Request asks for the next message of a chat.
type Request struct {
	Messages []Message
	Tools    []Tool

	// Schema asks for JSON of that shape. Not every server enforces it, so
	// the prompt should describe the shape too, and the caller must check.
	Schema json.RawMessage

	MaxTokens   int      // zero leaves it to the server
	Temperature *float64 // nil leaves it to the server
}

// A Reply is the model's message, and why it ended.
type Reply struct {
	Message
	Finish string // such as stop, length or tool_calls
}

// Chat returns the model's next message. If onText is not nil, it is given the
// text as it comes, each piece once: nothing is retried after the first piece.
// A stream that fails returns the text so far beside the error, and no tool
// calls, since they may be incomplete.
//
// If the server rejects the schema or the tools, Chat asks again without them.
func (c Client) Chat(ctx context.Context, req Request, onText func(delta string)) (Reply, error) {
	wire := newChatRequest(c.Model, req, onText != nil)
	for {
		var reply Reply
		err := c.post(ctx, "chat/completions", wire, maxChatReply, func(r io.Reader) (err error) {
			reply, err = c.readReply(r, onText)
			if onText != nil && reply.Content != "" {
				return final(err)
			}
			return err
		})
		refused, ok := errors.AsType[*StatusError](err)
		if !ok || !wire.simplify(refused) {
			return reply, err
		}
	}
}

// simplify drops the part of the request that the server is most likely to
// have rejected, and reports whether there was one. Each part goes only once.
func (r *chatRequest) simplify(refused *StatusError) bool {
	if refused.Status != http.StatusBadRequest && refused.Status != http.StatusUnprocessableEntity {
		return false
	}
	blames := func(word string) bool { return strings.Contains(strings.ToLower(refused.Message), word) }
	switch {
	case r.MaxTokens > 0 && blames("max_completion_tokens"):
		r.MaxTokens, r.MaxCompletionTokens = 0, r.MaxTokens
	case r.Temperature != nil && blames("temperature"):
		r.Temperature = nil
	case len(r.Tools) > 0 && (r.Format == nil || blames("tool")):
		r.Tools = nil
	case r.Format != nil:
		r.Format = nil
	default:
		return false
	}
	return true
}
