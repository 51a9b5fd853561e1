package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/hyphel-memory/hyphel/chat"
	"github.com/hyphel-memory/hyphel/settings"
)

const eventStreamType = "text/event-stream"

func (s *Server) chatOperations() []*operation {
	send := define("chat", "POST /v1/chat", "Answer a message or a command, and log both.", func(ctx context.Context, f settings.Frame, in chatting) (chat.Reply, error) {
		return s.chat.Send(ctx, f, in.Message, nil)
	}).allow(agent)
	send.serve, send.streams = s.serveChat, true
	return []*operation{send, define("listCommands", "GET /v1/chat/commands", "List the commands of a chat.", listCommands).atOnce().allow(reader)}
}

type chatting struct {
	chat.Message
	Stream bool `json:"stream,omitempty" jsonschema_description:"Answer with server-sent events: text, with each piece of the reply, and then done, with the whole answer, or error."`
}

type commandList struct {
	Commands []chat.Command `json:"commands"`
}

func listCommands(context.Context, settings.Frame, none) (commandList, error) {
	return commandList{chat.Commands()}, nil
}

func (s *Server) serveChat(w http.ResponseWriter, r *http.Request, f settings.Frame, input []byte) error {
	in, err := decode[chatting](input)
	if err != nil {
		return err
	}
	var onText func(string)
	stream := eventStream{w: w}
	if in.Stream {
		onText = func(text string) { stream.send("text", object{"text": text}) }
	}
	reply, err := s.chat.Send(r.Context(), f, in.Message, onText)
	return stream.finish(reply, err, in.Stream)
}

// An eventStream writes server-sent events. Until the first, the answer can
// still be an error with its own status.
type eventStream struct {
	w     http.ResponseWriter
	begun bool
}

// finish gives the outcome, as the last event if the caller asked for events.
func (e *eventStream) finish(out any, err error, streaming bool) error {
	switch _, code := classify(err); {
	case err != nil && !e.begun:
		return err
	case err != nil:
		e.send("error", failure{problem{code, err.Error()}})
	case streaming:
		e.send("done", out)
	default:
		answer(e.w, http.StatusOK, out)
	}
	return nil
}

// send drops its errors: a client that has gone, or does not read, ends the request.
func (e *eventStream) send(event string, body any) {
	if !e.begun {
		e.w.Header().Set("Content-Type", eventStreamType+"; charset=utf-8")
		e.begun = true
	}
	raw, _ := json.Marshal(body)
	control := http.NewResponseController(e.w)
	_ = control.SetWriteDeadline(time.Now().Add(sendWait))
	_, _ = fmt.Fprintf(e.w, "event: %s\ndata: %s\n\n", event, raw)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}
