package learn

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Waiting is a proposal, with what the owner needs to judge it.
type Waiting struct {
	Proposal
	Turn    *graph.Turn `json:"turn,omitempty" jsonschema_description:"The turn that it came from."`
	Current string      `json:"target_content,omitempty"`
}

// An Inbox is a page of proposals.
type Inbox struct {
	Proposals []Waiting `json:"proposals"`
	recall.Rest
}

// An InboxListing asks for a page of proposals.
type InboxListing struct {
	Conversation string `json:"conversation,omitempty"`
	recall.Page
}

func waitingIn(r graph.Reader, scope graph.Scope, conversation string) ([]Proposal, error) {
	all, err := graph.Collect(proposals.All(r))
	return slices.DeleteFunc(all, func(p Proposal) bool {
		return !scope.Sees(p.Project, "") || conversation != "" && p.Source.Conversation != conversation
	}), err
}

// Inbox lists the proposals that the scope sees, oldest first. An agent sees
// only its own.
func (l *Learner) Inbox(ctx context.Context, f settings.Frame, q InboxListing) (Inbox, error) {
	page := Inbox{Proposals: []Waiting{}}
	err := l.index.Filtered(ctx, audience.Of(f), func(r graph.Reader, filter *audience.Filter) error {
		all, err := waitingIn(r, f.Scope, q.Conversation)
		if err != nil {
			return err
		}
		var list []Proposal
		for _, p := range all {
			if listed, err := filter.Lists(p.audience()); err != nil {
				return err
			} else if listed {
				list = append(list, p)
			}
		}
		if list, page.Rest, err = recall.Cut(list, q.Page, false, func(p Proposal) recall.Place { return recall.Place{ID: p.ID} }); err != nil {
			return err
		}
		for _, p := range list {
			w, err := waiting(r, filter, p)
			if err != nil {
				return err
			}
			page.Proposals = append(page.Proposals, w)
		}
		return nil
	})
	return page, err
}

func waiting(r graph.Reader, filter *audience.Filter, p Proposal) (Waiting, error) {
	w := Waiting{Proposal: p}
	target, _, err := graph.Lookup(r.Memory(p.Target))
	if err != nil {
		return w, err
	}
	if filter.Everywhere().ShownMemory(target) {
		w.Current = target.Content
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
func (l *Learner) Unasked(ctx context.Context, f settings.Frame, conversation string) ([]Proposal, error) {
	var list []Proposal
	err := l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		list, err = waitingIn(r, f.Everywhere(), conversation)
		return err
	})
	if list = slices.DeleteFunc(list, func(p Proposal) bool { return p.Asked || !f.IsOwner() && p.Source.Agent != f.Agent }); err != nil || len(list) == 0 {
		return nil, err
	}
	return update(ctx, l, f, func(w graph.Writer) (asked []Proposal, err error) {
		for _, p := range list {
			if p, found, getErr := proposals.Get(w, p.ID); found {
				p.Asked = true
				asked, err = append(asked, p), cmp.Or(err, p.put(w))
			} else {
				err = cmp.Or(err, getErr)
			}
		}
		return asked, err
	})
}

// Proposal returns one that waits.
func (l *Learner) Proposal(ctx context.Context, f settings.Frame, id string) (p Proposal, err error) {
	err = l.store.View(ctx, f.User, func(r graph.Reader) error {
		p, err = findProposal(r, id)
		return err
	})
	return p, err
}

func findProposal(r graph.Reader, id string) (Proposal, error) {
	p, found, err := proposals.Get(r, id)
	if !found {
		return p, cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no proposal has that id; it may have been accepted or rejected"))
	}
	return p, nil
}

// An Acceptance accepts a proposal, with the owner's changes to it.
type Acceptance struct {
	ID        string         `json:"id"`
	Content   string         `json:"content,omitempty" jsonschema_description:"The owner's own wording, which makes it the owner's word."`
	Layer     graph.Layer    `json:"layer,omitempty"`
	Category  graph.Category `json:"category,omitempty"`
	Tags      []string       `json:"tags,omitempty"`
	Pinned    bool           `json:"pinned,omitempty"`
	Sensitive bool           `json:"sensitive,omitempty"`
}

// Accept carries out a proposal, and returns the memory that it is about.
func (l *Learner) Accept(ctx context.Context, f settings.Frame, a Acceptance) (graph.Memory, error) {
	a.Content = language.WithoutPrivate(a.Content)
	p, err := l.Proposal(ctx, f, a.ID)
	if err := cmp.Or(f.Role.Require(settings.RoleOwner), err, Screen(a)); err != nil {
		return graph.Memory{}, err
	}
	if p.Change != nil {
		f.Agent = ""
		return l.acceptAmendment(ctx, f, p, a)
	}
	s, edited := p.Statement, a.Content != "" && a.Content != p.Content
	if edited {
		s = Statement{Content: a.Content, SaidAt: s.SaidAt, Source: s.Source, Private: s.Private, Sensitive: s.Sensitive}
		s.Source.Kind = graph.FromUser
	}
	s.Layer, s.Category, s.Tags = cmp.Or(a.Layer, s.Layer), cmp.Or(a.Category, s.Category), append(s.Tags, a.Tags...)
	s.Pinned, s.Sensitive = a.Pinned, s.Sensitive || a.Sensitive
	if f.Project, f.Agent = p.Project, ""; s.Private {
		f.Agent = p.Source.Agent
	}
	d, err := l.draft(ctx, f.In(p.Timezone), s)
	if err != nil {
		return graph.Memory{}, err
	}
	d.Source.Confirmed, d.Evidence = d.Source.Kind != graph.FromUser, p.Evidence
	d.CheckIn = d.CheckIn || p.CheckIn && !edited
	defer l.comparing.note(f.User, time.Time{})
	return update(ctx, l, f, func(w graph.Writer) (graph.Memory, error) {
		if _, err := findProposal(w, p.ID); err != nil {
			return graph.Memory{}, err
		}
		m, err := p.carryOut(w, d, f.Clock)
		if err == nil && edited && p.Action != Remove {
			err = reject(w, p, f.Clock) // the wording that the owner corrected
		} else if err == nil {
			err = graph.DeleteProposal(w, p.ID)
		}
		return m, err
	})
}

// A Batch chooses several proposals.
type Batch struct {
	IDs          []string `json:"ids,omitempty"`
	All          bool     `json:"all,omitempty" jsonschema_description:"Every one that the scope sees."`
	Conversation string   `json:"conversation,omitempty" jsonschema_description:"Every one from this conversation."`
}

// Decide accepts or rejects several proposals, and counts them. It passes over
// those that no longer wait, or no longer fit their memories.
func (l *Learner) Decide(ctx context.Context, f settings.Frame, b Batch, accept bool) (n int, err error) {
	if (len(b.IDs) > 0) == (b.All || b.Conversation != "") {
		return 0, graph.Errorf(graph.ErrInvalid, "give ids, or else a conversation or all=true")
	}
	if len(b.IDs) == 0 {
		err = l.store.View(ctx, f.User, func(r graph.Reader) error {
			list, err := waitingIn(r, f.Scope, b.Conversation)
			for _, p := range list {
				b.IDs = append(b.IDs, p.ID)
			}
			return err
		})
	}
	for _, id := range b.IDs {
		if err != nil {
			break
		}
		decided := false
		if accept {
			_, decided, err = graph.Lookup(l.Accept(ctx, f, Acceptance{ID: id}))
		} else {
			_, decided, err = graph.Lookup(id, l.Reject(ctx, f, id))
		}
		if errors.Is(err, errOutdated) {
			err = nil
		}
		if decided {
			n++
		}
	}
	return n, err
}
