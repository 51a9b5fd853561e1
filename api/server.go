package api

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) serverOperations() []*operation {
	return []*operation{
		define("getStatus", "GET /v1/status", "Count a user's records, and say what the server is doing.", s.status).atOnce().allow(reader),
		define("stop", "POST /v1/stop", "Stop the server.", s.stop).allow(owner).serverWide(),
		s.eventsOperation(),
	}
}

// An EmbedderStatus says how far the embedding model is.
type EmbedderStatus = embedder.Status

// Status is one user's counts, and the state of the whole server.
type Status struct {
	Version  string `json:"version"`
	User     string `json:"user"`
	Confined bool   `json:"confined" jsonschema_description:"The token reaches no other user."`
	recall.Counts
	Pending       int            `json:"pending" jsonschema_description:"The jobs that are due or running, for all users. Texts count only while there is a model to embed them."`
	FailedJobs    int            `json:"failed_jobs"`
	Proposals     int            `json:"proposals" jsonschema_description:"Those in the inbox."`
	LLM           string         `json:"llm,omitempty" jsonschema_description:"The chat model, if there is one."`
	Timezone      string         `json:"timezone" jsonschema_description:"The zone that dates are read in."`
	Semantic      bool           `json:"semantic" jsonschema_description:"Whether the embedder is loaded."`
	Embedder      EmbedderStatus `json:"embedder"`
	Reranker      EmbedderStatus `json:"reranker" jsonschema_description:"The model of a deep recall."`
	MemoryEnabled bool           `json:"memory_enabled"`
	Store         string         `json:"store" jsonschema:"enum=badger,enum=postgres"`
	DiskBytes     int64          `json:"disk_bytes"`
	PurgeDue      bool           `json:"purge_due" jsonschema_description:"Deleted text may still be in the data directory."`
	PurgeError    string         `json:"purge_error,omitempty"`
}

func (s *Server) status(ctx context.Context, f settings.Frame, _ none) (Status, error) {
	status := Status{Version: Version(), User: f.User, Confined: f.Confined, Embedder: s.embedder.Status(), Reranker: s.reranker.Status(), MemoryEnabled: f.MemoryEnabled, Timezone: f.Now.Location().String()}
	if status.Store = "badger"; s.options.Store != "" {
		status.Store = "postgres"
	}
	if s.options.LLM.URL != "" {
		status.LLM = s.options.LLM.Model
	}
	status.Semantic = status.Embedder.State == embedder.Ready
	if err := s.purger.Failure(); err != nil {
		status.PurgeError = err.Error()
	}
	usage, err := s.store.Usage(ctx)
	if status.DiskBytes, status.PurgeDue = usage.Bytes, usage.PurgeDue; err != nil {
		return status, err
	}
	pending, _, pendingErr := s.pending(ctx)
	own, backlogErr := s.learner.Backlog(ctx, f.User)
	f.Scope = f.Everywhere()
	inbox, inboxErr := s.learner.Inbox(ctx, f, learn.InboxListing{Page: recall.Page{Limit: 1}})
	status.Pending, status.FailedJobs, status.Proposals = pending, own.Failed, inbox.Total
	status.Counts, err = s.index.Counts(ctx, f)
	return status, cmp.Or(err, pendingErr, backlogErr, inboxErr)
}

// pending counts the work that the server can do and has not done, and the jobs
// that fall due within minutes.
func (s *Server) pending(ctx context.Context) (due, soon int, err error) {
	usage, err := s.store.Usage(ctx)
	if usage.PurgeDue && s.purger.Failure() == nil {
		due++
	}
	if s.reranker.Status().Coming() {
		due++
	}
	users, usersErr := s.index.Attended(ctx)
	for _, user := range users {
		// Jobs first, since one that ends meanwhile can leave texts to embed.
		backlog, backlogErr := s.learner.Backlog(ctx, user)
		texts, textsErr := s.index.Unembedded(ctx, user)
		if s.embedder.Status().Error != "" {
			texts = 0
		}
		due, soon, err = due+backlog.Due+texts, soon+backlog.Soon, cmp.Or(err, backlogErr, textsErr)
	}
	return due, soon, cmp.Or(err, usersErr)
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
