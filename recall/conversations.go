package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
	Opening      string `json:"opening" jsonschema_description:"The start of the user's first turn that is not sensitive."`
	Consolidated string `json:"consolidated" jsonschema:"enum=no,enum=partly,enum=yes" jsonschema_description:"Whether its turns have been distilled into notes."`
}

// isSensitive reports whether a turn copies a sensitive memory, or is the source of one.
func isSensitive(r graph.Reader, t graph.Turn) (bool, error) {
	for _, id := range t.Quotes {
		if m, _, err := graph.Lookup(r.Memory(id)); m.Sensitive || err != nil {
			return m.Sensitive, err
		}
	}
	sourced, err := graph.FromConversation(r, t.Conversation)
	return slices.ContainsFunc(sourced, func(m graph.Memory) bool { return m.Sensitive && m.Source.Turn == t.ID }), err
}

// seesQuotes reports whether a turn copies no memory that is private to another agent.
func seesQuotes(r graph.Reader, scope graph.Scope, t graph.Turn) bool {
	return scope.Agent == "" || !slices.ContainsFunc(t.Quotes, func(id string) bool {
		_, err := graph.Find(r, scope, id)
		return err != nil
	})
}

func openingOf(r graph.Reader, scope graph.Scope, conversation string) (string, error) {
	const mostTurns, length = 10, 120
	read := 0
	for t, err := range r.Turns(conversation, 0) {
		if read++; err != nil || read > mostTurns {
			return "", err
		}
		if hidden, err := isSensitive(r, t); err != nil {
			return "", err
		} else if !hidden && t.Role == graph.RoleUser && seesQuotes(r, scope, t) {
			line := []rune(AsData(strings.ToValidUTF8(t.Content[:min(len(t.Content), 4*length)], "")))
			return string(line[:min(len(line), length)]), nil
		}
	}
	return "", nil
}

// Conversations lists the conversations that the scope sees, latest first.
func (x *Index) Conversations(ctx context.Context, f settings.Frame, p Page) (page Conversations, err error) {
	err = x.store.View(ctx, f.User, func(r graph.Reader) error {
		all, err := graph.Collect(r.Conversations())
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(all, func(c graph.Conversation) bool { return !f.Sees(c.Project, "") })
		all, page.Rest, err = Cut(all, p, true, func(c graph.Conversation) Place { return Place{int64(at(c.LastAt)), c.ID} })
		page.Conversations = make([]Conversation, len(all))
		for i, c := range all {
			opening, openingErr := openingOf(r, f.Scope, c.ID)
			page.Conversations[i], err = Conversation{c, opening, "no"}, cmp.Or(err, openingErr)
		}
		return err
	})
	return page, err
}

// Turns is a page of a conversation's turns.
type Turns struct {
	Turns     []graph.Turn `json:"turns"`
	Sensitive []string     `json:"sensitive,omitempty" jsonschema_description:"The ids of those that copy a sensitive memory, or are the source of one."`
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
			if found && seesQuotes(r, f.Scope, t) {
				page.Turns = append(page.Turns, t)
			}
			if hidden, err := isSensitive(r, t); err != nil {
				return err
			} else if hidden {
				page.Sensitive = append(page.Sensitive, t.ID)
			}
		}
		return err
	})
	return page, err
}
