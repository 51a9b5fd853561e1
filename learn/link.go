package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Connection asks for a link, which reads "from type to".
type Connection struct {
	From string         `json:"from" jsonschema_description:"An id or a slug. For supersedes, the newer memory."`
	Type graph.LinkType `json:"type"`
	To   string         `json:"to"`
}

// Link joins two memories. If they are already joined so, created is false.
func (wr *Writer) Link(ctx context.Context, f settings.Frame, c Connection) (link graph.Link, created bool, err error) {
	link, err = Update(ctx, wr.Store, f, func(w graph.Writer) (link graph.Link, err error) {
		from, fromErr := graph.Find(w, f.Scope, c.From)
		to, toErr := graph.Find(w, f.Scope, c.To)
		if err := cmp.Or(InField("from", fromErr), InField("to", toErr)); err != nil {
			return link, err
		}
		if c.Type == graph.Overrides && (from.Project == "" || to.Project != "") {
			return link, graph.Invalid("type: only a project's memory overrides, and only a global one")
		}
		before, err := w.LinksOf(from.ID)
		if err != nil {
			return link, err
		}
		if link, created, err = graph.Connect(w, from.ID, c.Type, to.ID, f.Clock); err != nil || slices.Contains(before, link) {
			return link, err
		}
		return link, checkLink(w, f, c.Type, from, to, before)
	})
	return link, created, err
}

// checkLink applies the rules for agents to a new link. An agent may say how its
// own memory bears on any other, as long as that one stays as it is.
func checkLink(r graph.Reader, f settings.Frame, t graph.LinkType, from, to graph.Memory, before []graph.Link) error {
	var changed []graph.Memory
	switch {
	case slices.ContainsFunc(before, func(l graph.Link) bool { return l.Reason != "" && l.Other(from.ID) == to.ID }):
		changed = []graph.Memory{from, to} // it replaces an automatic link, such as a conflict
	case t == graph.Supersedes, t == graph.Overrides:
		changed = []graph.Memory{to}
	}
	for _, m := range []graph.Memory{from, to} { // a successor inherits, and a conflict can conceal
		if now, err := r.Memory(m.ID); err != nil {
			return err
		} else if now.Version != m.Version {
			changed = append(changed, m)
		}
	}
	why := ApprovalReason(f, changed...)
	if ApprovalReason(f, from) != "" {
		why = cmp.Or(why, ApprovalReason(f, to))
	}
	revealing, err := approvalReasonToReveal(r, f, from, to)
	if err != nil {
		return err
	}
	why = cmp.Or(why, revealing)
	words := fmt.Sprintf("Link two memories: %s %s %s", Quoted(from), t, Quoted(to))
	return cmp.Or(CheckPins(f, changed...), DeferAmendment(f, why, Amendment{Link: &Connection{from.ID, t, to.ID}}, ActionAmend, words, to, from))
}

// approvalReasonToReveal returns the reason to ask the owner if an agent's write has cleared the
// sensitive flag of a memory. It is given the memories as they were before the write.
func approvalReasonToReveal(r graph.Reader, f settings.Frame, before ...graph.Memory) (string, error) {
	for _, m := range before {
		now, err := r.Memory(m.ID)
		if err != nil {
			return "", err
		}
		if !f.IsOwner() && m.Sensitive && !now.Sensitive {
			return unhides, nil
		}
	}
	return "", nil
}

// InField puts a field's name in front of an error, if there is one.
func InField(field string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	return nil
}

// findLink returns a link whose two ends the scope sees.
func findLink(r graph.Reader, scope graph.Scope, id string) (graph.Link, error) {
	link, err := r.Link(id)
	for _, end := range []string{link.From, link.To} {
		if err == nil {
			_, err = graph.Find(r, scope, end)
		}
	}
	return link, err
}

// Unlink deletes a link, which restores a memory that it retired or concealed. A successor
// keeps what it has inherited.
func (wr *Writer) Unlink(ctx context.Context, f settings.Frame, id string) (graph.Link, error) {
	return Update(ctx, wr.Store, f, func(w graph.Writer) (graph.Link, error) {
		link, err := findLink(w, f.Scope, id)
		if err != nil {
			return link, err
		}
		from, fromErr := w.Memory(link.From)
		to, toErr := w.Memory(link.To)
		if err := cmp.Or(fromErr, toErr, CheckPins(f, from, to)); err != nil {
			return link, err
		}
		if err := graph.Disconnect(w, id, f.Clock); err != nil {
			return link, err
		}
		revealing, err := approvalReasonToReveal(w, f, from, to)
		if err != nil {
			return link, err
		}
		why := cmp.Or(ApprovalReason(f, from, to), revealing)
		words := fmt.Sprintf("Delete the link: %s %s %s", Quoted(from), link.Type, Quoted(to))
		return link, DeferAmendment(f, why, Amendment{Unlink: id}, ActionAmend, words, to, from)
	})
}

// KeepBoth resolves a conflict with both sides left active.
const KeepBoth = "both"

// Resolve closes a conflict. keep is the memory that supersedes the other, or
// [KeepBoth].
func (wr *Writer) Resolve(ctx context.Context, f settings.Frame, id, keep string) (graph.Link, error) {
	return AsOwner(ctx, wr.Store, f, func(w graph.Writer) (graph.Link, error) {
		link, err := findLink(w, f.Scope, id)
		if err != nil {
			return link, err
		}
		var kept graph.Memory
		if keep != KeepBoth {
			if kept, err = graph.Find(w, f.Scope, keep); err != nil {
				return link, InField("keep", err)
			}
		}
		return resolve(w, link, kept, f.Clock)
	})
}
