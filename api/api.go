// Package api defines each of Hyphel's operations once, and serves them over
// HTTP. [Open] assembles the parts, for the binary and for Go programs that
// embed Hyphel. The rules themselves are left to the packages below it.
package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/api/audit"
	"github.com/hyphel-memory/hyphel/api/auth"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/pgstore"
	"github.com/hyphel-memory/hyphel/language/judge"
	"github.com/hyphel-memory/hyphel/language/reader"
)

// Options say where a server keeps its data, and which models it uses.
type Options struct {
	// Data is the data directory, which is created if need be.
	Data string
	// Store is the address of a PostgreSQL database, to use in place of the store in Data.
	Store string
	// IndexBytes caps the memory of the users' indexes. The default is 1 GiB.
	IndexBytes int64
	// Hosts are the names that the server may be reached by, besides loopback.
	Hosts []string
	// Timezone is the default for the setting of that name.
	Timezone string

	// Models is a folder to read models from, in place of fetching them.
	Models string
	// Offline forbids fetching a model.
	Offline bool
	// Embedding names the embedding model. With a URL, that endpoint runs it.
	Embedding Endpoint
	// Reranker names the cross-encoder of a deep recall, or is "none". RerankTimeout is
	// how long it may take; the default is 3 seconds.
	Reranker      string
	RerankTimeout time.Duration
	// Reader and Judge let Hyphel's own tests share loaded models. Other programs leave them nil.
	Reader *reader.Reader `surface:"-"`
	Judge  *judge.Judge   `surface:"-"`
	// LLM, if it has a URL, chats and writes memories. LLMTimeout is the longest
	// that it may stay silent; the default is a minute.
	LLM        Endpoint
	LLMTimeout time.Duration

	// Stop, if set, is called when the owner asks the server to stop.
	Stop func()
	// Clock tells the time. The default is [time.Now].
	Clock func() time.Time
	// Chance draws from 0 to 1, for a cognitive profile. The default is random.
	Chance func() float64
	// Log gets what goes wrong, and never the text of a memory.
	Log *slog.Logger
	// Audit, if set, also gets each entry of the audit log.
	Audit *slog.Logger
}

// An Endpoint is a model behind an OpenAI-compatible API.
type Endpoint struct {
	URL   string // the base, such as http://localhost:11434/v1
	Model string
	Key   string
}

// A Server is a running Hyphel, less the listener. It is an [http.Handler].
type Server struct {
	options  Options
	instance string
	handler  http.Handler
	activity activity
	auth     *auth.Authenticator
	limits   auth.Limits
	auditLog audit.Store

	parts

	life    context.Context // ends when the server closes
	end     context.CancelFunc
	workers sync.WaitGroup
}

// Open opens the data directory and starts the background work. It does not
// wait for a model. The caller must call [Server.Close].
func Open(o Options) (*Server, error) {
	if o.Data == "" {
		return nil, errors.New("no data directory was given")
	}
	if _, err := graph.Zone(o.Timezone); err != nil {
		return nil, err
	}
	if o.Chance == nil {
		o.Chance = rand.Float64
	}
	if o.Clock == nil {
		o.Clock = time.Now
	}
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if o.Store != "" && !pgstore.IsURL(o.Store) {
		return nil, errors.New("the store's address must start with postgres://")
	}
	if err := os.MkdirAll(o.Data, 0o700); err != nil {
		return nil, err
	}
	store, err := openFinished(context.Background(), cmp.Or(o.Store, o.Data))
	if err != nil {
		return nil, err
	}
	// A full or damaged store must still open, so that it can be read and mended.
	if err := graph.Upgrade(context.Background(), store, o.Clock()); err != nil {
		o.Log.Warn("the store was not upgraded; the next start tries again", "error", err)
	}
	auditLog := audit.Wrap(store, o.Clock, o.Audit)
	s := &Server{options: o, instance: graph.NewID(), auditLog: auditLog, parts: assemble(auditLog, o)}
	s.activity.touch()
	if s.auth, err = auth.New(s.store, o.Data, o.Hosts); err == nil {
		// Remove temporary files left by a crash; they may hold memory text.
		err = errors.Join(os.RemoveAll(s.spoolDir()), os.RemoveAll(filepath.Join(o.Data, restoringDir)), os.RemoveAll(filepath.Join(o.Data, migrationBackup)))
	}
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}

	s.handler = s.routes()
	s.life, s.end = context.WithCancel(context.Background())
	s.workers.Go(func() { s.embedder.Load(s.life) })
	s.workers.Go(func() { s.reranker.LoadAfter(s.life, s.embedder) })
	s.workers.Go(func() { s.answerer.Run(s.life, s.reranker) })
	s.workers.Go(func() {
		_, _, _ = s.index.Totals(s.life, graph.DefaultUser) // builds the index, which a first recall waits for
	})
	if o.Reader == nil {
		s.workers.Go(func() { s.reader.LoadAfter(s.life, s.embedder) })
	}
	if o.Judge == nil {
		s.workers.Go(func() { s.judge.Run(s.life, s.embedder) })
	}
	s.workers.Go(func() { s.rereader.Resume(s.life, s.reader.Ready()) })
	s.workers.Go(func() { s.queue.Run(s.life) })
	s.workers.Go(func() { s.comparer.Run(s.life) })
	s.workers.Go(func() { s.upkeep.Run(s.life) })
	s.workers.Go(func() { s.index.Vectors.Embed(s.life, o.Log) })
	s.workers.Go(func() { s.purger.Run(s.life, o.Log) })
	if store.Peers() != nil {
		s.workers.Go(func() { s.auth.FollowRevocations(s.life) })
	}
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Token is the owner's token, which is also in the data directory.
func (s *Server) Token() string { return s.auth.OwnerToken() }

// Instance tells this server from any other, and is what /healthz answers with.
func (s *Server) Instance() string { return s.instance }

// Embedder says how far the embedding model is.
func (s *Server) Embedder() EmbedderStatus { return s.embedder.Status() }

// Close ends the websockets and the background work, removes what was deleted
// from the files, and closes the store.
func (s *Server) Close() error {
	s.end()
	s.activity.drain()
	s.workers.Wait()
	s.uses.Await()
	err := s.purger.PurgeIfDue(context.Background())
	if errors.Is(err, graph.ErrClosed) {
		return nil
	}
	if err != nil {
		err = fmt.Errorf("deleted text is still in the data directory, until a purge at the next start: %w", err)
	}
	return errors.Join(err, s.store.Close())
}
