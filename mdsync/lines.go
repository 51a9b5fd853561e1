package mdsync

import (
	"cmp"
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
	"github.com/hyphel-memory/hyphel/settings"
)

// A fileLine is a line of a synced file. An agent may have written it, so unless it is
// trusted it counts as an import and not as the owner's word. No line changes a
// pinned memory.
type fileLine struct {
	Content string
	Setting item.Setting
	Trusted bool

	// Of is the memory that it stood for, if any, and Unchanged reports whether that
	// still says what the line said then.
	Of        string
	Unchanged func(graph.Memory) bool
	// FormerSetting is that memory's [graph.Source.Setting].
	FormerSetting string
	// Record, if set, runs in the transaction that stores the line's effect.
	Record func(graph.Writer, graph.Memory) error
}

// A lineOutcome is what came of a line.
type lineOutcome int

// The outcomes of a line.
const (
	lineKnown     lineOutcome = iota // a memory says the same already
	lineAdded                        // it is a new memory
	lineEdited                       // it is a new version
	lineConflicts                    // it is a new memory, which contradicts the one that it stood for
	lineDeleted                      // it stood for a deleted memory, and is not stored
)

// storeLine stores a line that was added or edited, and returns its memory.
func (s *Syncer) storeLine(ctx context.Context, f settings.Frame, line fileLine) (m graph.Memory, outcome lineOutcome, err error) {
	d, refusal := s.draft(ctx, f, line)
	if refusal != nil && line.Of == "" {
		return m, outcome, refusal
	}
	var edit func(graph.Writer) (graph.Memory, error)
	if line.Of != "" && refusal == nil {
		if edit, _, err = graph.Lookup(s.writer.PrepareEdit(ctx, f, line.patch(d))); err != nil {
			return m, outcome, err
		}
	}
	m, err = learn.AsOwner(ctx, s.store, f, func(w graph.Writer) (m graph.Memory, err error) {
		old, found, err := graph.Lookup(w.Memory(line.Of))
		switch {
		case err != nil:
		case line.Of == "":
			m, outcome, err = addLine(w, d, f.Clock)
		case !found:
			outcome = lineDeleted
			return m, nil
		case refusal != nil:
			err = refusal
		default:
			m, outcome, err = line.reword(w, f, old, d, edit)
		}
		if err != nil {
			return m, err
		}
		return m, line.record(w, m)
	})
	return m, outcome, err
}

// draft returns the memory that a line would be in its setting, or why it cannot be stored.
func (s *Syncer) draft(ctx context.Context, f settings.Frame, line fileLine) (graph.Draft, error) {
	if line.Of != "" {
		line.Setting.Subject = learn.Name{} // an edit keeps the entities that were given
	}
	stated := line.Setting.Statement(learn.Statement{Content: line.Content, Source: graph.Source{Kind: graph.FromImport, Document: item.SyncedDocument}})
	if line.Trusted {
		stated.Source.Kind, line.Setting.Profile = graph.FromUser, true
	}
	d, err := line.Setting.Draft(ctx, s.writer, f, stated)
	if err != nil {
		return d, err
	}
	if d.Layer == graph.LayerIdentity && !line.Trusted { // which is in every context
		d.Layer = graph.LayerFacts
	}
	// Storing the rest of a line with private text would take that text out of the file.
	return d, screen.Check(stated)
}

// patch returns the edit that gives a line's memory the words of a draft.
func (line fileLine) patch(d graph.Draft) learn.Patch {
	p := learn.Patch{ID: line.Of, Content: &d.Content}
	// A line that spells out its memory's setting has none of its own, and keeps that one.
	p.Setting = new(cmp.Or(d.Source.Setting, line.FormerSetting))
	if !line.Trusted {
		p.RewordedBy = &d.Source
	}
	return p
}

func (line fileLine) record(w graph.Writer, m graph.Memory) error {
	if line.Record == nil {
		return nil
	}
	return line.Record(w, m)
}

func addLine(w graph.Writer, d graph.Draft, now time.Time) (graph.Memory, lineOutcome, error) {
	if old, known, err := graph.Repeated(w, d.Memory, now); err != nil || known && old.Pinned {
		return old, lineKnown, err
	}
	m, created, err := learn.Add(w, d, now)
	if created {
		return m, lineAdded, err
	}
	return m, lineKnown, err
}

// reword makes a draft the next version of a memory, or if that has moved on or is
// pinned, a memory beside it.
func (line fileLine) reword(w graph.Writer, f settings.Frame, old graph.Memory, d graph.Draft, edit func(graph.Writer) (graph.Memory, error)) (graph.Memory, lineOutcome, error) {
	p := learn.Patch{Content: &d.Content}
	reading, err := p.Reading(w, old, d.Reading)
	if reading == nil {
		return old, lineKnown, err
	}
	if old.Pinned || old.LifecycleAt(f.Now) != graph.Active || !line.Unchanged(old) {
		d.Reading, d.Project, d.PrivateTo, d.Sensitive, d.Tags = *reading, old.Project, old.PrivateTo, old.Sensitive || d.Sensitive, old.Tags
		return addConflicting(w, f, old, d)
	}
	next, err := edit(w)
	return next, lineEdited, err
}

// addConflicting stores a draft in conflict with a memory, or with what has replaced that.
func addConflicting(w graph.Writer, f settings.Frame, old graph.Memory, d graph.Draft) (graph.Memory, lineOutcome, error) {
	lineage, err := graph.Lineage(w, old.ID)
	if err != nil {
		return old, lineKnown, err
	}
	m, outcome, err := addLine(w, d, f.Clock)
	if err != nil {
		return m, outcome, err
	}
	for _, rival := range lineage {
		if rival.ID == m.ID || rival.LifecycleAt(f.Now) != graph.Active {
			continue
		}
		if _, _, err := graph.Connect(w, m.ID, graph.Contradicts, rival.ID, f.Clock); err != nil {
			return m, outcome, err
		}
		outcome = lineConflicts
	}
	return m, outcome, nil
}

// setLineLifecycle archives the memory of a line that was removed, or with [graph.Active]
// restores that of one which was put back. It reports whether it did: a memory that
// is pinned or has moved on stays as it is.
func (s *Syncer) setLineLifecycle(ctx context.Context, f settings.Frame, line fileLine, to graph.Lifecycle) (bool, error) {
	from := graph.Active
	if to == graph.Active {
		from = graph.Archived
	}
	return learn.AsOwner(ctx, s.store, f, func(w graph.Writer) (bool, error) {
		m, found, err := graph.Lookup(w.Memory(line.Of))
		if !found || m.Pinned || m.LifecycleAt(f.Now) != from || !line.Unchanged(m) {
			return false, err
		}
		if m, err = graph.Transition(w, m, to, f.Now); err != nil {
			return false, err
		}
		if m, err = graph.Edit(w, m, nil, f.Clock); err != nil {
			return false, err
		}
		return true, line.record(w, m)
	})
}
