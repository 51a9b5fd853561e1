package inbox

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/reconcile"
)

// skipReason returns "rejected" or "known" if a proposal need not be made.
func skipReason(p learn.Proposal, w graph.Writer, d graph.Draft, found []reconcile.Finding) (string, error) {
	if rejected, err := p.WasRejected(w); err != nil || rejected && !p.Requested { // an order overrules an earlier no
		return "rejected", err
	}
	// A fact that comes back after a change is news.
	holds := func(m graph.Memory) bool {
		return !slices.ContainsFunc(found, func(f reconcile.Finding) bool {
			return f.Newer.ID == p.ID && (f.Relation == language.Replaces || f.Relation.Changes() && f.Older.Waits) && f.Older.ID != m.ID && inOrder(m, f.Older.Memory)
		})
	}
	duplicate, err := p.Duplicate(w)
	if err != nil {
		return "", err
	}
	waits := duplicate.ID != "" && holds(duplicate.AsMemory())
	if waits {
		if err := retell(w, duplicate, p); err != nil || p.Requested {
			return "known", err
		}
	}
	old, known, err := graph.Repeated(w, d.Memory, p.CreatedAt)
	if !known && err == nil { // a project also sees what is global
		global := d.Memory
		global.Project = ""
		old, known, err = graph.Repeated(w, global, p.CreatedAt)
	}
	adds := p.Action == learn.ActionAdd
	switch known = known && adds && holds(old); {
	case err != nil:
		return "", err
	case known && old.Project == d.Project && old.Source.Kind == graph.FromInference:
		_, _, err := graph.Add(w, d, p.CreatedAt) // which counts it as told by a second source
		return "known", err
	case known, waits, adds && slices.ContainsFunc(reconcile.Restatements(found, p.ID), holds):
		return "known", nil
	}
	return "", nil
}

// inOrder reports whether a was last told before b.
func inOrder(a, b graph.Memory) bool {
	return !a.RetoldAt.After(b.SaidAt) && (a.SaidAt.Before(b.SaidAt) || a.SaidAt.Equal(b.SaidAt) && a.ID < b.ID)
}

// retell gives a waiting proposal what a second telling adds to it.
func retell(w graph.Writer, first, again learn.Proposal) error {
	later := again.SaidAt.After(first.SaidAt) && again.SaidAt.After(first.RetoldAt)
	if !later && (first.Requested || !again.Requested) {
		return nil
	}
	if first.Requested = first.Requested || again.Requested; later {
		first.RetoldAt = again.SaidAt
	}
	return first.Update(w)
}
