// Package upkeep has the jobs that tidy a store: consolidating, pruning, compacting and fading.
package upkeep

import (
	"context"
	"log/slog"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn/reconcile"
	"github.com/hyphel-memory/hyphel/learn/summary"
	"github.com/hyphel-memory/hyphel/settings"
)

// Upkeep starts and runs those jobs. Set its fields before the first call. It is then safe for concurrent use.
type Upkeep struct {
	Store      graph.Store
	Index      *index.Index
	Settings   *settings.Source
	Queue      *jobs.Queue
	Comparer   *reconcile.Comparer
	Summarizer *summary.Summarizer
	Log        *slog.Logger
	// Regulate is one cycle of a cognitive profile's emotion regulation.
	Regulate func(context.Context, settings.Frame, jobs.Outcome) error
}

// Maintain stores a job of upkeep, and with wait, runs it. A job that the caller
// stops waiting for goes on in the background.
func (up *Upkeep) Maintain(ctx context.Context, f settings.Frame, task jobs.Task, wait bool) (jobs.Job, error) {
	if !f.MemoryEnabled {
		return jobs.Job{}, settings.ErrMemoryOff
	}
	if task == jobs.Extract {
		return up.extractAll(ctx, f)
	}
	f.Project = graph.AllProjects
	job := jobs.New(f, task, "", false)
	if !f.Now.Equal(f.Clock) {
		job.Now = f.Now
	}
	return up.Queue.Submit(ctx, job, wait)
}

// extractAll runs the extractions that wait for their conversations to idle.
func (up *Upkeep) extractAll(ctx context.Context, f settings.Frame) (jobs.Job, error) {
	all := jobs.New(f, jobs.Extract, "", false)
	all.State, all.Result = jobs.Done, jobs.Outcome{}
	// The reader's jobs come first, since they choose the turns of the LLM's.
	for _, usesLLM := range []bool{false, true} {
		if err := up.runExtractions(ctx, f, usesLLM, &all); err != nil {
			return all, err
		}
	}
	return all, nil
}

// runExtractions adds what the jobs of one kind do to all.
func (up *Upkeep) runExtractions(ctx context.Context, f settings.Frame, usesLLM bool, all *jobs.Job) error {
	list, err := up.Queue.OfUser(ctx, f.User)
	for _, job := range list {
		if job.Task != jobs.Extract || job.UsesLLM != usesLLM || job.State == jobs.Failed || err != nil {
			continue
		}
		// One run reads only so many turns.
		for more := true; more; more = err == nil && job.State == jobs.Pending && job.Error == "" {
			job, err = up.Queue.RunNow(ctx, f.User, job.ID)
			for what, n := range job.Result {
				all.Result[what] += n
			}
		}
		if job.Error != "" {
			all.State, all.Error = job.State, job.Error
		}
	}
	return err
}

// Reembed is the handler of [jobs.Reembed].
func (up *Upkeep) Reembed(ctx context.Context, f settings.Frame, job *jobs.Job) (err error) {
	job.Result["embedded"], err = up.Index.Vectors.Reembed(ctx, f.User)
	return err
}
