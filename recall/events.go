package recall

import (
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Resync is the type of the event that tells a follower to read everything
// again, since the changes that it missed are no longer kept.
const Resync graph.ChangeType = "resync"

const eventBatch = 200

// An Event is a change, with its record as it is now. A record that has been
// deleted is absent, also from its earlier events.
type Event struct {
	graph.Change
	Memory   *Memory     `json:"memory,omitempty"`
	Link     *graph.Link `json:"link,omitempty"`
	Entity   *EntityName `json:"entity,omitempty"`
	Relation *Relation   `json:"relation,omitempty"`
	Turn     *graph.Turn `json:"turn,omitempty"`
}

// Head is the number of a user's newest change.
func (x *Index) Head(ctx context.Context, user string) (head uint64, err error) {
	err = x.store.View(ctx, user, func(r graph.Reader) error {
		head, err = r.Seq()
		return err
	})
	return head, err
}

// Events returns some of the events after since that the scope sees, and where
// to go on from. That is since itself only when there are no more.
func (x *Index) Events(ctx context.Context, f settings.Frame, since uint64) (events []Event, next uint64, err error) {
	next = since
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		changes, err := r.Changes(since, eventBatch)
		if errors.Is(err, graph.ErrResync) {
			events, next = []Event{{Change: graph.Change{Seq: c.seq, Type: Resync}}}, c.seq
			return nil
		}
		for _, change := range changes {
			if change.Seq > c.seq {
				break
			}
			event := Event{Change: change}
			seen, err := c.attach(r, f, &event)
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
func (c *catalog) attach(r graph.Reader, f settings.Frame, e *Event) (bool, error) {
	reader := audience.Of(f)
	sees := func(id string) bool {
		m := c.memories[id]
		return m == nil || c.shown(reader, m)
	}
	switch e.Type.Record() {
	case "memory":
		if entry := c.memories[e.ID]; entry != nil {
			views, err := describePicks(r, f, entry.latest())
			if len(views) > 0 {
				e.Memory = &views[0]
			}
			return sees(e.ID), err
		}
	case "link":
		if l, ok := c.links[e.ID]; ok {
			e.Link = &l
			return sees(l.From) && sees(l.To), nil
		}
	case "entity":
		if entity := c.entities[e.ID]; entity != nil {
			e.Entity = new(entity.name())
			return c.visible(entity, reader), nil
		}
	case "relation":
		if rel, ok := c.relations[e.ID]; ok {
			from, to := c.entities[rel.From].root(), c.entities[rel.To].root()
			e.Relation = &Relation{rel.ID, from.handle, rel.Label, to.handle, rel.Memory}
			return sees(rel.Memory) && c.visible(from, reader) && c.visible(to, reader), nil
		}
	case "turn":
		t, found, err := graph.Lookup(r.Turn(e.ID))
		if !found {
			return true, err
		}
		t, shown, err := c.filter(r, reader).Show(t)
		e.Turn = &t
		return shown, err
	case "vector":
		return false, nil
	}
	return true, nil
}
