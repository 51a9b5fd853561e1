package inbox

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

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
func (rv *Reviewer) Accept(ctx context.Context, f settings.Frame, a Acceptance) (graph.Memory, error) {
	a.Content = language.WithoutPrivate(a.Content)
	p, err := rv.Get(ctx, f, a.ID)
	if err := cmp.Or(f.Role.Require(settings.RoleOwner), err, screen.Check(a)); err != nil {
		return graph.Memory{}, err
	}
	if p.Change != nil {
		f.Agent = ""
		return rv.acceptAmendment(ctx, f, p, a)
	}
	s, edited := p.Statement, a.Content != "" && a.Content != p.Content
	if edited {
		s = reworded(p, a.Content, f)
	}
	s.Layer, s.Category, s.Tags = cmp.Or(a.Layer, s.Layer), cmp.Or(a.Category, s.Category), append(s.Tags, a.Tags...)
	s.Pinned, s.Sensitive = a.Pinned, s.Sensitive || a.Sensitive
	if f.Project, f.Agent = p.Project, ""; s.Private {
		f.Agent = p.Source.Agent
	}
	d, err := rv.writer.Draft(ctx, f.In(p.Timezone), s)
	if err != nil {
		return graph.Memory{}, err
	}
	d.Source.Confirmed, d.Evidence = d.Source.Kind != graph.FromUser, p.Evidence
	d.CheckIn, d.RetoldAt = d.CheckIn || p.CheckIn && !edited, p.RetoldAt
	if err := rv.settleBefore(ctx, f, d); err != nil {
		return graph.Memory{}, err
	}
	return learn.Update(ctx, rv.store, f, func(w graph.Writer) (graph.Memory, error) {
		if _, err := learn.FindProposal(w, p.ID); err != nil {
			return graph.Memory{}, err
		}
		m, err := apply(p, w, d, a.Layer, f.Clock)
		if err == nil && a.Sensitive {
			err = graph.KeepSensitive(w, m, true, f.Clock)
		}
		if err == nil && edited && p.Action != learn.ActionRemove {
			err = reject(w, p, f.Clock) // the wording that the owner corrected
		} else if err == nil {
			err = graph.DeleteProposal(w, p.ID)
		}
		return m, err
	})
}

// settleBefore finishes the waiting comparisons if a draft repeats a memory, which one of them may
// retire. Porto, Berlin, Porto is three memories only once Berlin has replaced Porto.
func (rv *Reviewer) settleBefore(ctx context.Context, f settings.Frame, d graph.Draft) error {
	known, err := learn.IsRepeat(ctx, rv.store, f, d)
	if !known {
		return err
	}
	return rv.comparer.Finish(ctx, f.User)
}

// reworded returns a proposal's statement in the owner's words. It keeps its kind and its tags,
// and its times unless the new words name their own.
func reworded(p learn.Proposal, content string, f settings.Frame) learn.Statement {
	s := p.Statement
	s.Content, s.Title, s.Entities, s.Relation, s.Source.Kind = content, "", nil, "", graph.FromUser
	said, _ := f.In(p.Timezone).Local(s.SaidAt)
	if _, repeats := times.Repeats(content); repeats || !learn.AboutOf(content, said).IsZero() {
		s.About, s.DueAt, s.Repeat = graph.Span{}, time.Time{}, ""
	}
	if s.Category == graph.CategoryFact { // which is no more than the default
		s.Category = ""
	}
	if s.Source.Turn != "" || s.Layer == graph.LayerFacts || s.Layer == graph.LayerIdentity { // which follow from the words
		s.Layer = ""
	}
	return s
}

// A Batch chooses several proposals.
type Batch struct {
	IDs          []string `json:"ids,omitempty"`
	All          bool     `json:"all,omitempty" jsonschema_description:"Every one that the scope sees."`
	Conversation string   `json:"conversation,omitempty" jsonschema_description:"Every one from this conversation."`
}

// Decide accepts or rejects several proposals, and counts them. It passes over
// those that no longer wait, or no longer fit their memories.
func (rv *Reviewer) Decide(ctx context.Context, f settings.Frame, b Batch, accept bool) (n int, err error) {
	if (len(b.IDs) > 0) == (b.All || b.Conversation != "") {
		return 0, graph.Invalid("give ids, or else a conversation or all=true")
	}
	if len(b.IDs) == 0 {
		err = rv.store.View(ctx, f.User, func(r graph.Reader) error {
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
			_, decided, err = graph.Lookup(rv.Accept(ctx, f, Acceptance{ID: id}))
		} else {
			_, decided, err = graph.Lookup(id, rv.Reject(ctx, f, id))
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
