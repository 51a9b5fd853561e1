package browse

import (
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Feed turns the change log into events.
type Feed struct{ Index *index.Index }

// Resync is the type of the event that tells a follower to read everything
// again, since the changes that it missed are no longer kept.
const Resync graph.ChangeType = "resync"

const eventBatch = 200

// An Event is a change, with its record as it is now. A record that has been
// deleted is absent, also from its earlier events.
type Event struct {
	graph.Change
	Memory   *recall.Memory     `json:"memory,omitempty"`
	Link     *graph.Link        `json:"link,omitempty"`
	Entity   *recall.EntityName `json:"entity,omitempty"`
	Relation *Relation          `json:"relation,omitempty"`
	Turn     *graph.Turn        `json:"turn,omitempty"`
}

// Events returns some of the events after since that the scope sees, and where
// to go on from. That is since itself only when there are no more.
func (fd *Feed) Events(ctx context.Context, f settings.Frame, since uint64) (events []Event, next uint64, err error) {
	next = since
	err = fd.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		changes, err := r.Changes(since, eventBatch)
		if errors.Is(err, graph.ErrResync) {
			events, next = []Event{{Change: graph.Change{Seq: c.Seq, Type: Resync}}}, c.Seq
			return nil
		}
		for _, change := range changes {
			if change.Seq > c.Seq {
				break
			}
			event := Event{Change: change}
			seen, err := attach(c, r, f, &event)
			if err != nil {
				return err
			}
			if next = change.Seq; seen {
				events = append(events, event)
			}
		}
		return err
	})
	return events, next, err
}

// attach gives an event its record, and reports whether the scope sees it.
func attach(c *index.Catalog, r graph.Reader, f settings.Frame, e *Event) (bool, error) {
	reader := audience.Of(f)
	sees := func(id string) bool {
		m := c.Memories[id]
		return m == nil || c.Shown(reader, m)
	}
	switch e.Type.Record() {
	case "memory":
		if entry := c.Memories[e.ID]; entry != nil {
			views, err := recall.DescribePicks(r, f, entry.Latest())
			if len(views) > 0 {
				e.Memory = &views[0]
			}
			return sees(e.ID), err
		}
	case "link":
		if l, ok := c.Links[e.ID]; ok {
			e.Link = &l
			return sees(l.From) && sees(l.To), nil
		}
	case "entity":
		if entity := c.Entities[e.ID]; entity != nil {
			e.Entity = new(recall.EntryName(entity))
			return c.Visible(entity, reader), nil
		}
	case "relation":
		if c.HasRelation(e.ID) {
			s, err := c.Matcher(r, f, index.Filter{})
			s.Reader = reader
			n := c.Network(r, &s, false)
			rel, shown := n.Relation(e.ID)
			if shown {
				e.Relation = new(describeRelation(n, rel))
			}
			if shown || err != nil || reader.Purpose != audience.Browsing {
				return shown, err
			}
			stored, _, err := graph.Lookup(r.Relation(e.ID)) // it may only be out of date
			return sees(stored.Memory), err
		}
	case "turn":
		t, found, err := graph.Lookup(r.Turn(e.ID))
		if !found {
			return true, err
		}
		t, shown, err := c.AudienceFilter(r, reader).Show(t)
		e.Turn = &t
		return shown, err
	case "vector":
		return false, nil
	}
	return true, nil
}
