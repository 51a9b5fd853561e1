package learn

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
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
func (l *Learner) unreflected(ctx context.Context, f settings.Frame) (map[string][]graph.Memory, error) {
	f.Scope = f.Everywhere()
	ids, err := l.index.Select(ctx, f, recall.Filter{Tag: ObservationTag, Source: graph.FromConsolidation, Sensitive: new(false)}, false)
	if err != nil {
		return nil, err
	}
	byProject := map[string][]graph.Memory{}
	return byProject, l.store.View(ctx, f.User, func(r graph.Reader) error {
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

func (l *Learner) scheduleReflection(ctx context.Context, f settings.Frame) error {
	byProject, err := l.unreflected(ctx, f)
	for _, observations := range byProject {
		if len(observations) >= reflectAfter && err == nil {
			f.Project = graph.AllProjects
			defer l.agenda.note(f.User, f.Clock)
			return l.store.Update(ctx, f.User, func(w graph.Writer) error { return enqueue(w, newJob(f, Reflect, "", false)) })
		}
	}
	return err
}

// reflect draws lasting insights from observations. An insight is inferred, so
// the store policy decides what becomes of it.
func (l *Learner) reflect(ctx context.Context, f settings.Frame, job *Job) error {
	byProject, err := l.unreflected(ctx, f)
	if err != nil || l.llm.URL == "" || f.StorePolicy == settings.Off {
		return err
	}
	for project, all := range byProject {
		f.Project = project
		for observations := range slices.Chunk(all, reflectOn) {
			if err := l.reflectOn(ctx, f, observations, job.Result); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Learner) reflectOn(ctx context.Context, f settings.Frame, observations []graph.Memory, outcome Outcome) error {
	insights, err := ask(ctx, l, f, question[insight]{
		model: f.WriterModel, guidance: data.Prompt("reflector"), key: "insights",
		text: numbered("Observations:", observations, func(m graph.Memory) string { return m.Content }),
		mend: func(item any) any {
			mended := mendFields(item, "content text insight", "evidence ids sources observations")
			numbers, _ := mended["evidence"].([]any)
			for i, n := range numbers {
				numbers[i] = mendNumber(n)
			}
			return mended
		},
		check: func(i insight) error {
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
		p := Proposal{Action: Add, Statement: Statement{Content: i.Content, Tags: []string{"insight"}, SaidAt: last.SaidAt, Source: graph.Source{Kind: graph.FromInference}}}
		for _, n := range i.Evidence {
			p.Evidence = append(p.Evidence, observations[n-1].ID)
		}
		fate, err := l.Propose(ctx, f, p)
		if err != nil {
			return err
		}
		outcome[fate]++
	}
	return l.store.Update(ctx, f.User, func(w graph.Writer) error { return reflected.Put(w, graph.Digest(f.Project), last.ID) })
}
