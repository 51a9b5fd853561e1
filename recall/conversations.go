package recall

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Conversations is a page of conversations.
type Conversations struct {
	Conversations []graph.Conversation `json:"conversations"`
	Rest
}

// Conversations lists the conversations that the scope sees, latest first.
func (x *Index) Conversations(ctx context.Context, f settings.Frame, p Page) (page Conversations, err error) {
	err = x.store.View(ctx, f.User, func(r graph.Reader) error {
		all, err := graph.Collect(r.Conversations())
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(all, func(c graph.Conversation) bool { return !f.Sees(c.Project, "") })
		page.Conversations, page.Rest, err = Cut(all, p, true, func(c graph.Conversation) Place { return Place{int64(at(c.LastAt)), c.ID} })
		return err
	})
	return page, err
}

// Turns is a page of a conversation's turns.
type Turns struct {
	Turns []graph.Turn `json:"turns"`
	Rest
}

// Turns reads a conversation from its start.
func (x *Index) Turns(ctx context.Context, f settings.Frame, conversation string, p Page) (Turns, error) {
	page := Turns{Turns: []graph.Turn{}}
	err := x.read(ctx, f.User, func(c *catalog, r graph.Reader) (err error) {
		th := c.threads[conversation]
		if th == nil {
			return graph.Errorf(graph.ErrNotFound, "no conversation has that id")
		}
		var places []Place
		for d := th.last; d != noDoc; d = c.turnOf[d].before {
			places = append(places, Place{int64(c.turnOf[d].position), c.turnOf[d].id})
		}
		places, page.Rest, err = Cut(places, p, false, func(p Place) Place { return p })
		for _, place := range places {
			t, found, err := graph.Lookup(r.Turn(place.ID))
			if err != nil {
				return err
			}
			if found {
				page.Turns = append(page.Turns, t)
			}
		}
		return err
	})
	return page, err
}
