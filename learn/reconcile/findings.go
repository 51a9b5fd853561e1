package reconcile

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// A Side is one of two statements that are compared: a memory, or a proposal that waits.
type Side struct {
	graph.Memory
	Waits bool
	// Relations are those that it states, if it is not stored.
	Relations []graph.StatedRelation
}

// A Finding is how one statement bears on an older one.
type Finding struct {
	Older, Newer Side
	language.Verdict
	// distance is 1 less their likeness in meaning, or 0 if that is unknown.
	distance float32
	among    int // as in [language.Pair]
}

// The most distance at which two statements may agree, and at which one may retire the other unasked.
// A false agreement drops a proposal, or merges two memories.
const mostToAgree, mostToReplace = 0.45, 0.8

// inOrder pairs two statements by when they were true, and not by when they arrived.
func inOrder(a, b Side) Finding {
	if cmp.Or(a.HeldAt().Compare(b.HeldAt()), strings.Compare(a.ID, b.ID)) < 0 {
		return Finding{Older: a, Newer: b}
	}
	return Finding{Older: b, Newer: a}
}

func load(r graph.Reader, id string, waits bool) (s Side, found bool, err error) {
	if waits {
		p, found, err := learn.Proposals.Get(r, id)
		return Side{Memory: p.AsMemory(), Waits: true}, found, err
	}
	s.Memory, found, err = graph.Lookup(r.Memory(id))
	return s, found && learn.Comparable(s.Memory), err
}

// Findings compares a statement, which need not be stored, with its neighbours. Without the judge's
// model it returns [language.ErrNoModel], if it has any.
func (cm *Comparer) Findings(ctx context.Context, user string, s Side) ([]Finding, error) {
	pairs, err := cm.candidates(ctx, user, s)
	if err != nil {
		return nil, err
	}
	found, err := cm.judged(ctx, pairs)
	return slices.DeleteFunc(found, func(f Finding) bool { return f.Relation == language.Unrelated }), err
}

// candidates pairs a statement with each neighbour that it may bear on.
func (cm *Comparer) candidates(ctx context.Context, user string, s Side) (pairs []Finding, err error) {
	_, bare := s.CutSetting()
	near, err := cm.index.Neighbours(ctx, user, index.Statement{
		Memory: s.Memory, Relations: s.Relations, Cues: cm.judge.Cues(bare), OfOwner: s.Layer == graph.LayerIdentity || language.FirstPerson(bare),
	})
	if err != nil || len(near) == 0 {
		return nil, err
	}
	err = cm.store.View(ctx, user, func(r graph.Reader) error {
		for _, n := range near {
			other, found, err := load(r, n.ID, n.Waits)
			if err != nil {
				return err
			}
			oneAnswer := s.Source.Question != "" && other.Source.Question == s.Source.Question // whose items are alike, and all true
			pair := inOrder(s, other)
			if pair.among = n.Among; n.Meaning >= 0 {
				pair.distance = 1 - n.Meaning
			}
			if found && !oneAnswer && !ofTwoProjects(pair) && (!s.Source.Verbatim() || !other.Source.Verbatim()) {
				pairs = append(pairs, pair)
			}
		}
		return nil
	})
	return pairs, err
}

// ofTwoProjects reports whether two statements are the conventions of different projects, which do not meet.
func ofTwoProjects(f Finding) bool {
	older, newer := f.Older.Memory, f.Newer.Memory
	return older.Project != newer.Project && older.Project != "" && newer.Project != "" && !learn.IsPersonal(older, newer)
}

// judged gives each pair its verdict.
func (cm *Comparer) judged(ctx context.Context, found []Finding) ([]Finding, error) {
	pairs := make([]language.Pair, len(found))
	for i, f := range found {
		if older, newer, related := item.Wordings(f.Older.Memory, f.Newer.Memory); related {
			pairs[i] = language.Pair{Older: statementOf(f.Older, older), Newer: statementOf(f.Newer, newer), Among: f.among}
		}
	}
	verdicts, err := cm.judge.Compare(cm.index.Vectors.Background(ctx), pairs...)
	if err != nil {
		return nil, err
	}
	for i, v := range verdicts {
		found[i].Verdict = found[i].limited(v)
	}
	return found, nil
}

func statementOf(s Side, text string) language.Statement {
	return language.Statement{Text: text, Said: s.SaidAt, Time: times.Span{From: s.About.From, To: s.About.To}}
}

// limited holds a verdict to what is known of the two besides their words.
func (f Finding) limited(v language.Verdict) language.Verdict {
	older, newer := f.Older.Memory, f.Newer.Memory
	if same, hasSubject := item.SameField(older, newer); same && v.Relation == language.Doubtful {
		if hasSubject {
			v.Relation = language.Replaces
		} else if older.Source.Question == "" {
			return language.Verdict{}
		}
	}
	switch {
	case v.Relation.Agrees() && (f.distance > mostToAgree || graph.DifferInSigns(older.Content, newer.Content)):
		return language.Verdict{}
	case v.Relation == language.Replaces && f.distance > mostToReplace:
		v.Relation = language.Doubtful
	case v.Relation == language.Replaces && item.SideBySide(older, newer):
		return language.Verdict{Relation: language.Doubtful, Reason: v.Reason + ", but a file has both"}
	}
	return v
}

// Restatements returns the active memories that already say all that a statement does.
func Restatements(found []Finding, id string) (memories []graph.Memory) {
	for _, f := range found {
		other, covers := f.Older, language.Gist
		if other.ID == id {
			other, covers = f.Newer, language.Detail
		}
		own := f.Older.Project == f.Newer.Project || other.Project == ""
		if own && !other.Waits && other.Lifecycle == graph.Active && (f.Relation == language.Same || f.Relation == covers) {
			memories = append(memories, other.Memory)
		}
	}
	return memories
}
