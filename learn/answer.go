package learn

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Answer stores the statements that answer one question, all or none. They
// supersede its earlier answer. also, if not nil, runs in the same transaction.
func (l *Learner) Answer(ctx context.Context, f settings.Frame, source graph.Source, statements []Statement, also func(graph.Writer) error) ([]graph.Memory, error) {
	drafts := make([]graph.Draft, len(statements))
	for i, s := range statements {
		var err error
		s.Source = source
		if drafts[i], err = l.draft(ctx, f, s); err != nil {
			return nil, err
		}
	}
	defer l.comparing.note(f.User, time.Time{})
	return asOwner(ctx, l, f, func(w graph.Writer) (stored []graph.Memory, err error) {
		earlier, err := graph.Answering(w, source.Question)
		for _, d := range drafts {
			m, _, addErr := add(w, d, f.Clock)
			if addErr == nil && m.Layer != d.Layer && m.Source.Question == source.Question { // it was known, in another layer
				m.Layer = d.Layer
				m, addErr = graph.Edit(w, m, nil, f.Clock)
			}
			if err := cmp.Or(err, addErr); err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(stored, func(o graph.Memory) bool { return o.ID == m.ID }) {
				stored = append(stored, m)
			}
		}
		earlier = slices.DeleteFunc(earlier, func(old graph.Memory) bool {
			return old.Lifecycle != graph.Active || old.Project != f.Project || slices.ContainsFunc(stored, func(m graph.Memory) bool { return m.ID == old.ID })
		})
		for i, old := range earlier {
			// The newest are those that were not in the earlier answer.
			newest := slices.SortedFunc(slices.Values(stored), func(a, b graph.Memory) int { return b.CreatedAt.Compare(a.CreatedAt) })
			if err == nil && len(newest) > 0 {
				_, _, err = graph.Connect(w, newest[min(i, len(newest)-1)].ID, graph.Supersedes, old.ID, f.Clock)
			}
		}
		if err == nil && also != nil {
			err = also(w)
		}
		return stored, err
	})
}
