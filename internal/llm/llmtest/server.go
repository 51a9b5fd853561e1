// Package llmtest is a scripted OpenAI-compatible server for tests. It shares
// no wire code with package llm, so that each checks the other.
package llmtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/llm"
)

// A Step is the answer to one chat request. A client's retry takes a step of
// its own.
type Step struct {
	Text  string // streamed a word at a time; with Status, the error's message
	Calls []llm.ToolCall

	Status     int // fails the request with this status
	RetryAfter string

	// Hang goes silent until the client gives up, and Cut drops the
	// connection. In a stream, either happens after Text.
	Hang, Cut bool
}

// A Server answers chat requests from a script, and embeds any text. It is
// safe for concurrent use.
type Server struct {
	URL string // the base, for llm.Client

	closing chan struct{}

	mu       sync.Mutex
	script   []Step
	fallback func(llm.Request) Step
	requests []llm.Request
}

// New starts a server on loopback that stops when the test ends.
func New(t testing.TB) *Server {
	t.Helper()
	s := &Server{closing: make(chan struct{})}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", s.chat)
	mux.HandleFunc("POST /v1/embeddings", embeddings)
	server := httptest.NewServer(mux)
	s.URL = server.URL + "/v1"
	t.Cleanup(func() {
		close(s.closing)
		server.Close()
	})
	return s
}

// Script adds steps to those waiting. Each answers one request, in order.
func (s *Server) Script(steps ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, steps...)
}

// Respond sets what answers when the script is empty. Without it, such a
// request gets a 404 that says so, which no client retries.
func (s *Server) Respond(fn func(llm.Request) Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fallback = fn
}

// Requests returns the chat requests received so far, oldest first.
func (s *Server) Requests() []llm.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) next(req llm.Request) Step {
	s.mu.Lock()
	s.requests = append(s.requests, req)
	step := Step{Status: http.StatusNotFound, Text: "llmtest: the script has no step left"}
	fallback := s.fallback
	if len(s.script) > 0 {
		step, s.script, fallback = s.script[0], s.script[1:], nil
	}
	s.mu.Unlock()
	if fallback != nil {
		return fallback(req) // outside the lock, so that it may block or call s
	}
	return step
}

type object = map[string]any

// receive reads the body to its end, after which net/http notices a client
// that has gone. It answers a bad body itself, and returns false.
func receive(w http.ResponseWriter, r *http.Request, into any) bool {
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(body, into)
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
	}
	return err == nil
}

func refuse(w http.ResponseWriter, status int, message string) {
	send(w, status, object{"error": object{"message": message}})
}

func send(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}
