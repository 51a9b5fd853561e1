package learn

import (
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/settings"
)

// Edit changes a memory, and keeps its earlier version. For an agent it may be
// [Deferred].
func (wr *Writer) Edit(ctx context.Context, f settings.Frame, p Patch) (graph.Memory, error) {
	edit, err := wr.PrepareEdit(ctx, f, p)
	if err != nil {
		return graph.Memory{}, err
	}
	return Update(ctx, wr.Store, f, edit)
}

// PrepareEdit does all the reading of a patch, and returns what applies it.
func (wr *Writer) PrepareEdit(ctx context.Context, f settings.Frame, p Patch) (func(graph.Writer) (graph.Memory, error), error) {
	if p.Content != nil {
		if err := graph.CheckText("content", *p.Content, graph.MaxMemoryBytes); err != nil {
			return nil, err
		}
		if p.Content = new(language.WithoutPrivate(*p.Content)); *p.Content == "" {
			return nil, errAllPrivate()
		}
	}
	if err := screen.Check(p); err != nil {
		return nil, err
	}
	stated, err := wr.readEdited(ctx, f, p)
	if err != nil {
		return nil, err
	}
	if p.Entities != nil {
		names, err := wr.withRolesFound(ctx, f, *p.Entities)
		if err != nil {
			return nil, err
		}
		p.Entities = &names
	}
	found, err := wr.namesOf(ctx, f.User, stated, Statement{})
	if err != nil {
		return nil, err
	}
	sensitive := false
	if p.Content != nil && p.Sensitive == nil {
		if sensitive, err = wr.isSensitive(ctx, f, *p.Content); err != nil {
			return nil, err
		}
	}
	return func(w graph.Writer) (graph.Memory, error) {
		old, err := graph.Find(w, f.Scope, p.ID)
		if err != nil {
			return old, err
		}
		next, err := p.applyTo(old, stated, f.IsOwner() && p.RewordedBy == nil)
		next.Sensitive = next.Sensitive || sensitive && next.Content != old.Content
		if p.Confidence != nil && f.IsOwner() { // restart confidence decay
			next.RetoldAt = f.Now
		}
		if err == nil && p.Lifecycle != "" && p.Lifecycle != old.LifecycleAt(f.Now) {
			next, err = graph.Transition(w, next, p.Lifecycle, f.Now)
		}
		if err != nil {
			return old, err
		}
		reading, err := p.Reading(w, old, found)
		if err != nil {
			return old, err
		}
		if next, err = graph.Edit(w, next, reading, f.Clock); err == nil {
			err = followEdit(w, old, next, f.Clock)
		}
		if err == nil && stated.Provisional && reading != nil && p.Entities == nil {
			err = queueReading(w, next.ID, &graph.Unread{User: f.User, Category: true, Layer: true, Trace: true}, f.Clock)
		}
		if err != nil {
			return old, err
		}
		if err := checkEdit(f, p, old, next); err != nil {
			return next, err
		}
		if p.Sensitive != nil && *p.Sensitive || sensitive && next.Content != old.Content {
			err = keepSensitive(w, f, next)
		}
		return next, err
	}, nil
}

// followEdit has an edited memory's automatic links looked at again.
func followEdit(w graph.Writer, old, next graph.Memory, now time.Time) error {
	if next.Project != old.Project {
		if err := retractAll(w, next.ID, now, func(l graph.Link) bool { return l.Type == graph.Overrides }); err != nil {
			return err
		}
	}
	switch {
	case next.Lifecycle == graph.Archived && old.Lifecycle != graph.Archived:
		return TakeBack(w, next, now)
	case next.Content != old.Content, next.Project != old.Project, old.Lifecycle == graph.Archived, next.Sensitive && !old.Sensitive:
		return QueueComparison(w, next)
	}
	return nil
}

// readEdited reads the text that a patch leaves a memory with, if the patch needs that.
func (wr *Writer) readEdited(ctx context.Context, f settings.Frame, p Patch) (language.Statement, error) {
	if p.Content == nil && p.SaidAt == nil && p.About.Value == nil && p.Repeat.Value == nil {
		return language.Statement{}, nil
	}
	m, err := graph.View(ctx, wr.Store, f.User, func(r graph.Reader) (graph.Memory, error) { return graph.Find(r, f.Scope, p.ID) })
	if err != nil {
		return language.Statement{}, err
	}
	set(&m.Content, p.Content)
	set(&m.SaidAt, p.SaidAt)
	return wr.read(ctx, f.User, m.Content, m.SaidLocally())
}
