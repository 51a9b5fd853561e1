package summary

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/internal/prompt"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	reflectAfter = 5 // new observations
	reflectOn    = 20
)

// reflected holds, for each project, the newest observation that was reflected on.
const reflected graph.ItemKind[string] = "reflected"

type insight struct {
	Content  string `json:"content" jsonschema:"minLength=1"`
	Evidence []int  `json:"evidence" jsonschema:"minItems=1"`
}

// unreflected returns the new observations by project, oldest first.
func (sm *Summarizer) unreflected(ctx context.Context, f settings.Frame) (map[string][]graph.Memory, error) {
	f.Scope = f.Everywhere()
	ids, err := sm.writer.Index.Select(ctx, f, index.Filter{Tag: ObservationTag, Source: graph.FromConsolidation, Sensitive: new(false)}, false)
	if err != nil {
		return nil, err
	}
	byProject := map[string][]graph.Memory{}
	return byProject, sm.store.View(ctx, f.User, func(r graph.Reader) error {
		for _, id := range ids {
			m, found, err := graph.Lookup(r.Memory(id))
			last, _, lastErr := reflected.Get(r, graph.Digest(m.Project))
			if err := cmp.Or(err, lastErr); err != nil {
				return err
			}
			if found && id > last {
				byProject[m.Project] = append(byProject[m.Project], m)
			}
		}
		return nil
	})
}

// ScheduleReflection queues a reflection if there is an LLM, and a project has enough new observations.
func (sm *Summarizer) ScheduleReflection(ctx context.Context, f settings.Frame) error {
	if !sm.model.Available() {
		return nil
	}
	byProject, err := sm.unreflected(ctx, f)
	for _, observations := range byProject {
		if len(observations) >= reflectAfter && err == nil {
			f.Project = graph.AllProjects
			defer sm.queue.Wake(f.User, f.Clock)
			return sm.store.Update(ctx, f.User, func(w graph.Writer) error { return jobs.Enqueue(w, jobs.New(f, jobs.Reflect, "", false)) })
		}
	}
	return err
}

// Reflect draws lasting insights from observations. An insight is inferred, so
// the store policy decides what becomes of it.
func (sm *Summarizer) Reflect(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	byProject, err := sm.unreflected(ctx, f)
	if err != nil || !sm.model.Available() || f.StorePolicy == settings.Off {
		return err
	}
	for project, all := range byProject {
		f.Project = project
		for observations := range slices.Chunk(all, reflectOn) {
			if err := sm.reflectOn(ctx, f, observations, job.Result); err != nil {
				return err
			}
		}
	}
	return nil
}

func (sm *Summarizer) reflectOn(ctx context.Context, f settings.Frame, observations []graph.Memory, outcome jobs.Outcome) error {
	insights, err := prompt.Ask(ctx, sm.model, f, prompt.Question[insight]{
		Model: f.WriterModel, Guidance: data.Prompt("reflector"), Key: "insights",
		Text: prompt.Numbered("Observations:", observations, func(m graph.Memory) string { return m.Content }),
		Repair: func(item any) any {
			mended := prompt.RepairFields(item, "content text insight", "evidence ids sources observations")
			numbers, _ := mended["evidence"].([]any)
			for i, n := range numbers {
				numbers[i] = prompt.RepairNumber(n)
			}
			return mended
		},
		Check: func(i insight) error {
			if slices.Min(i.Evidence) < 1 || slices.Max(i.Evidence) > len(observations) {
				return errors.New("evidence: is not the number of a listed observation")
			}
			return nil
		},
	})
	if err != nil {
		return err
	}
	last := observations[len(observations)-1]
	for _, i := range insights {
		p := learn.Proposal{Action: learn.ActionAdd, Statement: learn.Statement{Content: i.Content, Tags: []string{"insight"}, SaidAt: last.SaidAt, Source: graph.Source{Kind: graph.FromInference}}}
		for _, n := range i.Evidence {
			p.Evidence = append(p.Evidence, observations[n-1].ID)
		}
		fate, err := sm.inbox.Propose(ctx, f, p)
		if err != nil {
			return err
		}
		outcome[fate]++
	}
	return sm.store.Update(ctx, f.User, func(w graph.Writer) error { return reflected.Put(w, graph.Digest(f.Project), last.ID) })
}
