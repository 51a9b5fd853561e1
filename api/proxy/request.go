package proxy

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/settings"
)

// An object keeps its values as they were written, so that what is not understood
// is passed on, down to the order of a schema's properties.
type object map[string]json.RawMessage

func (o object) text(name string) (text string) {
	_ = json.Unmarshal(o[name], &text) // anything else is the model's to refuse
	return text
}

// A Request is the body of a chat completion.
type Request struct {
	fields   object
	messages []object
}

// Parse reads a request's body.
func Parse(body []byte) (r Request, err error) {
	if json.Unmarshal(body, &r.fields) != nil {
		return r, graph.Invalid("body: must be a JSON object")
	}
	if json.Unmarshal(r.fields["messages"], &r.messages) != nil || len(r.messages) == 0 {
		return r, graph.Invalid("messages: must be a list of one or more objects")
	}
	return r, nil
}

// EndUser returns whom an app says that it sends the request for, or nothing. A value that
// cannot name a user is an error, since passing over it would give one person another's memory.
func (r Request) EndUser() (string, error) {
	for _, field := range []string{"user", "safety_identifier"} {
		var number json.Number
		name, raw := r.fields.text(field), r.fields[field]
		if name == "" && raw != nil && string(raw) != `""` {
			if json.Unmarshal(raw, &number) != nil {
				return "", graph.Invalid("%s: must be a string, which chooses whose memory is used", field)
			}
			name = number.String()
		}
		if name == "" {
			continue
		}
		if (graph.Scope{User: name}).Validate() != nil || name == graph.SharedUser || name == settings.AnyUser {
			return "", graph.Invalid("%s: chooses whose memory is used, so it must be one line of at most %d characters, and neither * nor %s; or name the user in the header Hyphel-User",
				field, graph.MaxNameLength, graph.SharedUser)
		}
		return name, nil
	}
	return "", nil
}

// textOf reads a content, which is a string or a list of parts. Pictures, sound and
// files have no text.
func textOf(content json.RawMessage) (text string) {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(content, &text) == nil || json.Unmarshal(content, &parts) != nil {
		return text
	}
	var texts []string
	for _, part := range parts {
		if part.Type == "text" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// storable returns as much of a text as a turn can hold, since the model may well
// take what the log cannot.
func storable(text string) string {
	text = fence.WithoutEchoes(strings.ReplaceAll(text, "\x00", ""))
	return strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), graph.MaxTurnBytes)], ""))
}

// transcript has what the user and the assistant said, without instructions, tool
// calls and their results.
func (r Request) transcript(id string) conversation.Transcript {
	t := conversation.Transcript{Conversation: id}
	for i, m := range r.messages {
		role := graph.Role(m.text("role"))
		// An assistant's message at the very end is the start of the reply, for the model to go on from.
		if role != graph.RoleUser && (role != graph.RoleAssistant || i == len(r.messages)-1) {
			continue
		}
		u := conversation.Utterance{Role: role, Content: storable(textOf(m["content"]))}
		if name := m.text("name"); (graph.Scope{Agent: name}).Validate() == nil {
			u.Speaker = name
		}
		if u.Content != "" {
			t.Latest = append(t.Latest, u)
		}
		if role == graph.RoleAssistant {
			t.History, t.Latest = append(t.History, t.Latest...), nil
		}
	}
	if cut := len(t.Latest) - graph.MaxPage; cut > 0 {
		t.History, t.Latest = append(t.History, t.Latest[:cut]...), t.Latest[cut:]
	}
	return t
}

// question is what the user last said, which is also what a round of tool calls is about.
func question(t conversation.Transcript) string {
	for _, u := range slices.Backward(slices.Concat(t.History, t.Latest)) {
		if u.Role == graph.RoleUser {
			return u.Content
		}
	}
	return ""
}

// history is the texts that the model is sent anyway.
func history(t conversation.Transcript) (texts []string) {
	for _, u := range slices.Concat(t.History, t.Latest) {
		texts = append(texts, u.Content)
	}
	return texts
}

// encode returns the request for a model, with a context block. That joins the
// client's own instructions, since many chat templates take only one such message.
func (r Request) encode(model, block string) []byte {
	r.fields["model"] = marshal(model)
	if block == "" {
		return marshal(r.fields)
	}
	var own string
	var parts []json.RawMessage
	first := r.messages[0]
	instructs := first.text("role") == "system" || first.text("role") == "developer"
	switch {
	case instructs && json.Unmarshal(first["content"], &own) == nil:
		first["content"] = marshal(own + "\n\n" + block)
	case instructs && json.Unmarshal(first["content"], &parts) == nil:
		first["content"] = marshal(append(parts, marshal(map[string]string{"type": "text", "text": block})))
	default:
		r.messages = slices.Insert(r.messages, 0, object{"role": marshal("system"), "content": marshal(block)})
	}
	r.fields["messages"] = marshal(r.messages)
	return marshal(r.fields)
}

func marshal(v any) []byte {
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	_ = out.Encode(v) // it is made of strings and of what was JSON
	return bytes.TrimSpace(text.Bytes())
}
