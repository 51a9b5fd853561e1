package learn

import (
	"cmp"
	"context"
	"math"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// compactedTag marks the memories that compaction archived.
const compactedTag = "compacted"

const (
	intense        = 0.8
	softening      = 0.15
	mostSoftened   = 10
	mostDryRunList = graph.MaxPage
)

// age is one cycle of what a profile may do to memories that lie unused.
func (l *Learner) age(ctx context.Context, f settings.Frame, outcome Outcome) error {
	return cmp.Or(l.compact(ctx, f, outcome), l.regulate(ctx, f, outcome))
}

func (l *Learner) compact(ctx context.Context, f settings.Frame, outcome Outcome) error {
	culling, err := l.index.Cull(ctx, f)
	if err != nil || len(culling.Archive) == 0 {
		return err
	}
	outcome["archived"], err = InParts(ctx, l.store, f.User, culling.Archive, func(w graph.Writer, v recall.Version) (bool, error) {
		m, found, err := graph.Lookup(w.Memory(v.ID))
		if !found || m.Version != v.Version { // it may have been pinned since
			return false, err
		}
		if len(m.Tags) < graph.MaxListLength {
			m.Tags = append(m.Tags, compactedTag)
		}
		_, err = archive(w, m, f.Clock)
		return true, err
	})
	if err != nil {
		return err
	}
	decay := *f.Compaction.Filled().DecayFactor
	_, err = InParts(ctx, l.store, f.User, culling.Wear, func(w graph.Writer, v recall.Version) (bool, error) {
		return true, graph.ChangeUse(w, v.ID, graph.MemoryAged, func(_ graph.Memory, u *graph.Use) { u.Wear = 1 - (1-u.Wear)*decay })
	})
	return err
}

// PreviewCompaction returns the job that compacting would be, and changes nothing.
func (l *Learner) PreviewCompaction(ctx context.Context, f settings.Frame) (Job, error) {
	f.Project = graph.AllProjects
	culling, err := l.index.Cull(ctx, f)
	job := newJob(f, Compact, "", false)
	job.State, job.Result = Done, Outcome{"archived": len(culling.Archive)}
	for _, v := range culling.Archive[:min(len(culling.Archive), mostDryRunList)] {
		job.Memories = append(job.Memories, v.ID)
	}
	return job, err
}

// regulate softens the most intense memories.
func (l *Learner) regulate(ctx context.Context, f settings.Frame, outcome Outcome) error {
	if !f.Cognitive.Has(settings.EmotionRegulation) {
		return nil
	}
	ids, err := l.index.Intense(ctx, f, intense, mostSoftened)
	if err != nil || len(ids) == 0 {
		return err
	}
	outcome["softened"], err = InParts(ctx, l.store, f.User, ids, func(w graph.Writer, id string) (bool, error) {
		return true, graph.ChangeUse(w, id, graph.MemoryAged, func(_ graph.Memory, u *graph.Use) {
			a := u.Felt()
			a.Intensity, a.Softened = hundredths(a.Intensity-softening), hundredths(a.Softened+softening)
			u.Affect = &a
		})
	})
	return err
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// fade has little to do, since strength, confidence and expiry are derived when they
// are read. It counts what has expired, and is a cycle of emotion regulation.
func (l *Learner) fade(ctx context.Context, f settings.Frame, outcome Outcome) error {
	counts, err := l.index.Counts(ctx, f)
	outcome["expired"] = counts.ByLifecycle[string(graph.Expired)]
	return cmp.Or(err, l.regulate(ctx, f, outcome))
}
