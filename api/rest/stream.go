package rest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

const eventStreamType = "text/event-stream"

// WebsocketType is what an operation gives that answers over a websocket.
const WebsocketType = "websocket"

// SendWait is how long a stream waits for its client to take a message, before it drops that client.
const SendWait = 10 * time.Second

// An EventStream writes server-sent events. Until the first, the answer can
// still be an error with its own status.
type EventStream struct {
	W     http.ResponseWriter
	begun bool
}

// Finish gives the outcome, as the last event if the caller asked for events.
func (e *EventStream) Finish(out any, err error, streaming bool) error {
	switch _, code := Classify(err); {
	case err != nil && !e.begun:
		return err
	case err != nil:
		e.Send("error", failure{problem{code, err.Error()}})
	case streaming:
		e.Send("done", out)
	default:
		WriteJSON(e.W, http.StatusOK, out)
	}
	return nil
}

// Send drops its errors: a client that has gone, or does not read, ends the request.
func (e *EventStream) Send(event string, body any) {
	if !e.begun {
		e.W.Header().Set("Content-Type", eventStreamType+"; charset=utf-8")
		e.begun = true
	}
	raw, _ := json.Marshal(body)
	control := http.NewResponseController(e.W)
	_ = control.SetWriteDeadline(time.Now().Add(SendWait))
	_, _ = fmt.Fprintf(e.W, "event: %s\ndata: %s\n\n", event, raw)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}
