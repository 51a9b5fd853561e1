package learn

import (
	"cmp"
	"context"
	"fmt"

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
func (l *Learner) Link(ctx context.Context, f settings.Frame, c Connection) (link graph.Link, created bool, err error) {
	link, err = update(ctx, l, f, func(w graph.Writer) (link graph.Link, err error) {
		from, fromErr := graph.Find(w, f.Scope, c.From)
		to, toErr := graph.Find(w, f.Scope, c.To)
		if err := cmp.Or(inField("from", fromErr), inField("to", toErr)); err != nil {
			return link, err
		}
		link, created, err = graph.Connect(w, from.ID, c.Type, to.ID, f.Clock)
		return link, err
	})
	return link, created, err
}

func inField(field string, err error) error {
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

// Unlink deletes a link, and undoes its effect.
func (l *Learner) Unlink(ctx context.Context, f settings.Frame, id string) (graph.Link, error) {
	return update(ctx, l, f, func(w graph.Writer) (graph.Link, error) {
		link, err := findLink(w, f.Scope, id)
		if err != nil {
			return link, err
		}
		return link, graph.Disconnect(w, id, f.Clock)
	})
}

// KeepBoth resolves a conflict with both sides left active.
const KeepBoth = "both"

// Resolve closes a conflict. keep is the memory that supersedes the other, or
// [KeepBoth].
func (l *Learner) Resolve(ctx context.Context, f settings.Frame, id, keep string) (graph.Link, error) {
	return update(ctx, l, f, func(w graph.Writer) (graph.Link, error) {
		link, err := findLink(w, f.Scope, id)
		if err != nil {
			return link, err
		}
		var kept graph.Memory
		if keep != KeepBoth {
			if kept, err = graph.Find(w, f.Scope, keep); err != nil {
				return link, inField("keep", err)
			}
		}
		return graph.ResolveConflict(w, id, kept.ID, f.Clock)
	})
}
