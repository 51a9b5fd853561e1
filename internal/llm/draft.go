package llm

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
)

const maxToolCalls = 128

// A draft is a reply being put together from its pieces.
type draft struct {
	onText func(string)
	text   strings.Builder
	calls  []*draftCall
	finish string
}

type draftCall struct {
	index     int
	id, name  string
	arguments strings.Builder
}

func (d *draft) add(c completion) error {
	if len(c.Choices) == 0 {
		return nil // such as a report of usage
	}
	choice := c.Choices[0]
	d.finish = cmp.Or(choice.Finish, d.finish)
	piece := cmp.Or(choice.Delta, choice.Message, &wireMessage{})
	text := cmp.Or(string(piece.Content), piece.Refusal)
	d.text.WriteString(text)
	if text != "" && d.onText != nil {
		d.onText(text)
	}
	for _, part := range piece.ToolCalls {
		call := d.continued(part)
		if call == nil || choice.Delta == nil {
			if len(d.calls) == maxToolCalls {
				return fmt.Errorf("the reply has more than %d tool calls", maxToolCalls)
			}
			call = &draftCall{index: *cmp.Or(part.Index, new(len(d.calls)))}
			d.calls = append(d.calls, call)
		}
		call.id, call.name = cmp.Or(call.id, part.ID), cmp.Or(call.name, part.Function.Name)
		call.arguments.WriteString(string(part.Function.Arguments))
	}
	return nil
}

// continued returns the call that part adds to, or nil if it starts one. The
// index should decide, but some servers leave it out or always send zero.
func (d *draft) continued(part wireCall) *draftCall {
	for _, call := range slices.Backward(d.calls) {
		switch {
		case part.Index != nil && *part.Index != call.index:
		case part.ID != "" && call.id != "" && part.ID != call.id:
		case part.Index == nil && part.ID == "" && part.Function.Name != "":
		default:
			return call
		}
	}
	return nil
}

// reply gives every call an id and arguments, so that it can be answered.
func (d *draft) reply() Reply {
	reply := Reply{Message: Message{Role: "assistant", Content: d.text.String()}, Finish: d.finish}
	for _, call := range d.calls {
		reply.ToolCalls = append(reply.ToolCalls, ToolCall{
			ID:        cmp.Or(call.id, "call_"+rand.Text()),
			Name:      call.name,
			Arguments: cmp.Or(call.arguments.String(), "{}"),
		})
	}
	return reply
}
