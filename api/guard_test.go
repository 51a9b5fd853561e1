package api_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

func TestEveryRouteIsGuarded(t *testing.T) {
	s := start(t)
	parameter := regexp.MustCompile(`\{\w+\}`)
	want := func(status int, route string, spoil func(*http.Request)) {
		t.Helper()
		r := s.Request(parameter.ReplaceAllString(route, "x"))
		spoil(r)
		if reply := s.Send(r); reply.Status != status {
			t.Errorf("%s with Host %s and %v: got %d, want %d", route, r.Host, r.Header, reply.Status, status)
		}
	}
	for _, route := range s.Routes() {
		for _, header := range []string{"", "Bearer ", "Bearer wrong", "Basic " + s.Token} {
			want(http.StatusUnauthorized, route, func(r *http.Request) { r.Header.Set("Authorization", header) })
		}
	}
	for _, route := range append(s.Routes(), "GET /", "GET /healthz", "GET /openapi.json", "GET /nothing") {
		want(http.StatusForbidden, route, func(r *http.Request) { r.Host = "localhost.example.com" })
		for _, origin := range []string{"https://example.com", "null", "http://127.0.0.1:1"} {
			want(http.StatusForbidden, route, func(r *http.Request) { r.Header.Set("Origin", origin) })
		}
	}
	want(http.StatusOK, "GET /v1/status", func(r *http.Request) { r.Header.Set("Origin", s.URL) })
	want(http.StatusOK, "GET /v1/status", func(r *http.Request) { r.Host = "localhost:7450" })
	want(http.StatusOK, "GET /healthz", func(r *http.Request) { r.Header.Del("Authorization") })
}

func TestTheWebsocketHandshakeIsGuarded(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		token  string
		header http.Header
		want   int
	}{
		{s.Token, http.Header{"Origin": {s.URL}}, http.StatusSwitchingProtocols},
		{"wrong", nil, http.StatusUnauthorized},
		{s.Token, http.Header{"Origin": {"https://example.com"}}, http.StatusForbidden},
		{s.Token, http.Header{"Host": {"example.com"}}, http.StatusForbidden},
	} {
		dialer := websocket.Dialer{Subprotocols: []string{"hyphel", "bearer." + c.token}}
		conn, response, err := dialer.Dial("ws"+strings.TrimPrefix(s.URL, "http")+"/v1/events", c.header)
		if response == nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); err == nil {
			_ = conn.Close()
		}
		if response.StatusCode != c.want {
			t.Errorf("with %v: got %d, want %d", c.header, response.StatusCode, c.want)
		}
	}
}
