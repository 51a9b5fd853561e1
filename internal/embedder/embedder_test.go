package embedder_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

// load runs an embedder until the test ends.
func load(t *testing.T, o embedder.Options) *embedder.Embedder {
	e, done := embedder.New(o), make(chan struct{})
	go func() {
		defer close(done)
		e.Load(t.Context())
	}()
	t.Cleanup(func() { <-done })
	return e
}

// endpoint embeds, unless refuse gives a status for the request.
func endpoint(t *testing.T, refuse func(*http.Request) int) embedder.Options {
	target, _ := url.Parse(llmtest.New(t).URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status := refuse(r); status != 0 {
			w.WriteHeader(status)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return embedder.Options{URL: server.URL, Model: "fake-32"}
}

func TestAMissingModelSaysWhy(t *testing.T) {
	dir := t.TempDir()
	e := load(t, embedder.Options{Hub: hub.Options{Dir: dir, Offline: true}})
	if model := e.Await(t.Context()); model != nil || e.Status().State != embedder.Unavailable || !strings.Contains(e.Status().Error, dir) {
		t.Errorf("got %v with %+v", model, e.Status())
	}
}

func TestAnEndpointThatComesAndGoesIsTriedAgain(t *testing.T) {
	var status atomic.Int32
	status.Store(http.StatusNotFound)
	e := load(t, endpoint(t, func(*http.Request) int { return int(status.Load()) }))
	if e.Await(t.Context()) != nil {
		t.Fatal("there is a model while the endpoint refuses")
	}
	status.Store(0)
	<-e.Ready()
	model := e.Current()

	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := model.Embed(gone, []string{"ferry"}); err == nil || e.Status().Error != "" {
		t.Errorf("a caller that left got %v, and the status is %+v", err, e.Status())
	}
	for _, next := range []int32{http.StatusNotFound, 0} {
		status.Store(next)
		_, err := model.Embed(t.Context(), []string{"ferry"})
		if down := next != 0; (err != nil) != down || (e.Status().Error != "") != down {
			t.Errorf("with status %d: got %v and %+v", next, err, e.Status())
		}
	}
}

func TestATextThatIsTooLongIsShortened(t *testing.T) {
	model := load(t, endpoint(t, func(r *http.Request) int {
		if r.ContentLength > 500 {
			return http.StatusRequestEntityTooLarge
		}
		return 0
	})).Await(t.Context())
	vectors, err := model.Embed(t.Context(), []string{"ferry", strings.Repeat("é ", 5000), "violin"})
	if err != nil || len(vectors) != 3 || len(vectors[1]) != 32 {
		t.Errorf("got %d vectors, %v", len(vectors), err)
	}
}

func TestAnEndpointIsSentNoEmptyText(t *testing.T) {
	model := load(t, endpoint(t, func(r *http.Request) int {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); bytes.Contains(body, []byte(`""`)) {
			return http.StatusBadRequest
		}
		return 0
	})).Await(t.Context())
	if vectors, err := model.Embed(t.Context(), []string{"ferry", " \n"}); len(vectors) != 2 || model.Failing() {
		t.Errorf("got %d vectors and %v", len(vectors), err)
	}
}
