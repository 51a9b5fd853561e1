package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Why an agent's write waits for the owner.
const (
	ownersWord    = "it changes what the owner said"
	notAnAgents   = "it changes a memory that no agent wrote"
	forIdentity   = "it is for the identity layer, which is in every context"
	unhides       = "it puts a sensitive memory back in contexts"
	everyWrite    = "the owner reviews all that agents write"
	pinnedMessage = "that memory is pinned, so only the owner can change or remove it"
)

// Forbidden returns a [graph.ErrForbidden].
func Forbidden(format string, args ...any) error {
	return graph.Errorf(graph.ErrForbidden, format, args...)
}

// Deferred is the outcome of an agent's write that waits in the inbox. It is an
// error so that no door can take it for a change that was made. Returned from a
// transaction, it undoes the change, which has by then proved to be valid.
type Deferred struct{ Proposal Proposal }

func (d *Deferred) Error() string {
	return fmt.Sprintf("nothing has changed yet: this waits in the inbox for the owner's yes, since %s", d.Proposal.Reason)
}

// WrittenByAgent reports whether a memory is an agent's that the owner has not
// made their own.
func WrittenByAgent(m graph.Memory) bool { return m.Source.ByAgent() }

// ApprovalReason says why a caller's change to some memories needs the owner's yes, or
// nothing if it does not.
func ApprovalReason(f settings.Frame, changed ...graph.Memory) (why string) {
	if f.IsOwner() {
		return ""
	}
	for _, m := range changed {
		switch {
		case m.Source.Owners() || m.Pinned:
			return ownersWord
		case m.Layer == graph.LayerIdentity:
			why = forIdentity
		case !WrittenByAgent(m):
			why = cmp.Or(why, notAnAgents)
		}
	}
	if f.AgentWrites == settings.ToInbox {
		return cmp.Or(why, everyWrite)
	}
	return why
}

// ApprovalReasonToAdd is ApprovalReason for a memory that is new, and so the caller's own.
func ApprovalReasonToAdd(f settings.Frame, m graph.Memory) string {
	return ApprovalReason(f, graph.Memory{Layer: m.Layer, Source: graph.Source{Kind: graph.FromAgent}})
}

// CheckPins keeps all but the owner from changing what is pinned.
func CheckPins(f settings.Frame, changed ...graph.Memory) error {
	if !f.IsOwner() && slices.ContainsFunc(changed, func(m graph.Memory) bool { return m.Pinned }) {
		return Forbidden(pinnedMessage)
	}
	return nil
}

// DeferDraft returns the deferral of a new memory, which supersedes target if
// that is not empty.
func DeferDraft(why string, s Statement, d graph.Draft, target string) error {
	p := Proposal{Action: ActionAdd, Statement: s, Target: target, Project: d.Project, Timezone: d.Timezone, Reason: why, Relations: d.Stated()}
	p.Content, p.Layer, p.Category, p.About, p.DueAt, p.Repeat, p.SaidAt, p.Source = d.Content, d.Layer, d.Category, d.About, d.DueAt, d.Repeat, d.SaidAt, d.Source
	p.Sensitive = d.Sensitive
	p.Source.Turn = "" // the inbox shows a turn as proof, and this one is only claimed
	if target != "" {
		p.Action = ActionUpdate
	}
	return &Deferred{p}
}

// submit puts a deferred write in the inbox, unless the same waits there already.
func submit(ctx context.Context, store graph.Store, f settings.Frame, deferred *Deferred) error {
	if !f.MemoryEnabled {
		return settings.ErrMemoryOff
	}
	var p Proposal
	err := store.Update(ctx, f.User, func(w graph.Writer) error {
		p = deferred.Proposal
		p.ID, p.CreatedAt, p.Quoting = graph.NewID(), f.Clock, graph.Quotable
		if f.AgentWrites == settings.ToInbox { // the owner wants to see it before any model does
			p.Quoting = graph.Unquoted
		}
		if exists, err := AllExist(w, p.Dependencies()...); !exists {
			return cmp.Or(err, graph.Errorf(graph.ErrNotFound, "the memory has just been deleted"))
		}
		if rejected, err := p.WasRejected(w); err != nil {
			return err
		} else if rejected && !p.Change.mayRecur() {
			return Forbidden("the owner has rejected this before, so it is not proposed again")
		}
		if duplicate, err := p.Duplicate(w); err != nil || duplicate.ID != "" {
			p.ID = duplicate.ID
			return err
		}
		return p.Create(w)
	})
	if err != nil {
		return err
	}
	return &Deferred{p}
}
