package learn

import (
	"cmp"
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Replacement is a statement that takes the place of a memory.
type Replacement struct {
	ID string `json:"id" jsonschema_description:"The id or slug of the memory that no longer holds."`
	Statement
}

// Supersede stores a statement and retires a memory in its favour, both or
// neither. The new one is in the old one's project and layer, and as hidden.
func (l *Learner) Supersede(ctx context.Context, f settings.Frame, r Replacement) (graph.Memory, error) {
	var old graph.Memory
	err := l.store.View(ctx, f.User, func(reader graph.Reader) (err error) {
		old, err = graph.Find(reader, f.Scope, r.ID)
		return err
	})
	if err != nil {
		return old, err
	}
	s := r.Statement
	s.Layer, s.Tags, s.Sensitive = cmp.Or(s.Layer, old.Layer), append(s.Tags, old.Tags...), s.Sensitive || old.Sensitive
	s.Importance = cmp.Or(s.Importance, &old.Importance)
	if f.Project = old.Project; old.PrivateTo != "" {
		s.Private, f.Agent = true, old.PrivateTo
	}
	d, err := l.draft(ctx, f, s)
	if err != nil {
		return old, err
	}
	defer l.comparing.note(f.User, time.Time{})
	return update(ctx, l, f, func(w graph.Writer) (graph.Memory, error) {
		old, err := graph.Find(w, f.Scope, old.ID)
		if err := cmp.Or(err, checkPins(f, old)); err != nil {
			return old, err
		}
		if old.Lifecycle == graph.Superseded {
			return old, graph.Errorf(graph.ErrConflict, "id: that memory is superseded already; replace the newest in its history")
		}
		m, _, err := addAs(w, f, d)
		if err == nil && m.ID == old.ID {
			err = graph.Errorf(graph.ErrInvalid, "content: is what that memory says already")
		}
		if err == nil {
			_, _, err = graph.Connect(w, m.ID, graph.Supersedes, old.ID, f.Clock)
		}
		if why := cmp.Or(whyAsk(f, old), whyAskToAdd(f, d.Memory)); err == nil && why != "" {
			err = deferDraft(why, s, d, old.ID)
		}
		return m, err
	})
}
