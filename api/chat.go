package api

import (
	"context"
	"net/http"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/chat"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) chatOperations() []*rest.Operation {
	send := rest.Define("chat", "POST /v1/chat", "Answer a message or a command, and log both.", func(ctx context.Context, f settings.Frame, in chatting) (chat.Reply, error) {
		return s.chat.Send(ctx, f, in.Message, nil)
	}).Allow(agent)
	send.Serve, send.Streams = s.serveChat, true
	return []*rest.Operation{send, rest.Define("listCommands", "GET /v1/chat/commands", "List the commands of a chat.", listCommands).AtOnce().Allow(readOnly)}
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
	in, err := rest.Decode[chatting](input)
	if err != nil {
		return err
	}
	var onText func(string)
	stream := rest.EventStream{W: w}
	if in.Stream {
		onText = func(text string) { stream.Send("text", rest.Object{"text": text}) }
	}
	reply, err := s.chat.Send(r.Context(), f, in.Message, onText)
	return stream.Finish(reply, err, in.Stream)
}
