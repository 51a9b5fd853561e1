package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) jobOperations() []*operation {
	return []*operation{
		define("maintain", "POST /v1/maintenance/{job}", "Run a job of upkeep, and wait for it.", s.maintain).allow(owner),
		define("listJobs", "GET /v1/jobs", "List the jobs that are pending, running or failed, soonest first.", s.learner.Jobs).allow(owner),
		define("retryJob", "POST /v1/jobs/{id}/retry", "Make a job due now.", withID(s.learner.RetryJob)).allow(owner),
		define("deleteJob", "DELETE /v1/jobs/{id}", "Give a job up. Its turns stay.", deleting(s.learner.DeleteJob)).allow(owner),
	}
}

type maintenance struct {
	Job    learn.Task `json:"job"`
	DryRun bool       `json:"dry_run,omitempty" jsonschema_description:"For compact: only say what it would archive."`
	Wait   *bool      `json:"wait,omitempty" jsonschema_description:"False answers as soon as the job is stored. purge, reindex and extract always wait."`
}

func (s *Server) maintain(ctx context.Context, f settings.Frame, in maintenance) (learn.Job, error) {
	done := learn.Job{ID: graph.NewID(), Task: in.Job, State: learn.Done, CreatedAt: f.Clock, DueAt: f.Clock}
	if in.DryRun && in.Job != learn.Compact {
		return done, invalid("dry_run: only compact has one")
	} else if in.DryRun {
		return s.learner.PreviewCompaction(ctx, f)
	}
	switch in.Job {
	case learn.Purge:
		return done, s.purger.Purge(ctx)
	case learn.Reindex:
		return done, s.index.Rebuild(ctx, f.User)
	case learn.Observe:
		return done, invalid("job: observe starts by itself in a long conversation; consolidate observes old ones")
	case learn.Reflect:
		if s.options.LLM.URL == "" {
			return done, graph.Errorf(graph.ErrConflict, "reflect needs an LLM; start the server with --llm-url and --llm-model")
		}
	}
	return s.learner.Maintain(ctx, f, in.Job, in.Wait == nil || *in.Wait)
}
