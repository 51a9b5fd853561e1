package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// J is a JSON object.
type J = map[string]any

// A Reply is a server's answer. Its Value is the body, if that is JSON.
type Reply struct {
	Value
	Status int
	Header http.Header
	Body   []byte
}

// Request returns a request with the owner's token. A route is a method and a
// path, as in "GET /v1/status". A string or []byte body is sent as it is, and
// any other as JSON.
func (s *Server) Request(route string, body ...any) *http.Request {
	s.t.Helper()
	var raw []byte
	var err error
	for _, b := range body {
		switch b := b.(type) {
		case string:
			raw = []byte(b)
		case []byte:
			raw = b
		default:
			raw, err = json.Marshal(b)
		}
	}
	s.must(err)
	method, path, _ := strings.Cut(route, " ")
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, bytes.NewReader(raw))
	s.must(err)
	r.Header.Set("Authorization", "Bearer "+s.Token)
	return r
}

// As makes a token with a role and any further fields, and returns the server as
// its holder calls it. That is for calls only, and until the next restart.
func (s *Server) As(role string, fields ...J) *Server {
	s.t.Helper()
	token := s.OK("POST /v1/tokens", merged(J{"role": role}, fields)).Text("token")
	return &Server{URL: s.URL, Token: token, Data: s.Data, API: s.API, t: s.t, web: s.web}
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// Send makes a request, and checks its answer against /openapi.json.
func (s *Server) Send(r *http.Request) Reply {
	s.t.Helper()
	response, err := s.web.Client().Do(r)
	s.must(err)
	defer response.Body.Close()
	reply := Reply{Value: Value{t: s.t}, Status: response.StatusCode, Header: response.Header}
	reply.Body, err = io.ReadAll(response.Body)
	s.must(err)
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	if mediaType == jsonType {
		s.must(json.Unmarshal(reply.Body, &reply.Data))
	}
	if err := s.contract().check(r.Method, r.URL.EscapedPath(), reply.Status, mediaType, reply.Data); err != nil {
		s.t.Errorf("%s %s: the answer %d does not fit /openapi.json: %v", r.Method, r.URL.Path, reply.Status, err)
	}
	return reply
}

// Call makes a request as [Server.Request] reads it, whatever its outcome.
func (s *Server) Call(route string, body ...any) Reply {
	s.t.Helper()
	return s.Send(s.Request(route, body...))
}

// OK is Call for a request that must succeed.
func (s *Server) OK(route string, body ...any) Reply {
	s.t.Helper()
	reply := s.Call(route, body...)
	if reply.Status >= http.StatusMultipleChoices {
		s.t.Fatalf("%.200s: got %d %s", route, reply.Status, reply.Body)
	}
	return reply
}

// Refused is Call for a request that must fail with a status, and with a message
// that holds some words.
func (s *Server) Refused(status int, words, route string, body ...any) Reply {
	s.t.Helper()
	reply := s.Call(route, body...)
	if reply.Status != status || !strings.Contains(reply.Text("error.message"), words) {
		s.t.Errorf("%.200s %.200v: got %d %.300s, want %d with %q", route, body, reply.Status, reply.Body, status, words)
	}
	return reply
}

func merged(all J, more []J) J {
	for _, fields := range more {
		maps.Copy(all, fields)
	}
	return all
}

// Remember stores a memory, with any further fields.
func (s *Server) Remember(content string, fields ...J) Reply {
	s.t.Helper()
	return s.OK("POST /v1/memories", merged(J{"content": content}, fields))
}

// Recall asks a query, with any further fields.
func (s *Server) Recall(query string, fields ...J) Reply {
	s.t.Helper()
	return s.OK("POST /v1/recall", merged(J{"query": query}, fields))
}

// Link links two memories.
func (s *Server) Link(from Reply, linkType string, to Reply) Reply {
	s.t.Helper()
	return s.OK("POST /v1/links", J{"from": from.ID(), "type": linkType, "to": to.ID(), "user": from.Text("user")})
}

// Events is an open event stream.
type Events struct {
	server *Server
	conn   *websocket.Conn
}

// Follow opens /v1/events with a query string, until the test ends.
func (s *Server) Follow(query string) Events {
	s.t.Helper()
	header := http.Header{"Authorization": {"Bearer " + s.Token}}
	conn, response, err := new(websocket.Dialer).Dial("ws"+strings.TrimPrefix(s.URL, "http")+"/v1/events?"+query, header)
	s.must(err)
	_ = response.Body.Close()
	s.t.Cleanup(func() { _ = conn.Close() })
	return Events{s, conn}
}

// Next waits for an event whose type starts with a prefix, and skips the others.
func (e Events) Next(prefix string) Value {
	s := e.server
	s.t.Helper()
	s.must(e.conn.SetReadDeadline(time.Now().Add(time.Minute)))
	for {
		event := Value{t: s.t}
		s.must(e.conn.ReadJSON(&event.Data))
		s.must(s.contract().check(http.MethodGet, "/v1/events", http.StatusSwitchingProtocols, jsonType, event.Data))
		if strings.HasPrefix(event.Text("type"), prefix) {
			return event
		}
	}
}

// WantEnd waits for the server to hang up.
func (e Events) WantEnd() {
	e.server.t.Helper()
	err := e.conn.SetReadDeadline(time.Now().Add(time.Minute))
	for err == nil {
		_, _, err = e.conn.ReadMessage()
	}
	if !websocket.IsCloseError(err, websocket.CloseGoingAway) {
		e.server.t.Errorf("the stream ended with %v", err)
	}
}
