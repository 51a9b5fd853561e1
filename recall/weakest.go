package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Culling is what one compaction would do.
type Culling struct {
	Archive []Version // weakest first
	Wear    []Version // those that could have been archived, and stay
}

// A Version names a memory as it was when it was chosen.
type Version struct {
	ID      string
	Version int
}

// Cull chooses what to compact in the frame's project, or in every one. A scope is
// a project's memories that are for all agents, or those that are private to one.
func (x *Index) Cull(ctx context.Context, f settings.Frame) (out Culling, err error) {
	rules, now := f.Compaction.Filled(), at(f.Now)
	if !rules.Enabled {
		return out, nil
	}
	type scope struct{ project, privateTo string }
	type claimant struct {
		*memoryEntry
		claim float64
	}
	err = x.read(ctx, f.User, func(c *catalog, _ graph.Reader) error {
		candidates, sizes := map[scope][]claimant{}, map[scope]int{}
		for _, e := range c.memories {
			v := e.current()
			in := scope{v.project, v.privateTo}
			if v.lifecycleAt(now) != graph.Active || f.Project != graph.AllProjects && v.project != f.Project || !f.Sees(v.project, v.privateTo) {
				continue
			}
			since := v.since
			if since > now { // the caller's present is before the record's
				since = v.said
			}
			// Nor is a reminder dropped before it is done.
			if sizes[in]++; v.fades() && v.due == never && v.importance < float32(*rules.ImportanceThreshold) && (now-since).days()*24 >= *rules.MinAgeHours {
				claim := (0.1 + float64(v.importance)) * e.strength(v, f.Cognitive, now) * (1 - e.Wear)
				candidates[in] = append(candidates[in], claimant{e, claim})
			}
		}
		for in, claimants := range candidates {
			if sizes[in] <= *rules.MaxMemoriesPerScope {
				continue
			}
			slices.SortFunc(claimants, func(a, b claimant) int { return cmp.Or(cmp.Compare(a.claim, b.claim), strings.Compare(a.id, b.id)) })
			excess := sizes[in] - int(*rules.CompactRatio*float64(*rules.MaxMemoriesPerScope)+0.5)
			for i, e := range claimants {
				if chosen := (Version{e.id, len(e.states)}); i < excess {
					out.Archive = append(out.Archive, chosen)
				} else {
					out.Wear = append(out.Wear, chosen)
				}
			}
		}
		return nil
	})
	return out, err
}

// Intense returns the ids of the active memories that fade and are felt more
// intensely than a limit, most intense first.
func (x *Index) Intense(ctx context.Context, f settings.Frame, limit float64, most int) (ids []string, err error) {
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, Filter{})
		picks := slices.DeleteFunc(c.picks(&s), func(p pick) bool { return !p.state().fades() || p.entry.Felt().Intensity <= limit })
		picks, _, _ = Cut(picks, Page{Limit: most}, true, func(p pick) Place { return Place{int64(1e6 * p.entry.Felt().Intensity), p.entry.id} }) // it has no cursor
		for _, p := range picks {
			ids = append(ids, p.entry.id)
		}
		return err
	})
	return ids, err
}
