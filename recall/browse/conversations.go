package browse

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// Transcripts lists conversations and reads their turns.
type Transcripts struct {
	Index *index.Index
	// Coverage gives a conversation's field Consolidated.
	Coverage func(graph.Reader, graph.Conversation) (string, error)
}

// Conversations is a page of conversations.
type Conversations struct {
	Conversations []Conversation `json:"conversations"`
	paging.Rest
}

// A Conversation is a [graph.Conversation] as a list shows it.
type Conversation struct {
	graph.Conversation
	Opening      string `json:"opening" jsonschema_description:"The start of the user's first turn that is not withheld from agents."`
	Consolidated string `json:"consolidated" jsonschema:"enum=no,enum=partly,enum=yes" jsonschema_description:"Whether its turns have been distilled into notes."`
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
			line := []rune(fence.Line(strings.ToValidUTF8(t.Content[:min(len(t.Content), 4*length)], "")))
			return string(line[:min(len(line), length)]), nil
		}
	}
	return "", nil
}

// List lists the conversations that the scope sees, latest first.
func (ts *Transcripts) List(ctx context.Context, f settings.Frame, p paging.Page) (page Conversations, err error) {
	err = ts.Index.Filtered(ctx, audience.Of(f), func(r graph.Reader, filter *audience.Filter) error {
		all, err := graph.Collect(r.Conversations())
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(all, func(c graph.Conversation) bool { return !f.Sees(c.Project, "") })
		all, page.Rest, err = paging.Cut(all, p, true, func(c graph.Conversation) paging.Key { return paging.Key{Rank: int64(graph.At(c.LastAt)), ID: c.ID} })
		page.Conversations = make([]Conversation, len(all))
		for i, c := range all {
			item := &page.Conversations[i]
			if item.Conversation = c; !f.IsOwner() {
				item.Title = "" // it may state what is withheld from the turns
			}
			if item.Opening, err = openingOf(r, filter, c.ID); err != nil {
				return err
			}
			if item.Consolidated, err = ts.Coverage(r, c); err != nil {
				return err
			}
		}
		return err
	})
	return page, err
}

// Turns is a page of a conversation's turns.
type Turns struct {
	Title     string       `json:"title,omitempty" jsonschema_description:"For the owner, the conversation's title, if it has one."`
	Turns     []graph.Turn `json:"turns"`
	Sensitive []string     `json:"sensitive,omitempty" jsonschema_description:"For the owner, the ids of those that have sensitive words. An agent is not shown those words."`
	paging.Rest
}

// Read reads a conversation from its start. The owner reads all of it, whatever its projects.
func (ts *Transcripts) Read(ctx context.Context, f settings.Frame, conversation string, p paging.Page) (Turns, error) {
	page := Turns{Turns: []graph.Turn{}}
	err := ts.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) (err error) {
		th := c.Threads[conversation]
		if th == nil {
			return graph.Errorf(graph.ErrNotFound, "no conversation has that id")
		}
		reader := audience.Of(f)
		if f.IsOwner() {
			stored, err := r.Conversation(conversation)
			if err != nil {
				return err
			}
			reader, page.Title = reader.Everywhere(), stored.Title
		}
		var places []paging.Key
		for d := th.Last; d != corpus.NoDoc; d = c.TurnOf[d].Before {
			if t := &c.TurnOf[d]; reader.Sees(t.Project, "") {
				places = append(places, paging.Key{Rank: int64(t.Position), ID: t.ID})
			}
		}
		if places, page.Rest, err = paging.Cut(places, p, false, func(p paging.Key) paging.Key { return p }); err != nil {
			return err
		}
		filter := c.AudienceFilter(r, reader)
		for _, place := range places {
			result, err := recall.ReadTurn(r, filter, place.ID)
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
