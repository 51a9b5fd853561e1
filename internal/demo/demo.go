// Package demo fills a server with a small invented life, through its API, so
// that every view of the panel has something to show. Everyone in it is made up.
package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"
)

// A Clock lets the life's records be made at their own times.
type Clock struct{ behind atomic.Int64 }

// Now is for the server that is being filled.
func (c *Clock) Now() time.Time { return time.Now().Add(-time.Duration(c.behind.Load())) }

type fields = map[string]any

// A teller makes requests until one fails.
type teller struct {
	ctx    context.Context
	server http.Handler
	token  string
	clock  *Clock
	err    error
}

// Fill tells the life to a server that runs on the clock.
func Fill(ctx context.Context, server http.Handler, token string, clock *Clock) error {
	t := &teller{ctx: ctx, server: server, token: token, clock: clock}
	t.spring()
	t.summer()
	t.lately()
	return t.err
}

func (t *teller) ago(days float64) { t.clock.behind.Store(int64(days * float64(24*time.Hour))) }

func (t *teller) post(path string, body fields) {
	if t.err != nil {
		return
	}
	raw, _ := json.Marshal(body) // it holds only plain values
	request := httptest.NewRequestWithContext(t.ctx, http.MethodPost, "http://localhost/v1/"+path, bytes.NewReader(raw))
	request.Header.Set("Authorization", "Bearer "+t.token)
	answer := httptest.NewRecorder()
	if t.server.ServeHTTP(answer, request); answer.Code >= http.StatusMultipleChoices {
		t.err = fmt.Errorf("fill the demo: %s: %s", path, strings.TrimSpace(answer.Body.String()))
	}
}

// remember stores each text, a little after the one before.
func (t *teller) remember(with fields, texts ...string) {
	for _, text := range texts {
		body := fields{"content": text}
		for name, value := range with {
			body[name] = value
		}
		t.post("memories", body)
		t.post("recall", fields{"query": text, "limit": 1}) // which waits until it has been compared
		t.clock.behind.Store(t.clock.behind.Load() * 97 / 100)
	}
}

func (t *teller) answer(session string, answers ...string) {
	for _, text := range answers {
		t.post("interviews/"+session+"/answers", fields{"answer": text})
	}
}

// talk logs turns that alternate from the user's.
func (t *teller) talk(conversation, project, agent string, texts ...string) {
	var turns []fields
	for i, text := range texts {
		turns = append(turns, fields{"role": []string{"user", "assistant"}[i%2], "content": text})
	}
	t.post("conversations/"+conversation+"/turns", fields{"turns": turns, "project": project, "agent": agent})
	t.post("maintenance/extract", fields{})
}
