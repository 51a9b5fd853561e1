package browse

import (
	"cmp"
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// Pressing returns the reminders that a context would bring up, and marks none.
func (b *Browser) Pressing(ctx context.Context, f settings.Frame) (list []recall.Reminder, err error) {
	err = b.index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, index.Filter{Sensitive: new(false)})
		if err == nil {
			list, err = recall.PressingReminders(c, r, f, &s)
		}
		return err
	})
	return list, err
}

// A Horizon says how far to look ahead.
type Horizon struct {
	Days  int `json:"days,omitempty" jsonschema:"minimum=1,maximum=36500" jsonschema_description:"The default is no end."`
	Limit int `json:"limit,omitempty" jsonschema:"minimum=1,maximum=1000" jsonschema_description:"Of each list. The default is 100."`
}

// Upcoming is what lies ahead, soonest first.
type Upcoming struct {
	Reminders []recall.Reminder `json:"reminders" jsonschema_description:"With those that are overdue."`
	Plans     []recall.Memory   `json:"plans" jsonschema_description:"The other memories that are about a time to come."`
}

// Upcoming lists reminders and plans. That is browsing, so it marks none.
func (b *Browser) Upcoming(ctx context.Context, f settings.Frame, h Horizon) (u Upcoming, err error) {
	now, end, limit := graph.At(f.Now), graph.Forever, cmp.Or(h.Limit, paging.DefaultLimit)
	if h.Days > 0 {
		end = now + graph.Instant(h.Days)*graph.Day
	}
	err = b.index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, index.Filter{})
		if err != nil {
			return err
		}
		if u.Reminders, err = recall.RemindersBefore(c, r, f, &s, end); err != nil {
			return err
		}
		u.Reminders = u.Reminders[:min(len(u.Reminders), limit)]
		plans := slices.DeleteFunc(c.Picks(&s), func(p index.Pick) bool {
			v := p.Version()
			return v.Due != graph.Never || v.Trace != graph.Prospective || !v.About.Overlaps(graph.Interval{From: now, To: end})
		})
		if plans, _, err = paging.Cut(plans, paging.Page{Limit: limit}, false, func(p index.Pick) paging.Key { return paging.Key{Rank: int64(p.Version().About.From), ID: p.Entry.ID} }); err == nil {
			u.Plans, err = recall.DescribePicks(r, f, plans...)
		}
		return err
	})
	return u, err
}
