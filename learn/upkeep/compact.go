package upkeep

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// CompactedTag marks the memories that compaction archived.
const CompactedTag = "compacted"

const mostDryRunList = graph.MaxPage

// Age is one cycle of what a profile may do to memories that lie unused.
func (up *Upkeep) Age(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	if err := up.Compact(ctx, f, job); err != nil {
		return err
	}
	return up.Regulate(ctx, f, job.Result)
}

// Compact is the handler of [jobs.Compact].
func (up *Upkeep) Compact(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	plan, err := up.planCompaction(ctx, f)
	if err != nil || len(plan.Archive) == 0 {
		return err
	}
	job.Result["archived"], err = graph.InBatches(ctx, up.Store, f.User, plan.Archive, func(w graph.Writer, v memoryVersion) (bool, error) {
		m, found, err := graph.Lookup(w.Memory(v.ID))
		if !found || m.Version != v.Version { // it may have been pinned since
			return false, err
		}
		if len(m.Tags) < graph.MaxListLength {
			m.Tags = append(m.Tags, CompactedTag)
		}
		_, err = learn.Archive(w, m, f.Clock)
		return true, err
	})
	if err != nil {
		return err
	}
	decay := *f.Compaction.Filled().DecayFactor
	_, err = graph.InBatches(ctx, up.Store, f.User, plan.Wear, func(w graph.Writer, v memoryVersion) (bool, error) {
		return true, graph.ChangeUse(w, v.ID, graph.MemoryAged, func(_ graph.Memory, u *graph.Use) { u.Wear = 1 - (1-u.Wear)*decay })
	})
	return err
}

// PreviewCompaction returns the job that compacting would be, and changes nothing.
func (up *Upkeep) PreviewCompaction(ctx context.Context, f settings.Frame) (jobs.Job, error) {
	f.Project = graph.AllProjects
	plan, err := up.planCompaction(ctx, f)
	job := jobs.New(f, jobs.Compact, "", false)
	job.State, job.Result = jobs.Done, jobs.Outcome{"archived": len(plan.Archive)}
	for _, v := range plan.Archive[:min(len(plan.Archive), mostDryRunList)] {
		job.Memories = append(job.Memories, v.ID)
	}
	return job, err
}

// Fade is the handler of [jobs.Fade]. It has little to do, since strength, confidence and expiry are
// derived when they are read: it counts what has expired, and regulates emotion.
func (up *Upkeep) Fade(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	f.Scope = graph.Scope{User: f.User, Project: graph.AllProjects}
	expired, err := up.Index.Select(ctx, f, index.Filter{Lifecycle: index.Lifecycle(graph.Expired)}, false)
	if err != nil {
		return err
	}
	job.Result["expired"] = len(expired)
	return up.Regulate(ctx, f, job.Result)
}
