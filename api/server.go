package api

import (
	"context"
	"encoding/json"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/schema"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) serverOperations() []*operation {
	return []*operation{
		define("getStatus", "GET /v1/status", "Count a user's records, and say what the server is doing.", s.status),
		define("listUsers", "GET /v1/users", "List everyone who has written.", s.users),
		define("getSettings", "GET /v1/settings", "Read the settings.", s.getSettings),
		define("putSettings", "PUT /v1/settings", "Change some settings: the named user's, or with none named, the server's.", s.putSettings),
		define("maintain", "POST /v1/maintenance/{job}", "Run a job of upkeep, and wait for it.", s.maintain),
		define("stop", "POST /v1/stop", "Stop the server.", s.stop),
		s.eventsOperation(),
	}
}

// An EmbedderStatus says how far the embedding model is.
type EmbedderStatus = embedder.Status

// Status is one user's counts, and the state of the whole server.
type Status struct {
	Version string `json:"version"`
	User    string `json:"user"`
	recall.Counts
	Pending       int            `json:"pending" jsonschema_description:"The jobs that are due or running, for all users. Texts count only while there is a model to embed them."`
	Semantic      bool           `json:"semantic" jsonschema_description:"Whether the embedder is loaded."`
	Embedder      EmbedderStatus `json:"embedder"`
	MemoryEnabled bool           `json:"memory_enabled"`
	DiskBytes     int64          `json:"disk_bytes"`
	PurgeDue      bool           `json:"purge_due" jsonschema_description:"Deleted text may still be in the data directory."`
	PurgeError    string         `json:"purge_error,omitempty"`
}

func (s *Server) status(ctx context.Context, f settings.Frame, _ none) (Status, error) {
	status := Status{Version: Version(), User: f.User, Embedder: s.embedder.Status(), MemoryEnabled: f.MemoryEnabled}
	status.Semantic = status.Embedder.State == embedder.Ready
	if err := s.purger.Failure(); err != nil {
		status.PurgeError = err.Error()
	}
	usage, err := s.store.Usage(ctx)
	if status.DiskBytes, status.PurgeDue = usage.Bytes, usage.PurgeDue; err != nil {
		return status, err
	}
	if status.Pending, err = s.pending(ctx); err != nil {
		return status, err
	}
	status.Counts, err = s.index.Counts(ctx, f)
	return status, err
}

// pending counts the work that the server can do and has not done.
func (s *Server) pending(ctx context.Context) (int, error) {
	pending := 0
	usage, err := s.store.Usage(ctx)
	if usage.PurgeDue && s.purger.Failure() == nil {
		pending++
	}
	if model := s.embedder.Status(); err != nil || model.Error != "" {
		return pending, err
	}
	users, err := s.store.Users(ctx)
	for _, user := range users {
		n, err := s.index.Unembedded(ctx, user)
		if err != nil {
			return 0, err
		}
		pending += n
	}
	return pending, err
}

type userList struct {
	Users []string `json:"users"`
}

func (s *Server) users(ctx context.Context, _ settings.Frame, _ none) (userList, error) {
	users, err := s.store.Users(ctx)
	return userList{append([]string{}, users...)}, err
}

func (s *Server) getSettings(_ context.Context, f settings.Frame, _ none) (settings.Settings, error) {
	return f.Settings, nil
}

// someSettings is any of the settings, beside the fields of every call.
type someSettings settings.Change

func (someSettings) JSONSchema() *jsonschema.Schema {
	s := schema.Inline[settings.Settings]()
	s.Required = nil
	return s
}

func (s *Server) putSettings(ctx context.Context, f settings.Frame, in someSettings) (settings.Settings, error) {
	if err := learn.Screen(f.Scope); err != nil {
		return settings.Settings{}, err
	}
	holder := f.User
	if user := string(in["user"]); user == "" || user == `""` {
		holder = graph.System
	}
	change := map[string]json.RawMessage{}
	for name := range in.JSONSchema().Properties.KeysFromOldest() {
		if value, given := in[name]; given {
			change[name] = value
		}
	}
	if _, err := s.settings.Put(ctx, holder, change); err != nil {
		return settings.Settings{}, err
	}
	return s.settings.Get(ctx, f.User)
}

type maintenance struct {
	Job string `json:"job" jsonschema:"enum=purge,enum=reindex"`
}

type job struct {
	ID         string    `json:"id"`
	Job        string    `json:"job"`
	State      string    `json:"state"`
	StartedAt  time.Time `json:"started_at"`
	FinishedAt time.Time `json:"finished_at"`
}

func (s *Server) maintain(ctx context.Context, f settings.Frame, in maintenance) (job, error) {
	var err error
	if in.Job == "purge" {
		err = s.purger.Purge(ctx)
	} else {
		err = s.index.Rebuild(ctx, f.User)
	}
	return job{graph.NewID(), in.Job, "done", f.Clock, graph.Stamp(s.options.Clock())}, err
}

type stopping struct {
	Stopping bool `json:"stopping"`
}

func (s *Server) stop(context.Context, settings.Frame, none) (stopping, error) {
	if s.options.Stop == nil {
		return stopping{}, graph.Errorf(graph.ErrConflict, "this Hyphel is part of another program; stop that program")
	}
	s.options.Stop()
	return stopping{true}, nil
}
