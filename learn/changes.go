package learn

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/rules/compare"
	"github.com/hyphel-memory/hyphel/recall"
)

const (
	neighbourCount = 20
	// A memory gets at most this many automatic links of a type, so that one vague
	// statement cannot flood the owner with conflicts.
	mostLinks = 3
)

// statesSomething says whether a memory states something that another can replace. An
// error is retired by a success, and a note is a record of what was said.
func statesSomething(m graph.Memory) bool {
	note := m.Layer == graph.LayerConversations && m.Source.Kind != graph.FromAgent // or an agent could dodge a conflict so
	return m.Source.Kind != graph.FromToolError && !note && m.Lifecycle != graph.Archived
}

// A finding is how one memory bears on an older one.
type finding struct {
	older, newer graph.Memory
	compare.Verdict
}

func (l *Learner) statement(m graph.Memory) compare.Statement {
	return compare.Read(m.Content, saidLocally(m), l.finder.Names(m.Content, nil))
}

// findings compares a memory, which need not be stored, with its neighbours. The
// order of two goes by when they were true, and not by when they arrived.
func (l *Learner) findings(ctx context.Context, user string, m graph.Memory) ([]finding, error) {
	own := l.statement(m)
	neighbours, err := l.index.Neighbours(ctx, user, m, own.Cues(), neighbourCount)
	sense := l.index.Sense(ctx)
	var found []finding
	for _, n := range neighbours {
		// The items of one answer are alike, and all true.
		if !statesSomething(n.Memory) || m.Source.Question != "" && n.Source.Question == m.Source.Question || m.Source.IsReference() && n.Source.IsReference() {
			continue
		}
		f, older, newer := finding{older: n.Memory, newer: m}, l.statement(n.Memory), own
		if cmp.Or(m.ValidFrom.Compare(n.ValidFrom), strings.Compare(m.ID, n.ID)) < 0 {
			f.older, f.newer, older, newer = m, n.Memory, newer, older
		}
		if f.Verdict = compare.Judge(older, newer, knowing(sense, m, n)); f.Relation != compare.Unrelated {
			found = append(found, f)
		}
	}
	return found, err
}

// knowing spares the model two whole texts whose likeness the index has.
func knowing(sense compare.Sense, m graph.Memory, n recall.Neighbour) compare.Sense {
	if sense == nil || n.Meaning < 0 {
		return nil
	}
	return func(a, b string) float32 {
		if a == m.Content && b == n.Content || a == n.Content && b == m.Content {
			return n.Meaning
		}
		return sense(a, b)
	}
}

// protected says why nothing automatic may retire a memory in favour of another,
// or nothing if it may.
func protected(older graph.Memory, by graph.Source) string {
	switch {
	case older.Pinned:
		return "the older one is pinned"
	case older.Source.Owners() && !by.Owners():
		return "the older one is the owner's word, and the newer is not"
	case older.Layer == graph.LayerIdentity && by.Kind == graph.FromAgent && !by.Owners():
		return "the older one is identity, and the newer is an agent's"
	}
	return ""
}

// passing says why a memory does not take an older one's place for good, or nothing
// if it does. Were the older retired, there would be a time with neither.
func passing(newer, older graph.Memory, now time.Time) string {
	ends := func(m graph.Memory) bool {
		return !m.ExpiresAt.IsZero() || !m.ValidTo.IsZero() && m.Lifecycle != graph.Superseded
	}
	switch {
	case ends(newer) && !ends(older):
		return "the newer one holds only for a time"
	case newer.ValidFrom.After(now) && newer.ValidFrom.After(newer.SaidAt):
		return "the newer one is not yet true"
	case newer.SaidAt.Sub(now) > longestDelay && newer.CreatedAt.Sub(now) > longestDelay:
		return "one of them is dated by a clock that ran ahead, so their order is unknown"
	}
	return ""
}

// link returns the link that a finding calls for.
func (f finding) link(now time.Time) graph.Link {
	l := graph.Link{From: f.newer.ID, To: f.older.ID, Reason: cmp.Or(f.Reason, "they are about the same thing")}
	switch why := cmp.Or(protected(f.older, f.newer.Source), passing(f.newer, f.older, now)); {
	case f.Relation == compare.Same:
		l.Type = graph.Supports
	case f.Relation == compare.Detail:
		l.Type = graph.Elaborates
	case f.Relation == compare.Gist:
		l.Type, l.From, l.To = graph.Elaborates, l.To, l.From
	case f.Relation == compare.Doubtful:
		l.Type = graph.Contradicts
	case f.older.RetoldAt.After(f.newer.SaidAt):
		l.Type, l.Reason = graph.Contradicts, l.Reason+", but the older one was told again later"
	case why != "":
		l.Type, l.Reason = graph.Contradicts, l.Reason+", but "+why
	default:
		l.Type = graph.Supersedes
	}
	return l
}

// apply makes the links that findings call for, unless their memories have
// changed since, and counts them.
func apply(w graph.Writer, found []finding, now time.Time, made Outcome) error {
	own := Outcome{}
	for _, f := range found {
		fresh, err := f.refresh(w)
		if err != nil {
			return err
		}
		l := f.link(now)
		active := f.older.LifecycleAt(now) == graph.Active && f.newer.LifecycleAt(now) == graph.Active
		if !fresh || l.Type != graph.Supersedes && (!active || own[string(l.Type)] >= mostLinks) {
			continue
		}
		created, err := graph.Infer(w, l, now)
		if created && l.Type == graph.Supersedes {
			err = f.inherit(w, now)
		}
		if err != nil {
			return err
		}
		if own[string(l.Type)]++; created {
			made[string(l.Type)]++
		}
	}
	return nil
}

// inherit gives a memory the place of the one that it replaces. Otherwise a move
// would take the owner's home out of their identity, and a change of medicine
// would put it in front of a model.
func (f finding) inherit(w graph.Writer, now time.Time) error {
	m, err := w.Memory(f.newer.ID)
	identifies := f.older.Layer == graph.LayerIdentity && m.Layer == graph.LayerFacts && m.Source.Owners()
	if err != nil || !identifies && (m.Sensitive || !f.older.Sensitive) {
		return err
	}
	if m.Sensitive = m.Sensitive || f.older.Sensitive; identifies {
		m.Layer = graph.LayerIdentity
	}
	_, err = graph.Edit(w, m, nil, now)
	return err
}

// refresh reads a finding's memories again, and reports whether it still holds.
func (f *finding) refresh(r graph.Reader) (bool, error) {
	for _, m := range []*graph.Memory{&f.older, &f.newer} {
		now, found, err := graph.Lookup(r.Memory(m.ID))
		if !found || now.Content != m.Content || now.Project != m.Project || !statesSomething(now) {
			return false, err
		}
		*m = now
	}
	return true, nil
}

// restates reports whether an active memory already says all that m does.
func restates(found []finding, m graph.Memory) bool {
	return slices.ContainsFunc(found, func(f finding) bool {
		other, covers := f.older, compare.Gist
		if other.ID == m.ID {
			other, covers = f.newer, compare.Detail
		}
		return other.Lifecycle == graph.Active && (f.Relation == compare.Same || f.Relation == covers)
	})
}
