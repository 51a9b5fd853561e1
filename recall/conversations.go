package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Conversations is a page of conversations.
type Conversations struct {
	Conversations []Conversation `json:"conversations"`
	Rest
}

// A Conversation is a [graph.Conversation] as a list shows it.
type Conversation struct {
	graph.Conversation
	Opening      string `json:"opening" jsonschema_description:"The start of the user's first turn that is not withheld from agents."`
	Consolidated string `json:"consolidated" jsonschema:"enum=no,enum=partly,enum=yes" jsonschema_description:"Whether its turns have been distilled into notes."`
}

// isSensitive reports whether a part of a turn would be withheld from an agent as sensitive.
func isSensitive(filter *audience.Filter, t graph.Turn) (bool, error) {
	view, err := filter.For(audience.Searching).Turn(t)
	return view.Has(audience.Sensitive), err
}

// openingOf returns the start of the user's first turn, as far as an agent may read that.
func openingOf(r graph.Reader, filter *audience.Filter, conversation string) (string, error) {
	const mostTurns, length = 10, 120
	read := 0
	for t, err := range r.Turns(conversation, 0) {
		if read++; err != nil || read > mostTurns {
			return "", err
		}
		if t.Role != graph.RoleUser {
			continue
		}
		if t, shown, err := filter.For(audience.Searching).Show(t); err != nil {
			return "", err
		} else if shown {
			line := []rune(AsData(strings.ToValidUTF8(t.Content[:min(len(t.Content), 4*length)], "")))
			return string(line[:min(len(line), length)]), nil
		}
	}
	return "", nil
}

// Conversations lists the conversations that the scope sees, latest first.
func (x *Index) Conversations(ctx context.Context, f settings.Frame, p Page) (page Conversations, err error) {
	err = x.Filtered(ctx, audience.Of(f), func(r graph.Reader, filter *audience.Filter) error {
		all, err := graph.Collect(r.Conversations())
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(all, func(c graph.Conversation) bool { return !f.Sees(c.Project, "") })
		all, page.Rest, err = Cut(all, p, true, func(c graph.Conversation) Place { return Place{int64(at(c.LastAt)), c.ID} })
		page.Conversations = make([]Conversation, len(all))
		for i, c := range all {
			opening, openingErr := openingOf(r, filter, c.ID)
			page.Conversations[i], err = Conversation{c, opening, "no"}, cmp.Or(err, openingErr)
		}
		return err
	})
	return page, err
}

// Turns is a page of a conversation's turns.
type Turns struct {
	Turns     []graph.Turn `json:"turns"`
	Sensitive []string     `json:"sensitive,omitempty" jsonschema_description:"For the owner, the ids of those that have sensitive words. An agent is not shown those words."`
	Rest
}

// Turns reads a conversation from its start. The owner reads all of it, whatever its projects.
func (x *Index) Turns(ctx context.Context, f settings.Frame, conversation string, p Page) (Turns, error) {
	page := Turns{Turns: []graph.Turn{}}
	err := x.read(ctx, f.User, func(c *catalog, r graph.Reader) (err error) {
		th := c.threads[conversation]
		if th == nil {
			return graph.Errorf(graph.ErrNotFound, "no conversation has that id")
		}
		reader := audience.Of(f)
		if f.IsOwner() {
			reader = reader.Everywhere()
		}
		var places []Place
		for d := th.last; d != noDoc; d = c.turnOf[d].before {
			if t := &c.turnOf[d]; reader.Sees(t.project, "") {
				places = append(places, Place{int64(t.position), t.id})
			}
		}
		if places, page.Rest, err = Cut(places, p, false, func(p Place) Place { return p }); err != nil {
			return err
		}
		filter := c.filter(r, reader)
		for _, place := range places {
			result, err := readTurn(r, filter, place.ID)
			if err != nil {
				return err
			}
			if result.Turn != nil {
				page.Turns = append(page.Turns, *result.Turn)
			}
			if result.Sensitive {
				page.Sensitive = append(page.Sensitive, place.ID)
			}
		}
		return nil
	})
	return page, err
}

// readTurn returns what a filter's reader is shown of a turn. The result has no turn if that is nothing.
func readTurn(r graph.Reader, filter *audience.Filter, id string) (result Result, err error) {
	t, found, err := graph.Lookup(r.Turn(id))
	if !found {
		return result, err
	}
	if t, found, err = filter.Show(t); !found {
		return result, err
	}
	if result.Turn = &t; filter.Purpose == audience.Browsing {
		result.Sensitive, err = isSensitive(filter, t)
	}
	return result, err
}
