package cognition

import (
	"context"
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	intense      = 0.8
	softening    = 0.15
	mostSoftened = 10
)

// Regulate softens the most intense memories.
func (pr *Profile) Regulate(ctx context.Context, f settings.Frame, outcome jobs.Outcome) error {
	if !f.Cognitive.Has(settings.EmotionRegulation) {
		return nil
	}
	ids, err := pr.intense(ctx, f, intense, mostSoftened)
	if err != nil || len(ids) == 0 {
		return err
	}
	outcome["softened"], err = graph.InBatches(ctx, pr.store, f.User, ids, func(w graph.Writer, id string) (bool, error) {
		return true, graph.ChangeUse(w, id, graph.MemoryAged, func(_ graph.Memory, u *graph.Use) {
			a := u.Felt()
			a.Intensity, a.Softened = hundredths(a.Intensity-softening), hundredths(a.Softened+softening)
			u.Affect = &a
		})
	})
	return err
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// intense returns the ids of the active memories that fade and are felt more
// intensely than a limit, most intense first.
func (pr *Profile) intense(ctx context.Context, f settings.Frame, limit float64, most int) (ids []string, err error) {
	err = pr.index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, index.Filter{})
		picks := slices.DeleteFunc(c.Picks(&s), func(p index.Pick) bool { return !p.Version().Fades() || p.Entry.Felt().Intensity <= limit })
		picks, _, _ = paging.Cut(picks, paging.Page{Limit: most}, true, func(p index.Pick) paging.Key {
			return paging.Key{Rank: int64(1e6 * p.Entry.Felt().Intensity), ID: p.Entry.ID}
		}) // it has no cursor
		for _, p := range picks {
			ids = append(ids, p.Entry.ID)
		}
		return err
	})
	return ids, err
}
