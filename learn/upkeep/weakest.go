package upkeep

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/settings"
)

// A compactionPlan is what one compaction would do.
type compactionPlan struct {
	Archive []memoryVersion // weakest first
	Wear    []memoryVersion // those that could have been archived, and stay
}

// A memoryVersion names a memory as it was when it was chosen.
type memoryVersion struct {
	ID      string
	Version int
}

// planCompaction chooses what to compact in the frame's project, or in every one. A scope is
// a project's memories that are for all agents, or those that are private to one.
func (up *Upkeep) planCompaction(ctx context.Context, f settings.Frame) (out compactionPlan, err error) {
	rules, now := f.Compaction.Filled(), graph.At(f.Now)
	if !rules.Enabled {
		return out, nil
	}
	type scope struct{ project, privateTo string }
	type claimant struct {
		*index.MemoryEntry
		claim float64
	}
	err = up.Index.Read(ctx, f.User, func(c *index.Catalog, _ graph.Reader) error {
		candidates, sizes := map[scope][]claimant{}, map[scope]int{}
		for _, e := range c.Memories {
			v := e.Current()
			in := scope{v.Project, v.PrivateTo}
			if v.LifecycleAt(now) != graph.Active || f.Project != graph.AllProjects && v.Project != f.Project || !f.Sees(v.Project, v.PrivateTo) {
				continue
			}
			since := v.Updated
			if since > now { // the caller's present is before the record's
				since = v.Said
			}
			// Nor is a reminder dropped before it is done.
			if sizes[in]++; v.Fades() && v.Due == graph.Never && v.Importance < float32(*rules.ImportanceThreshold) && (now-since).Days()*24 >= *rules.MinAgeHours {
				claim := (0.1 + float64(v.Importance)) * e.Strength(v, f.Cognitive, now) * (1 - e.Wear)
				candidates[in] = append(candidates[in], claimant{e, claim})
			}
		}
		for in, claimants := range candidates {
			if sizes[in] <= *rules.MaxMemoriesPerScope {
				continue
			}
			slices.SortFunc(claimants, func(a, b claimant) int { return cmp.Or(cmp.Compare(a.claim, b.claim), strings.Compare(a.ID, b.ID)) })
			excess := sizes[in] - int(*rules.CompactRatio*float64(*rules.MaxMemoriesPerScope)+0.5)
			for i, e := range claimants {
				if chosen := (memoryVersion{e.ID, len(e.Versions)}); i < excess {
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
