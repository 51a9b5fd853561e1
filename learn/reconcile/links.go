package reconcile

import (
	"cmp"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

// A memory gets at most this many automatic links of a type, so that one vague
// statement cannot flood the owner with conflicts.
const mostLinks = 3

// link returns the link that a finding on two memories calls for. Its type is empty for none.
func (f Finding) link(now time.Time) graph.Link {
	older, newer := f.Older.Memory, f.Newer.Memory
	l := graph.Link{From: newer.ID, To: older.ID, Reason: cmp.Or(f.Reason, "they are about the same thing")}
	switch crosses := older.Project != newer.Project; {
	case f.Relation == language.Unrelated, f.Relation.Agrees() && crosses:
	case f.Relation == language.Same:
		l.Type = graph.Supports
	case f.Relation == language.Detail:
		l.Type = graph.Elaborates
	case f.Relation == language.Gist:
		l.Type, l.From, l.To = graph.Elaborates, l.To, l.From
	case crosses && !learn.IsPersonal(older, newer):
		return f.override(l)
	case f.Relation == language.Doubtful:
		l.Type = graph.Contradicts
	default:
		return graph.Supersession(newer, older, l.Reason, now)
	}
	return l
}

// override puts a project's convention in the place of a global one, whichever is the newer.
func (f Finding) override(l graph.Link) graph.Link {
	own, global := f.Newer.Memory, f.Older.Memory
	if own.Project == "" {
		own, global = global, own
	}
	l.From, l.To, l.Type = own.ID, global.ID, graph.Contradicts
	if obstacle := graph.ProtectionReason(global, own.Source); obstacle != "" {
		l.Reason += ", but " + obstacle
	} else if f.Relation == language.Replaces {
		l.Type = graph.Overrides
	}
	return l
}

// apply makes the links and clashes that findings call for, unless their statements have
// changed since, and counts the links.
func apply(w graph.Writer, found []Finding, now time.Time, made jobs.Outcome) error {
	own := jobs.Outcome{}
	for _, f := range found {
		fresh, err := f.refresh(w)
		if fresh && (f.Older.Waits || f.Newer.Waits) {
			fresh, err = false, f.keepClash(w)
		}
		if err != nil {
			return err
		}
		l := f.link(now)
		active := f.Older.LifecycleAt(now) == graph.Active && f.Newer.LifecycleAt(now) == graph.Active
		if !fresh || l.Type == "" || l.Type != graph.Supersedes && (!active || own[string(l.Type)] >= mostLinks) {
			continue
		}
		created, err := graph.Infer(w, l, now)
		if created && err == nil && l.Type == graph.Supersedes {
			err = learn.MakeGlobal(w, l.From, f.Older.Memory, now)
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

// refresh reads a finding's statements again, and reports whether it still holds.
func (f *Finding) refresh(r graph.Reader) (bool, error) {
	for _, s := range []*Side{&f.Older, &f.Newer} {
		now, found, err := load(r, s.ID, s.Waits)
		if !found || now.Content != s.Content || now.Project != s.Project && now.Project != "" {
			return false, err
		}
		*s = now
	}
	return true, nil
}
