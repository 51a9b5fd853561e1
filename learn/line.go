package learn

import (
	"cmp"
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Line is a line of a synced file. An agent may have written it, so unless it is
// trusted it counts as an import and not as the owner's word. No line changes a
// pinned memory.
type Line struct {
	Content string
	Entity  string // the handle of the one whose page it is on
	Trusted bool

	// Of is the memory that it stood for, if any, and Unchanged reports whether that
	// still says what the line said then.
	Of        string
	Unchanged func(graph.Memory) bool
	// Record, if set, runs in the transaction that stores the line's effect.
	Record func(graph.Writer, graph.Memory) error
}

// A LineOutcome is what came of a line.
type LineOutcome int

// The outcomes of a line.
const (
	LineKnown     LineOutcome = iota // a memory says the same already
	LineAdded                        // it is a new memory
	LineEdited                       // it is a new version
	LineConflicts                    // it is a new memory, which contradicts the one that it stood for
	LineDeleted                      // it stood for a deleted memory, and is not stored
)

const syncedDocument = "synced Markdown"

// TakeLine stores a line that was added or edited, and returns its memory.
func (l *Learner) TakeLine(ctx context.Context, f settings.Frame, line Line) (m graph.Memory, outcome LineOutcome, err error) {
	s := Statement{Content: line.Content, Source: graph.Source{Kind: graph.FromImport, Document: syncedDocument}}
	if line.Trusted {
		s.Source.Kind = graph.FromUser
	}
	if line.Entity != "" && line.Of == "" {
		s.Entities = []Name{{Name: line.Entity}}
	}
	d, refusal := l.draft(ctx, f, s)
	// Storing the rest of a line with private text would take that text out of the file.
	refusal = cmp.Or(refusal, Screen(s))
	if refusal != nil && line.Of == "" {
		return m, outcome, refusal
	}
	if d.Layer == graph.LayerIdentity && !line.Trusted { // which is in every context
		d.Layer = graph.LayerFacts
	}
	defer l.comparing.note(f.User, time.Time{})
	m, err = asOwner(ctx, l, f, func(w graph.Writer) (m graph.Memory, err error) {
		if line.Of == "" {
			m, outcome, err = addLine(w, d, f.Clock)
			return m, line.record(w, m, err)
		}
		old, found, err := graph.Lookup(w.Memory(line.Of))
		if outcome = LineDeleted; !found {
			return m, err
		}
		if refusal != nil {
			return m, refusal
		}
		m, outcome, err = line.reword(w, f, old, d)
		return m, line.record(w, m, err)
	})
	return m, outcome, err
}

func (line Line) record(w graph.Writer, m graph.Memory, err error) error {
	if err != nil || line.Record == nil {
		return err
	}
	return line.Record(w, m)
}

func addLine(w graph.Writer, d graph.Draft, now time.Time) (graph.Memory, LineOutcome, error) {
	if old, known, err := graph.Repeated(w, d.Memory, now); err != nil || known && old.Pinned {
		return old, LineKnown, err
	}
	m, created, err := add(w, d, now)
	if created {
		return m, LineAdded, err
	}
	return m, LineKnown, err
}

// reword makes a draft the next version of a memory, or if that has moved on or is
// pinned, a memory beside it.
func (line Line) reword(w graph.Writer, f settings.Frame, old graph.Memory, d graph.Draft) (graph.Memory, LineOutcome, error) {
	p := Patch{Content: &d.Content}
	reading, err := p.reading(w, old, d.Reading)
	if reading == nil {
		return old, LineKnown, err
	}
	if old.Pinned || old.LifecycleAt(f.Now) != graph.Active || !line.Unchanged(old) {
		d.Reading, d.Project, d.PrivateTo, d.Sensitive, d.Tags = *reading, old.Project, old.PrivateTo, old.Sensitive || d.Sensitive, old.Tags
		return addRival(w, f, old, d)
	}
	next, err := p.applyTo(old, line.Trusted)
	if err != nil {
		return old, LineKnown, err
	}
	next.Sensitive = next.Sensitive || d.Sensitive
	if !line.Trusted && !old.Source.IsReference() { // or an agent's words would pass for the owner's
		next.Source, next.Confidence = d.Source, min(old.Confidence, d.Source.Confidence())
	}
	if next, err = graph.Edit(w, next, reading, f.Clock); err != nil {
		return old, LineKnown, err
	}
	return next, LineEdited, queueComparison(w, next)
}

// addRival stores a draft in conflict with a memory, or with what has replaced that.
func addRival(w graph.Writer, f settings.Frame, old graph.Memory, d graph.Draft) (graph.Memory, LineOutcome, error) {
	lineage, lineageErr := graph.Lineage(w, old.ID)
	m, outcome, err := addLine(w, d, f.Clock)
	err = cmp.Or(lineageErr, err)
	for _, rival := range lineage {
		if err == nil && rival.ID != m.ID && rival.LifecycleAt(f.Now) == graph.Active {
			_, _, err = graph.Connect(w, m.ID, graph.Contradicts, rival.ID, f.Clock)
			outcome = LineConflicts
		}
	}
	return m, outcome, err
}

// ShelveLine archives the memory of a line that was removed, or with [graph.Active]
// restores that of one which was put back. It reports whether it did: a memory that
// is pinned or has moved on stays as it is.
func (l *Learner) ShelveLine(ctx context.Context, f settings.Frame, line Line, to graph.Lifecycle) (bool, error) {
	from := graph.Active
	if to == graph.Active {
		from = graph.Archived
	}
	return asOwner(ctx, l, f, func(w graph.Writer) (bool, error) {
		m, found, err := graph.Lookup(w.Memory(line.Of))
		if !found || m.Pinned || m.LifecycleAt(f.Now) != from || !line.Unchanged(m) {
			return false, err
		}
		if m, err = graph.Transition(w, m, to, f.Now); err == nil {
			m, err = graph.Edit(w, m, nil, f.Clock)
		}
		return true, line.record(w, m, err)
	})
}
