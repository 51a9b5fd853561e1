// Package proxy adds memory to a chat completion on its way to the model: the
// context goes in, the reply comes back as it is, and the new turns are logged.
// Who is calling is left to package api, and which turns are new to package learn.
package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/block"
	"github.com/hyphel-memory/hyphel/settings"
)

// ConversationHeader names the conversation in a request, and in its answer.
const ConversationHeader = "Hyphel-Conversation"

// sendWait is how long a client may leave a piece of the reply unread.
const sendWait = time.Minute

// The model's failures to answer at all. An error that it answers with is passed on.
var (
	ErrUnreachable = errors.New("the model did not answer")
	ErrSilent      = errors.New("the model stayed silent for longer than --llm-timeout")
)

// A Proxy stands in front of one model. It is safe for concurrent use.
type Proxy struct {
	Model  llm.Client
	Blocks *block.Builder
	Logger *conversation.Logger
	Uses   *recall.UseRecorder
	Log    *slog.Logger
}

// Complete answers a request. Nothing but its body reaches the
// model. An error means that nothing was written. If the model breaks off, so does
// the answer, by [http.ErrAbortHandler].
func (p Proxy) Complete(ctx context.Context, w http.ResponseWriter, f settings.Frame, conversation string, req Request) error {
	x := &exchange{Proxy: p, frame: f, transcript: req.transcript(conversation), writes: f.MemoryEnabled && f.Role.Covers(settings.RoleAgent)}
	if x.writes {
		if err := p.Logger.CheckTranscript(ctx, f, x.transcript); err != nil {
			return err
		}
	}
	// A preview, so that a failed try uses up no reminder.
	given, err := p.Blocks.Build(ctx, f, recall.Prompt{Message: question(x.transcript), History: history(x.transcript), Preview: true})
	if err != nil {
		return err
	}
	x.trace = given.Trace
	begun := false
	err = p.Model.Forward(ctx, req.encode(p.Model.Model, given.Text), func(status int, header http.Header, reply io.Reader) error {
		begun = true
		// What the model took is logged, even if the client then hangs up.
		return x.relay(context.WithoutCancel(ctx), w, status, header, reply)
	})
	switch {
	case err == nil:
		return nil
	case begun:
		panic(http.ErrAbortHandler)
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w: %w", ErrSilent, err)
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, err)
}

// An exchange is one request and its reply.
type exchange struct {
	Proxy
	frame      settings.Frame
	transcript conversation.Transcript
	trace      []recall.Choice
	asked      conversation.Bookmark
	writes     bool // there is more to log
}

func (x *exchange) relay(ctx context.Context, w http.ResponseWriter, status int, header http.Header, body io.Reader) error {
	copyHeader(w.Header(), header)
	if x.writes = x.writes && status == http.StatusOK; x.writes {
		var err error
		if x.asked, err = x.Logger.LogLatest(ctx, x.frame, x.transcript); err != nil {
			x.Log.Error("the proxy could not log a message", "error", err)
		} else if x.asked.Conversation != "" {
			w.Header().Set(ConversationHeader, url.PathEscape(x.asked.Conversation))
		}
	}
	w.WriteHeader(status)
	control := http.NewResponseController(w)
	defer control.SetWriteDeadline(time.Time{}) //nolint:errcheck // not every writer has one
	_ = control.Flush()

	var r reply
	for buffer := make([]byte, 32<<10); ; {
		n, err := body.Read(buffer)
		// Before the client sees the end, so that its next request finds the reply.
		if r.add(buffer[:n]); r.done || errors.Is(err, io.EOF) {
			x.finish(ctx, &r)
		}
		_ = control.SetWriteDeadline(time.Now().Add(sendWait))
		if _, err := w.Write(buffer[:n]); err != nil {
			return err
		}
		_ = control.Flush()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// finish logs a reply that came whole. A failure to is no reason to withhold it.
func (x *exchange) finish(ctx context.Context, r *reply) {
	if !x.writes || !r.end() {
		return
	}
	x.writes = false
	// In a round of tool calls, a memory counts once, and a reminder stays until the model speaks.
	used := slices.DeleteFunc(x.trace, func(c recall.Choice) bool {
		return c.Reason == recall.AsReminder && r.calls || c.Reason != recall.AsReminder && len(x.transcript.Latest) == 0
	})
	err := x.Uses.Record(ctx, x.frame, used)
	if text := storable(r.text.String()); text != "" {
		err = errors.Join(err, x.Logger.LogReply(ctx, x.frame, x.asked, text))
	}
	if err != nil {
		x.Log.Error("the proxy could not log a reply", "error", err)
	}
}

// copyHeader leaves out what is about the model's connection or its site.
func copyHeader(to, from http.Header) {
	for name, values := range from {
		switch name {
		case "Connection", "Keep-Alive", "Trailer", "Upgrade", "Content-Length", "Set-Cookie", "Alt-Svc", "Strict-Transport-Security", "Cache-Control", ConversationHeader:
		default:
			if !strings.HasPrefix(name, "Access-Control-") && !strings.HasPrefix(name, "Proxy-") {
				to[name] = values
			}
		}
	}
}
