package reconcile

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
)

const (
	neighbourCount = 20
	// A memory gets at most this many automatic links of a type, so that one vague
	// statement cannot flood the owner with conflicts.
	mostLinks = 3
)

// A Finding is how one memory bears on an older one.
type Finding struct {
	Older, Newer graph.Memory
	language.Verdict
}

// read reads a wording of a memory. A stored one has its names already, which spares the reader's model.
func (cm *Comparer) read(ctx context.Context, user string, m graph.Memory, text string) (language.Statement, error) {
	around := language.Context{Form: language.Stored, Said: m.SaidLocally()}
	if m.Version == 0 {
		around.Form = language.Memory
	}
	if len(m.Mentions) > 0 {
		err := cm.store.View(ctx, user, func(r graph.Reader) error {
			for _, mention := range m.Mentions {
				e, _, err := graph.Lookup(r.Entity(mention.Entity))
				if err != nil {
					return err
				}
				around.Names = append(around.Names, entities.Mention{Name: mention.Name, Type: e.Type})
			}
			return nil
		})
		if err != nil {
			return language.Statement{}, err
		}
	}
	read, err := cm.reader.Read(ctx, text, around)
	if err != nil {
		return language.Statement{}, err
	}
	return read[0], nil
}

// Findings compares a memory, which need not be stored, with its neighbours. The
// order of two goes by when they were true, and not by when they arrived.
func (cm *Comparer) Findings(ctx context.Context, user string, m graph.Memory) (found []Finding, err error) {
	_, bare := m.CutSetting()
	own, err := cm.read(ctx, user, m, bare)
	if err != nil {
		return nil, err
	}
	neighbours, err := cm.index.Neighbours(ctx, user, m, cm.judge.Cues(own), neighbourCount)
	if err != nil {
		return nil, err
	}
	similarity := cm.index.Vectors.Similarity(ctx)
	for _, n := range neighbours {
		oneAnswer := m.Source.Question != "" && n.Source.Question == m.Source.Question // whose items are alike, and all true
		if !learn.Comparable(n.Memory) || oneAnswer || m.Source.Verbatim() && n.Source.Verbatim() {
			continue
		}
		ownText, otherText, related := item.Wordings(m, n.Memory)
		if !related {
			continue
		}
		own := own
		if ownText != bare {
			if own, err = cm.read(ctx, user, m, ownText); err != nil {
				return nil, err
			}
		}
		other, err := cm.read(ctx, user, n.Memory, otherText)
		if err != nil {
			return nil, err
		}
		f, older, newer := Finding{Older: n.Memory, Newer: m}, other, own
		if cmp.Or(m.HeldAt().Compare(n.HeldAt()), strings.Compare(m.ID, n.ID)) < 0 {
			f.Older, f.Newer, older, newer = m, n.Memory, own, other
		}
		if f.Verdict, err = cm.judge.Compare(ctx, older, newer, withKnownSimilarity(similarity, m, n)); err != nil {
			return nil, err
		}
		if f.Relation == language.Replaces && item.SideBySide(m, n.Memory) {
			f.Relation, f.Reason = language.Doubtful, f.Reason+", but a file has both"
		}
		agrees := f.Relation == language.Same || f.Relation == language.Detail || f.Relation == language.Gist
		if f.Relation != language.Unrelated && (!agrees || !graph.DifferInSigns(m.Content, n.Content)) {
			found = append(found, f)
		}
	}
	return found, nil
}

// withKnownSimilarity spares the model two whole texts whose likeness the index has.
func withKnownSimilarity(similarity language.Similarity, m graph.Memory, n index.Neighbour) language.Similarity {
	if similarity == nil || n.Meaning < 0 {
		return nil
	}
	return func(a, b string) float32 {
		if a == m.Content && b == n.Content || a == n.Content && b == m.Content {
			return n.Meaning
		}
		return similarity(a, b)
	}
}

// link returns the link that a finding calls for.
func (f Finding) link(now time.Time) graph.Link {
	l := graph.Link{From: f.Newer.ID, To: f.Older.ID, Reason: cmp.Or(f.Reason, "they are about the same thing")}
	switch f.Relation {
	case language.Same:
		l.Type = graph.Supports
	case language.Detail:
		l.Type = graph.Elaborates
	case language.Gist:
		l.Type, l.From, l.To = graph.Elaborates, l.To, l.From
	case language.Doubtful:
		l.Type = graph.Contradicts
	default:
		return graph.Supersession(f.Newer, f.Older, l.Reason, now)
	}
	return l
}

// apply makes the links that findings call for, unless their memories have
// changed since, and counts them.
func apply(w graph.Writer, found []Finding, now time.Time, made jobs.Outcome) error {
	own := jobs.Outcome{}
	for _, f := range found {
		fresh, err := f.refresh(w)
		if err != nil {
			return err
		}
		l := f.link(now)
		active := f.Older.LifecycleAt(now) == graph.Active && f.Newer.LifecycleAt(now) == graph.Active
		if !fresh || l.Type != graph.Supersedes && (!active || own[string(l.Type)] >= mostLinks) {
			continue
		}
		created, err := graph.Infer(w, l, now)
		if err != nil {
			return err
		}
		if own[string(l.Type)]++; created {
			made[string(l.Type)]++
		}
	}
	return nil
}

// refresh reads a finding's memories again, and reports whether it still holds.
func (f *Finding) refresh(r graph.Reader) (bool, error) {
	for _, m := range []*graph.Memory{&f.Older, &f.Newer} {
		now, found, err := graph.Lookup(r.Memory(m.ID))
		if !found || now.Content != m.Content || now.Project != m.Project || !learn.Comparable(now) {
			return false, err
		}
		*m = now
	}
	return true, nil
}

// Restates reports whether an active memory already says all that m does.
func Restates(found []Finding, m graph.Memory) bool {
	return slices.ContainsFunc(found, func(f Finding) bool {
		other, covers := f.Older, language.Gist
		if other.ID == m.ID {
			other, covers = f.Newer, language.Detail
		}
		return other.Lifecycle == graph.Active && (f.Relation == language.Same || f.Relation == covers)
	})
}
