package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) jobOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("maintain", "POST /v1/maintenance/{job}", "Run a job of upkeep, and wait for it.", s.maintain).Allow(owner),
		rest.Define("listJobs", "GET /v1/jobs", "List the jobs that are pending, running or failed, soonest first.", s.queue.List).Allow(owner),
		rest.Define("retryJob", "POST /v1/jobs/{id}/retry", "Make a job due now.", withID(s.queue.Retry)).Allow(owner),
		rest.Define("deleteJob", "DELETE /v1/jobs/{id}", "Give a job up. Its turns stay.", deleting(s.queue.Delete)).Allow(owner),
	}
}

type maintenance struct {
	Job    jobs.Task `json:"job"`
	DryRun bool      `json:"dry_run,omitempty" jsonschema_description:"For compact: only say what it would archive."`
	Wait   *bool     `json:"wait,omitempty" jsonschema_description:"False answers as soon as the job is stored. purge, reindex and extract always wait."`
}

func (s *Server) maintain(ctx context.Context, f settings.Frame, in maintenance) (jobs.Job, error) {
	done := jobs.Job{ID: graph.NewID(), Task: in.Job, State: jobs.Done, CreatedAt: f.Clock, DueAt: f.Clock}
	if in.DryRun && in.Job != jobs.Compact {
		return done, graph.Invalid("dry_run: only compact has one")
	} else if in.DryRun {
		return s.upkeep.PreviewCompaction(ctx, f)
	}
	switch in.Job {
	case jobs.Purge:
		return done, s.purger.Purge(ctx)
	case jobs.Reindex:
		return done, s.index.Rebuild(ctx, f.User)
	case jobs.Observe:
		return done, graph.Invalid("job: observe starts by itself in a long conversation; consolidate observes old ones")
	case jobs.Reflect:
		if s.options.LLM.URL == "" {
			return done, graph.Errorf(graph.ErrConflict, "reflect needs an LLM; start the server with --llm-url and --llm-model")
		}
	}
	return s.upkeep.Maintain(ctx, f, in.Job, in.Wait == nil || *in.Wait)
}
