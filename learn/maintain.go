package learn

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Maintain stores a job of upkeep, and with wait, runs it. A job that the caller
// stops waiting for goes on in the background.
func (l *Learner) Maintain(ctx context.Context, f settings.Frame, task Task, wait bool) (Job, error) {
	if !f.MemoryEnabled {
		return Job{}, settings.ErrMemoryOff
	}
	if task == Extract {
		return l.extractAll(ctx, f)
	}
	f.Project = graph.AllProjects
	job := newJob(f, task, "", false)
	if !f.Now.Equal(f.Clock) {
		job.Now = f.Now
	}
	release := func() {}
	if wait { // claimed before it is stored, or the worker could run it and keep the result
		var err error
		if release, err = l.agenda.claim(ctx, job.ID); err != nil {
			return job, err
		}
	}
	defer l.agenda.note(f.User, f.Clock)
	if err := l.store.Update(ctx, f.User, func(w graph.Writer) error { return enqueue(w, job) }); err != nil || !wait {
		release()
		return job, err
	}
	return l.runClaimed(ctx, f.User, job.ID, true, release)
}

// extractAll runs the extractions that wait for their conversations to idle.
func (l *Learner) extractAll(ctx context.Context, f settings.Frame) (Job, error) {
	all := newJob(f, Extract, "", false)
	all.State, all.Result = Done, Outcome{}
	list, err := l.jobsOf(ctx, f.User)
	for _, job := range list {
		if job.Task != Extract || job.State == Failed || err != nil {
			continue
		}
		// One run reads only so many turns.
		for more := true; more; more = err == nil && job.State == Pending && job.Error == "" {
			job, err = l.runJob(ctx, f.User, job.ID)
			for what, n := range job.Result {
				all.Result[what] += n
			}
		}
		if job.Error != "" {
			all.State, all.Error = job.State, job.Error
		}
	}
	return all, err
}
