package browse

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/settings"
)

const mostTags = 100

// An Overview describes the memories that a scope sees.
type Overview struct {
	Growth []Growth `json:"growth" jsonschema_description:"Each day on which some were stored, in order. Deleted ones do not count."`
	Tags   []string `json:"tags" jsonschema_description:"The 100 most used, most used first."`
}

// A Growth is one day's new memories.
type Growth struct {
	Day   string `json:"day" jsonschema:"format=date"`
	Added int    `json:"added"`
	Total int    `json:"total" jsonschema_description:"By the day's end."`
}

// An OverviewQuery takes nothing but the scope.
type OverviewQuery struct{}

// Overview says how the memories have grown, and how they are tagged.
func (b *Browser) Overview(ctx context.Context, f settings.Frame, _ OverviewQuery) (Overview, error) {
	// Every zone's days begin on a quarter of an hour.
	const quarter = graph.Day / 96
	quarters, tags := map[graph.Instant]int{}, map[string]int{}
	err := b.index.Read(ctx, f.User, func(c *index.Catalog, _ graph.Reader) error {
		reader := audience.Of(f)
		for _, e := range c.Memories {
			if v := e.Current(); c.Shown(reader, e) {
				quarters[e.Created/quarter]++
				for _, tag := range v.Tags {
					tags[tag]++
				}
			}
		}
		return nil
	})
	o, total := Overview{Growth: []Growth{}}, 0
	for _, q := range slices.Sorted(maps.Keys(quarters)) {
		date := time.UnixMicro(int64(q * quarter)).In(f.Now.Location()).Format(time.DateOnly)
		if len(o.Growth) == 0 || o.Growth[len(o.Growth)-1].Day != date {
			o.Growth = append(o.Growth, Growth{Day: date})
		}
		total += quarters[q]
		latest := &o.Growth[len(o.Growth)-1]
		latest.Added, latest.Total = latest.Added+quarters[q], total
	}
	o.Tags, _, _ = paging.Cut(slices.Collect(maps.Keys(tags)), paging.Page{Limit: mostTags}, false, func(tag string) paging.Key { return paging.Key{Rank: -int64(tags[tag]), ID: tag} })
	return o, err
}
