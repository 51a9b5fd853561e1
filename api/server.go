package api

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) serverOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("getStatus", "GET /v1/status", "Count a user's records, and say what the server is doing.", s.status).AtOnce().Allow(readOnly),
		rest.Define("stop", "POST /v1/stop", "Stop the server.", s.stop).Allow(owner).ServerWide(),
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
	browse.Counts
	Pending       int            `json:"pending" jsonschema_description:"The jobs that are due or running, for all users. Texts count only while there is a model to embed them."`
	FailedJobs    int            `json:"failed_jobs"`
	Proposals     int            `json:"proposals" jsonschema_description:"Those in the inbox."`
	LLM           string         `json:"llm,omitempty" jsonschema_description:"The chat model, if there is one."`
	Timezone      string         `json:"timezone" jsonschema_description:"The zone that dates are read in."`
	Semantic      bool           `json:"semantic" jsonschema_description:"Whether the embedder is loaded."`
	Embedder      EmbedderStatus `json:"embedder"`
	Reranker      EmbedderStatus `json:"reranker" jsonschema_description:"The model of a deep recall."`
	Reader        EmbedderStatus `json:"reader" jsonschema_description:"The model that reads what is said. Until it is ready, turns wait to be learned from."`
	Judge         EmbedderStatus `json:"judge" jsonschema_description:"The model that compares statements. Until it is ready, comparisons wait, and no fact retires another."`
	Uncompared    int            `json:"uncompared" jsonschema_description:"The user's memories and proposals that wait to be compared."`
	MemoryEnabled bool           `json:"memory_enabled"`
	Store         string         `json:"store" jsonschema:"enum=badger,enum=postgres"`
	DiskBytes     int64          `json:"disk_bytes"`
	PurgeDue      bool           `json:"purge_due" jsonschema_description:"Deleted text may still be in the data directory."`
	PurgeError    string         `json:"purge_error,omitempty"`
}

func (s *Server) status(ctx context.Context, f settings.Frame, _ none) (Status, error) {
	status := Status{Version: Version(), User: f.User, Confined: f.Confined, Embedder: s.embedder.Status(), Reranker: s.reranker.Status(), Reader: s.reader.Status(), Judge: s.judge.Status(),
		MemoryEnabled: f.MemoryEnabled, Timezone: f.Now.Location().String()}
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
	if status.Uncompared, err = s.comparer.Waiting(ctx, f.User, graph.LogLength); err != nil {
		return status, err
	}
	pending, _, pendingErr := s.pending(ctx)
	own, backlogErr := s.queue.Backlog(ctx, f.User)
	f.Scope = f.Everywhere()
	inbox, inboxErr := s.inbox.List(ctx, f, inbox.Listing{Page: paging.Page{Limit: 1}})
	status.Pending, status.FailedJobs, status.Proposals = pending, own.Failed, inbox.Total
	status.Counts, err = s.browser.Counts(ctx, f)
	return status, cmp.Or(err, pendingErr, backlogErr, inboxErr)
}

// pending counts the work that the server can do and has not done, and the jobs
// that fall due within minutes.
func (s *Server) pending(ctx context.Context) (due, soon int, err error) {
	usage, err := s.store.Usage(ctx)
	if usage.PurgeDue && s.purger.Failure() == nil {
		due++
	}
	if s.reranker.Status().Coming() || s.reader.Status().Coming() || s.judge.Status().Coming() {
		due++
	}
	users, usersErr := s.index.Vectors.ActiveUsers(ctx)
	if err := cmp.Or(err, usersErr); err != nil {
		return 0, 0, err
	}
	for _, user := range users {
		// Jobs first, since one that ends meanwhile can leave memories to compare, and texts to embed.
		backlog, err := s.queue.Backlog(ctx, user)
		if err != nil {
			return 0, 0, err
		}
		memories, err := s.comparer.Waiting(ctx, user, graph.LogLength)
		if err != nil {
			return 0, 0, err
		}
		texts, err := s.index.Vectors.Unembedded(ctx, user)
		if err != nil {
			return 0, 0, err
		}
		if s.judge.Status().Error != "" {
			memories = 0
		}
		if s.embedder.Status().Error != "" {
			texts = 0
		}
		due, soon = due+backlog.Due+memories+texts, soon+backlog.Soon
	}
	return due, soon, nil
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
