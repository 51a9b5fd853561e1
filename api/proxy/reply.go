package proxy

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// maxPiece bounds a plain reply or one event. A larger one is passed on unread.
const maxPiece = 32 << 20

// A reply reads the first choice of a completion as it goes by, plain or streamed.
// It goes by the first byte, since servers mislabel what they send.
type reply struct {
	text  strings.Builder
	calls bool // it calls a tool
	done  bool // the stream has said so

	unread                          []byte
	begun, plain, finished, spoiled bool
}

func (r *reply) add(chunk []byte) {
	if r.spoiled = r.spoiled || len(r.unread) > maxPiece; r.spoiled || r.done {
		return
	}
	if start := bytes.TrimSpace(chunk); !r.begun && len(start) > 0 {
		r.begun, r.plain = true, start[0] == '{'
	}
	for line := range bytes.Lines(chunk) {
		if r.unread = append(r.unread, line...); !r.plain && bytes.HasSuffix(line, []byte("\n")) {
			r.readLine()
		}
	}
}

func (r *reply) readLine() {
	data, isData := bytes.CutPrefix(r.unread, []byte("data:"))
	switch data = bytes.TrimSpace(data); {
	case !isData || len(data) == 0:
	case string(data) == "[DONE]":
		r.done = true
	default:
		r.read(data)
	}
	r.unread = r.unread[:0]
}

func (r *reply) read(data []byte) {
	type piece struct {
		Content      json.RawMessage
		ToolCalls    []json.RawMessage `json:"tool_calls"`
		FunctionCall any               `json:"function_call"`
	}
	var completion struct {
		Error   any
		Choices []struct {
			Index          int
			Message, Delta piece
			Finish         string `json:"finish_reason"`
		}
	}
	if json.Unmarshal(data, &completion) != nil || completion.Error != nil {
		r.spoiled = true
	}
	for _, choice := range completion.Choices {
		if choice.Index != 0 {
			continue
		}
		p := choice.Delta
		if r.plain {
			p = choice.Message
		}
		if r.text.Len() < graph.MaxTurnBytes {
			r.text.WriteString(textOf(p.Content))
		}
		r.calls = r.calls || len(p.ToolCalls) > 0 || p.FunctionCall != nil
		r.finished = r.finished || r.plain || choice.Finish != ""
		break
	}
}

// end reads what is left, and reports whether the reply came whole and with no error.
func (r *reply) end() bool {
	if r.plain {
		r.read(r.unread)
	} else {
		r.readLine()
	}
	return !r.spoiled && (r.finished || r.done)
}
