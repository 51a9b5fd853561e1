// Package inbox holds the proposals that wait for the owner's yes. It applies the store policy to
// what was inferred, and carries out or rejects a proposal.
package inbox

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/reconcile"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Reviewer makes, lists, accepts and rejects proposals. It is safe for concurrent use.
type Reviewer struct {
	store    graph.Store
	index    *index.Index
	writer   *learn.Writer
	comparer *reconcile.Comparer
	eraser   *erase.Eraser
}

// New returns a Reviewer that stores through a writer.
func New(writer *learn.Writer, comparer *reconcile.Comparer, eraser *erase.Eraser) *Reviewer {
	return &Reviewer{writer.Store, writer.Index, writer, comparer, eraser}
}

// A Waiting is a proposal, with what the owner needs to judge it.
type Waiting struct {
	learn.Proposal
	Turn     *graph.Turn `json:"turn,omitempty" jsonschema_description:"The turn that it came from."`
	Current  string      `json:"target_content,omitempty"`
	Changes  []string    `json:"changes,omitempty" jsonschema_description:"The contents of the active memories that it seems to change."`
	Outdated bool        `json:"outdated,omitempty" jsonschema_description:"Later words replace it, so no context quotes it."`
}

// An Inbox is a page of proposals.
type Inbox struct {
	Proposals []Waiting `json:"proposals"`
	paging.Rest
}

// A Listing asks for a page of proposals.
type Listing struct {
	Conversation string `json:"conversation,omitempty"`
	paging.Page
}

func waitingIn(r graph.Reader, scope graph.Scope, conversation string) ([]learn.Proposal, error) {
	all, err := graph.Collect(learn.Proposals.All(r))
	return slices.DeleteFunc(all, func(p learn.Proposal) bool {
		return !scope.Sees(p.Project, "") || conversation != "" && p.Source.Conversation != conversation
	}), err
}

// List lists the proposals that the scope sees, oldest first. An agent sees
// only its own.
func (rv *Reviewer) List(ctx context.Context, f settings.Frame, q Listing) (Inbox, error) {
	page := Inbox{Proposals: []Waiting{}}
	err := rv.index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		filter := c.AudienceFilter(r, audience.Of(f))
		all, err := waitingIn(r, f.Scope, q.Conversation)
		if err != nil {
			return err
		}
		var list []learn.Proposal
		for _, p := range all {
			if listed, err := filter.Lists(p.ForAudience()); err != nil {
				return err
			} else if listed {
				list = append(list, p)
			}
		}
		if list, page.Rest, err = paging.Cut(list, q.Page, false, func(p learn.Proposal) paging.Key { return paging.Key{ID: p.ID} }); err != nil {
			return err
		}
		for _, p := range list {
			p.Clashes = slices.DeleteFunc(p.Clashes, c.HasLapsed)
			w, err := waiting(r, filter, p)
			if err != nil {
				return err
			}
			_, _, w.Outdated = c.ReplacementFor(filter.Everywhere())(p.ID)
			page.Proposals = append(page.Proposals, w)
		}
		return nil
	})
	return page, err
}

func waiting(r graph.Reader, filter *audience.Filter, p learn.Proposal) (Waiting, error) {
	w := Waiting{Proposal: p}
	target, _, err := graph.Lookup(r.Memory(p.Target))
	if err != nil {
		return w, err
	}
	if filter.Everywhere().ShownMemory(target) {
		w.Current = target.Content
	}
	for _, clash := range p.Clashes {
		older, found, err := graph.Lookup(r.Memory(clash.Older))
		if err != nil {
			return w, err
		}
		if found && older.Lifecycle == graph.Active && older.ID != p.Target && filter.Everywhere().ShownMemory(older) {
			w.Changes = append(w.Changes, older.Content)
		}
	}
	turn, shown, err := graph.Lookup(r.Turn(p.Source.Turn))
	if shown {
		turn, shown, err = filter.Show(turn)
	}
	if shown {
		w.Turn = &turn
	}
	return w, err
}

// Unasked returns a conversation's proposals that no chat has asked about, and
// marks them as asked.
func (rv *Reviewer) Unasked(ctx context.Context, f settings.Frame, conversation string) ([]learn.Proposal, error) {
	var list []learn.Proposal
	err := rv.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		list, err = waitingIn(r, f.Everywhere(), conversation)
		return err
	})
	if list = slices.DeleteFunc(list, func(p learn.Proposal) bool { return p.Asked || !f.IsOwner() && p.Source.Agent != f.Agent }); err != nil || len(list) == 0 {
		return nil, err
	}
	return learn.Update(ctx, rv.store, f, func(w graph.Writer) (asked []learn.Proposal, err error) {
		for _, p := range list {
			p, waits, err := learn.Proposals.Get(w, p.ID)
			if waits {
				p.Asked = true
				asked, err = append(asked, p), p.Put(w)
			}
			if err != nil {
				return nil, err
			}
		}
		return asked, err
	})
}

// Get returns one that waits.
func (rv *Reviewer) Get(ctx context.Context, f settings.Frame, id string) (p learn.Proposal, err error) {
	err = rv.store.View(ctx, f.User, func(r graph.Reader) error {
		p, err = learn.FindProposal(r, id)
		return err
	})
	return p, err
}
