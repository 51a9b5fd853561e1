package hub

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	testModel   = "org/tiny"
	weightsFile = "model.safetensors"
)

func testFiles() map[string]string {
	return map[string]string{"config.json": "{}", "vocab.txt": "[PAD]\n", weightsFile: strings.Repeat("0123456789", 1000)}
}

func checksumOf(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

// pinned is the test model with its checksums known, like the default model.
func pinned() manifest {
	m := manifest{model: testModel, revision: "abc123"}
	for _, name := range []string{"config.json", "vocab.txt", weightsFile} {
		content := testFiles()[name]
		m.files = append(m.files, file{name: name, size: int64(len(content)), sha256: checksumOf(content)})
	}
	return m
}

// A fakeHub serves the test model on its main revision and its pinned one.
type fakeHub struct {
	mu      sync.Mutex
	faults  []http.HandlerFunc // each answers one request for the weights
	weights []string           // the Range header of each request for them
	others  int
}

// newHub also gives the test an empty cache.
func newHub(t *testing.T, faults ...http.HandlerFunc) *fakeHub {
	h := &fakeHub{faults: faults}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	cache := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
	return h
}

func (h *fakeHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	handle := serveFile
	h.mu.Lock()
	if path.Base(r.URL.Path) != weightsFile {
		h.others++
	} else if h.weights = append(h.weights, cmp.Or(r.Header.Get("Range"), "all")); len(h.faults) > 0 {
		handle, h.faults = h.faults[0], h.faults[1:]
	}
	h.mu.Unlock()
	handle(w, r)
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, "/org/tiny/resolve/main/"), "/org/tiny/resolve/abc123/")
	content, ok := testFiles()[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

// sending answers with the whole of some content, whatever was asked for.
func sending(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) }
}

// sendingPart sends the first 4,000 bytes of the weights, calls then, and drops
// the connection.
func sendingPart(then func(*http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, testFiles()[weightsFile][:4000])
		w.(http.Flusher).Flush()
		then(r)
		panic(http.ErrAbortHandler)
	}
}

func cut() http.HandlerFunc  { return sendingPart(func(*http.Request) {}) }
func hang() http.HandlerFunc { return sendingPart(func(r *http.Request) { <-r.Context().Done() }) }

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func (h *fakeHub) wantRequests(t *testing.T, others int, weights ...string) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.others != others || !slices.Equal(h.weights, weights) {
		t.Errorf("%d small files and %q of the weights were asked for, want %d and %q", h.others, h.weights, others, weights)
	}
}

// eager returns a fetcher that retries at once.
func eager(m manifest, o Options) *fetcher {
	f := newFetcher(m, o)
	f.pause = 0
	return f
}

// mustFetch fetches the test model, and checks that its folder holds its files
// and nothing else.
func mustFetch(t *testing.T, f *fetcher) string {
	t.Helper()
	dir, err := f.fetch(t.Context())
	if err != nil {
		t.Error(err)
		return dir
	}
	for name, want := range testFiles() {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s has %d bytes and is not what was served (%v)", name, len(got), err)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "*"+partialSuffix)); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
	return dir
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("error = %v, want one with %q", err, words)
	}
}
