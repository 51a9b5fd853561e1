package learn

import (
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Answer stores the statements that answer one question, all or none. They
// supersede its earlier answer. also, if not nil, runs in the same transaction.
func (wr *Writer) Answer(ctx context.Context, f settings.Frame, source graph.Source, statements []Statement, also func(graph.Writer) error) ([]graph.Memory, error) {
	drafts := make([]graph.Draft, len(statements))
	for i, s := range statements {
		var err error
		s.Source = source
		if drafts[i], err = wr.Draft(ctx, f, s); err != nil {
			return nil, err
		}
	}
	return AsOwner(ctx, wr.Store, f, func(w graph.Writer) ([]graph.Memory, error) {
		earlier, err := graph.Answering(w, source.Question)
		if err != nil {
			return nil, err
		}
		stored, err := addAnswers(w, drafts, f.Clock)
		if err != nil {
			return nil, err
		}
		earlier = slices.DeleteFunc(earlier, func(old graph.Memory) bool {
			return old.Lifecycle != graph.Active || old.Project != f.Project || slices.ContainsFunc(stored, func(m graph.Memory) bool { return m.ID == old.ID })
		})
		// The newest are those that were not in the earlier answer.
		newest := slices.SortedFunc(slices.Values(stored), func(a, b graph.Memory) int { return b.CreatedAt.Compare(a.CreatedAt) })
		for i := 0; i < len(earlier) && len(newest) > 0; i++ {
			if _, _, err := graph.Connect(w, newest[min(i, len(newest)-1)].ID, graph.Supersedes, earlier[i].ID, f.Clock); err != nil {
				return nil, err
			}
		}
		for i, m := range stored {
			if stored[i], err = w.Memory(m.ID); err != nil { // with what it has inherited
				return nil, err
			}
		}
		if also == nil {
			return stored, nil
		}
		return stored, also(w)
	})
}

// addAnswers returns each memory once.
func addAnswers(w graph.Writer, drafts []graph.Draft, now time.Time) (stored []graph.Memory, err error) {
	for _, d := range drafts {
		m, _, err := Add(w, d, now)
		if err == nil && m.Layer != d.Layer && m.Source.Question == d.Source.Question { // it was known, in another layer
			m.Layer = d.Layer
			m, err = graph.Edit(w, m, nil, now)
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(stored, func(o graph.Memory) bool { return o.ID == m.ID }) {
			stored = append(stored, m)
		}
	}
	return stored, nil
}
