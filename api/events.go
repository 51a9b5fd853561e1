package api

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	pingEvery = 30 * time.Second
	pollEvery = 2 * time.Second
)

type following struct {
	Since *uint64 `json:"since,omitempty" jsonschema:"minimum=0" jsonschema_description:"The seq of the last event that was seen. The default is the present."`
}

func (s *Server) eventsOperation() *rest.Operation {
	op := rest.Declare[following]("events", "GET /v1/events", "Follow a user's changes over a websocket.").Allow(readOnly)
	op.Serve, op.Gives, op.Output = s.events, rest.WebsocketType, reflect.TypeFor[browse.Event]()
	return op
}

func (s *Server) events(w http.ResponseWriter, r *http.Request, f settings.Frame, input []byte) error {
	in, err := rest.Decode[following](input)
	if err != nil {
		return err
	}
	changed := make(chan struct{}, 1)
	defer s.store.Watch(func(user string) {
		if user == f.User {
			select {
			case changed <- struct{}{}:
			default:
			}
		}
	})()
	// Before the handshake ends, so that a write made right after it is not missed.
	since, err := s.index.Head(r.Context(), f.User)
	if err != nil {
		return err
	}
	if in.Since != nil {
		since = *in.Since
	}
	upgrader := websocket.Upgrader{
		Subprotocols: []string{"hyphel"},
		CheckOrigin:  func(r *http.Request) bool { return s.auth.CheckSite(r) == nil },
		Error: func(w http.ResponseWriter, _ *http.Request, _ int, _ error) {
			s.fail(w, "", graph.Invalid("this route is a websocket; connect with a websocket client"))
		},
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil //nolint:nilerr // the upgrader has answered
	}
	ctx, hangUp := context.WithCancel(r.Context())
	var workers sync.WaitGroup
	workers.Go(func() {
		defer hangUp()
		discard(conn)
	})
	// Closing also ends a send that is stuck, which a stopping server would wait for.
	workers.Go(func() {
		<-ctx.Done()
		_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, ""), time.Now().Add(time.Second))
		_ = conn.Close()
	})
	s.follow(ctx, conn, f, since, changed)
	hangUp()
	workers.Wait()
	return nil
}

// discard reads until the client goes, which is what answers its pings.
func discard(conn *websocket.Conn) {
	conn.SetReadLimit(4096)
	for {
		if _, _, err := conn.ReadMessage(); err != nil {
			return
		}
	}
}

func (s *Server) follow(ctx context.Context, conn *websocket.Conn, f settings.Frame, since uint64, changed <-chan struct{}) {
	ping := time.NewTicker(pingEvery)
	defer ping.Stop()
	var poll <-chan time.Time
	if s.store.Peers() != nil { // a peer's word of a change can be lost
		poll = time.Tick(pollEvery)
	}
	for {
		f.Now = s.options.Clock()
		events, next, err := s.feed.Events(ctx, f, since)
		if errors.Is(err, graph.ErrUnavailable) { // it goes on when the database is back
			events, next = nil, since
		} else if err != nil {
			return
		}
		for _, event := range events {
			if conn.SetWriteDeadline(time.Now().Add(rest.SendWait)) != nil || conn.WriteJSON(event) != nil {
				return
			}
		}
		if next != since {
			since = next
			continue
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-poll:
		case <-ping.C:
			if conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(rest.SendWait)) != nil {
				return
			}
		}
	}
}
