// Package apitest gives a test a real Hyphel on loopback, with a clock that the
// test sets. Every answer has to fit /openapi.json, and every user's graph has
// to pass [graph.Check] when the test ends.
package apitest

import (
	"context"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/graph/pgstore"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/language/judge/judgetest"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
)

// Start is where a server's clock stands until the test moves it: a Monday.
const Start = "2026-06-15T12:00:00Z"

// A Server is a running Hyphel. Its calls are safe for concurrent use.
type Server struct {
	URL, Token, Data string
	API              *api.Server

	t       testing.TB
	options api.Options
	web     *httptest.Server
	now     atomic.Int64
}

// An Option changes how a server is opened.
type Option func(*api.Options)

// RealModel uses the default embedding model, as [modeltest.Dir] finds it.
func RealModel(t testing.TB) Option {
	modeltest.Dir(t)
	return func(o *api.Options) { o.Models, o.Reranker = os.Getenv("HYPHEL_MODELS"), "none" }
}

// RealReranker is RealModel with the default reranker too, and no hurry for it.
func RealReranker(t testing.TB) Option {
	modeltest.Dir(t)
	modeltest.RerankerDir(t)
	return func(o *api.Options) { o.Models, o.RerankTimeout = os.Getenv("HYPHEL_MODELS"), time.Minute }
}

// FakeModel embeds with [llmtest], to which texts that share words are near. A
// name that ends in a number, as in fake-768, gives that many dimensions.
func FakeModel(t testing.TB, name string) Option {
	url := llmtest.New(t).URL
	return func(o *api.Options) { o.Embedding = api.Endpoint{URL: url, Model: name} }
}

// New starts a server in UTC, with the reader's and the judge's models, and no other unless an option gives it one.
func New(t testing.TB, options ...Option) *Server {
	t.Helper()
	s := &Server{t: t}
	s.SetClock(Start)
	s.options = api.Options{Data: t.TempDir(), Models: t.TempDir(), Offline: true, Timezone: "UTC", Clock: s.Now, Reader: readertest.Shared(t), Judge: judgetest.Shared(t)}
	s.Restart(options...)
	t.Cleanup(func() {
		s.Stop()
		if err := s.check(); err != nil {
			t.Errorf("the store is not sound after the test: %v", err)
		}
	})
	return s
}

// Restart stops the server if it runs, and opens its data directory again.
func (s *Server) Restart(options ...Option) {
	s.t.Helper()
	s.Stop()
	for _, option := range options {
		option(&s.options)
	}
	server, err := api.Open(s.options)
	if err != nil {
		s.t.Fatal(err)
	}
	s.API, s.web = server, httptest.NewServer(server)
	s.URL, s.Token, s.Data = s.web.URL, server.Token(), s.options.Data
}

// Stop stops the server cleanly.
func (s *Server) Stop() {
	s.t.Helper()
	if s.web == nil {
		return
	}
	if err := s.API.Close(); err != nil {
		s.t.Errorf("close the server: %v", err)
	}
	s.web.Close()
	s.web = nil
}

func (s *Server) check() (err error) {
	var store graph.Store
	ctx := context.Background() // the test's own has ended
	if s.options.Store != "" {
		store, err = pgstore.Open(ctx, s.options.Store)
	} else {
		store, err = badgerstore.Open(filepath.Join(s.Data, "store"))
	}
	if err != nil {
		return err
	}
	users, err := store.Users(ctx)
	for _, user := range users {
		err = errors.Join(err, store.View(ctx, user, graph.Check))
	}
	return errors.Join(err, store.Close())
}

// Now is the server's present.
func (s *Server) Now() time.Time { return time.UnixMilli(s.now.Load()).UTC() }

// SetClock moves the clock to a time in RFC 3339. It stands still otherwise.
func (s *Server) SetClock(to string) {
	s.t.Helper()
	at, err := time.Parse(time.RFC3339, to)
	if err != nil {
		s.t.Fatal(err)
	}
	s.now.Store(at.UnixMilli())
}

// Advance moves the clock on.
func (s *Server) Advance(by time.Duration) { s.now.Add(by.Milliseconds()) }

// Await asks until done is true, and fails the test after a minute.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Settle waits until the model has loaded or failed to, and no job is pending.
func (s *Server) Settle() {
	s.t.Helper()
	Await(s.t, "the server's jobs", func() bool {
		status := s.OK("GET /v1/status")
		return status.Text("embedder.state") != "loading" && status.Text("pending") == "0"
	})
}
