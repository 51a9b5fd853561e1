package learn

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Replacement is a statement that takes the place of a memory.
type Replacement struct {
	ID string `json:"id" jsonschema_description:"The id or slug of the memory that no longer holds."`
	Statement
}

// Supersede stores a statement and retires a memory in its favour, both or
// neither. The new one is in the old one's scope, and inherits as [graph.Inherit] says.
func (wr *Writer) Supersede(ctx context.Context, f settings.Frame, r Replacement) (graph.Memory, error) {
	var old graph.Memory
	err := wr.Store.View(ctx, f.User, func(reader graph.Reader) (err error) {
		old, err = graph.Find(reader, f.Scope, r.ID)
		return err
	})
	if err != nil {
		return old, err
	}
	s := r.Statement
	s.Layer, s.Importance = cmp.Or(s.Layer, old.Layer), cmp.Or(s.Importance, &old.Importance)
	if f.Project = old.Project; old.PrivateTo != "" {
		s.Private, f.Agent = true, old.PrivateTo
	}
	d, err := wr.Draft(ctx, f, s)
	if err != nil {
		return old, err
	}
	// The link would pass these on too, in a second version, and a proposal must be as hidden.
	d.Memory = graph.Inherit(d.Memory, old, true)
	d.Layer, s.Tags = s.Layer, d.Tags
	return Update(ctx, wr.Store, f, func(w graph.Writer) (graph.Memory, error) {
		old, err := graph.Find(w, f.Scope, old.ID)
		if err := cmp.Or(err, CheckPins(f, old)); err != nil {
			return old, err
		}
		if old.Lifecycle == graph.Superseded {
			return old, graph.Errorf(graph.ErrConflict, "id: that memory is superseded already; replace the newest in its history")
		}
		m, created, err := addAsCaller(w, f, s, d)
		if err != nil {
			return m, err
		}
		if m.ID == old.ID {
			return m, graph.Invalid("content: is what that memory says already")
		}
		if _, _, err := graph.Connect(w, m.ID, graph.Supersedes, old.ID, f.Clock); err != nil {
			return m, err
		}
		successor, err := w.Memory(m.ID)
		if err != nil {
			return m, err
		}
		why := cmp.Or(ApprovalReason(f, old), ApprovalReasonToAdd(f, d.Memory))
		if !created && successor.Version != m.Version { // a memory that was there has inherited something
			if err := CheckPins(f, m); err != nil {
				return m, err
			}
			why = cmp.Or(why, ApprovalReason(f, m))
		}
		if why != "" {
			return m, DeferDraft(why, s, d, old.ID)
		}
		if created || ApprovalReason(f, m) == "" { // a repeat changes only what the caller could have edited
			successor.Layer = cmp.Or(r.Layer, successor.Layer)
		}
		return graph.Edit(w, successor, nil, f.Clock)
	})
}
