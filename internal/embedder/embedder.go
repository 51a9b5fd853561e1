// Package embedder makes an embedding model, a reranker or an adapted model available in the background,
// from a folder, the hub or an OpenAI-compatible endpoint, and keeps trying when it
// cannot. What is embedded, and when, is left to package index.
package embedder

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/llm"
)

// Options choose the model.
type Options struct {
	Model string // a name on the hub, or at URL; the default is hub.DefaultEmbedder
	URL   string // an OpenAI-compatible endpoint, in place of the built-in encoder
	Key   string
	Hub   hub.Options
	// Reranker says that Model is a cross-encoder. The default is then hub.DefaultReranker.
	Reranker bool
	// Adapter makes a tagger or a classifier of Model, which it was trained on.
	Adapter []byte
}

// None is the name that means to go without a model.
const None = "none"

// A Status says how far the model is.
type Status struct {
	Model string `json:"model"`
	State string `json:"state" jsonschema:"enum=loading,enum=downloading,enum=ready,enum=unavailable"`
	Done  int64  `json:"downloaded_bytes,omitempty"`
	Total int64  `json:"total_bytes,omitempty"`
	Error string `json:"error,omitempty"`
}

// Coming reports whether the model is on its way.
func (s Status) Coming() bool { return s.State == Loading || s.State == Downloading }

// The states of a [Status].
const (
	Loading     = "loading"
	Downloading = "downloading"
	Ready       = "ready"
	Unavailable = "unavailable"
)

// An Embedder holds a model once it has one. It is safe for concurrent use.
type Embedder struct {
	options Options
	settled chan struct{} // closed once the model is ready, or will be a while
	settle  func()
	ready   chan struct{}

	mu     sync.Mutex
	model  *Model
	status Status
}

// New returns an Embedder that has no model until [Embedder.Load] has run.
func New(o Options) *Embedder {
	if o.Reranker {
		o.Model = cmp.Or(o.Model, hub.DefaultReranker)
	}
	o.Model = cmp.Or(o.Model, hub.DefaultEmbedder)
	e := &Embedder{options: o, settled: make(chan struct{}), ready: make(chan struct{}), status: Status{Model: o.Model, State: Loading}}
	e.settle = sync.OnceFunc(func() { close(e.settled) })
	return e
}

// Load returns when the model is ready or ctx ends.
func (e *Embedder) Load(ctx context.Context) {
	defer e.settle()
	if e.options.Model == None {
		e.report(Status{State: Unavailable, Error: "it is turned off"}, nil)
		return
	}
	for pause := time.Second; ; pause = min(2*pause, 5*time.Minute) {
		model, err := e.open(ctx)
		if err == nil {
			e.report(Status{State: Ready}, model)
			close(e.ready)
			return
		}
		e.report(Status{State: Unavailable, Error: err.Error()}, nil)
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// LoadAfter is Load, once another model is neither loading nor being fetched.
func (e *Embedder) LoadAfter(ctx context.Context, first *Embedder) {
	if first.Await(ctx); first.Status().Coming() {
		e.settle()
	}
	first.AwaitDownload(ctx)
	e.Load(ctx)
}

// AwaitDownload returns once the model is neither loading nor being fetched.
func (e *Embedder) AwaitDownload(ctx context.Context) {
	for e.Status().Coming() && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
}

func (e *Embedder) report(s Status, model *Model) {
	e.mu.Lock()
	defer e.mu.Unlock()
	s.Model = e.options.Model
	e.status, e.model = s, model
	e.settle()
}

func (e *Embedder) open(ctx context.Context) (*Model, error) {
	o := e.options
	if o.URL != "" {
		return remote(ctx, llm.Client{URL: o.URL, Model: o.Model, Key: o.Key})
	}
	dir, found := hub.Find(o.Model, o.Hub)
	var damage error
	if found {
		var m *encoder.Model
		if m, damage = o.load(dir); damage == nil && (o.Hub.Dir != "" || !isAltered(o.Model, m)) {
			return local(ctx, o, m)
		}
	}
	if o.Hub.Dir == "" && !o.Hub.Offline && e.Status().State == Loading {
		e.report(Status{State: Downloading}, nil)
	}
	o.Hub.Progress = func(done, total int64) { e.report(Status{State: Downloading, Done: done, Total: total}, nil) }
	dir, err := hub.Fetch(ctx, o.Model, o.Hub) // which mends a damaged copy
	if err != nil {
		return nil, errors.Join(damage, err)
	}
	m, err := o.load(dir)
	if err != nil {
		return nil, err
	}
	return local(ctx, o, m)
}

func (o Options) load(dir string) (*encoder.Model, error) {
	if o.Adapter != nil {
		return encoder.LoadAdapted(dir, o.Adapter)
	}
	return encoder.Load(dir)
}

// isAltered reports whether a default model differs from the published one. Damage
// among its weights does not stop it from loading, and only spoils its answers. The
// fingerprint comes free with the load, where a checksum would slow every start.
func isAltered(name string, m *encoder.Model) bool {
	want, known := map[string]string{hub.DefaultEmbedder: "0838de92a36e4030", hub.DefaultReranker: "37c0903535e1bf93", hub.Judge: "2a0164f61a44bffa"}[name]
	return known && m.Fingerprint() != want
}

// Status says how far the model is.
func (e *Embedder) Status() Status {
	e.mu.Lock()
	defer e.mu.Unlock()
	s := e.status
	if e.model != nil {
		s.Error = e.model.lastError()
	}
	return s
}

// Ready is closed once there is a model.
func (e *Embedder) Ready() <-chan struct{} { return e.ready }

// Current returns the model, or nil.
func (e *Embedder) Current() *Model {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.model
}

// Await is Current, after waiting for a model that only has to be read from
// disk. It does not wait for a download.
func (e *Embedder) Await(ctx context.Context) *Model {
	select {
	case <-e.settled:
	case <-ctx.Done():
	}
	return e.Current()
}
