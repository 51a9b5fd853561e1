package inbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/learn/reconcile"
	"github.com/hyphel-memory/hyphel/settings"
)

// Propose deals with an inferred change as the policy says, and returns what
// became of it: "proposed", "stored", "known", "rejected" or "dropped". It is empty for
// a remark that changes nothing.
func (rv *Reviewer) Propose(ctx context.Context, f settings.Frame, p learn.Proposal) (string, error) {
	if p.Remark {
		if changes, err := rv.changesSomething(ctx, f, p); !changes {
			return "", err
		}
	}
	p, replaced, err := rv.revising(ctx, f, p)
	if err != nil {
		return "", err
	}
	if p.Action == learn.ActionUpdate {
		// What replaces a global memory is global, or the other projects would have neither.
		err := rv.store.View(ctx, f.User, func(r graph.Reader) error {
			target, found, err := graph.Lookup(r.Memory(p.Target))
			if found {
				f.Project = target.Project
			}
			return err
		})
		if err != nil {
			return "", err
		}
	}
	d, err := rv.writer.Draft(ctx, f, p.Statement)
	if learn.IsBadInput(err) || f.StorePolicy == settings.Off {
		return "dropped", nil
	} else if err != nil {
		return "", err
	}
	p.ID, p.Project, p.Timezone, p.CreatedAt = graph.NewID(), f.Project, d.Timezone, f.Clock
	p.CheckIn, p.Sensitive, p.Quoting, p.Relations = d.CheckIn, d.Sensitive, graph.Quotable, d.Stated()
	p.Layer, p.Category, p.About, p.DueAt, p.Repeat, p.SaidAt, p.Source = d.Layer, d.Category, d.About, d.DueAt, d.Repeat, d.SaidAt, d.Source
	if err := rv.settleBefore(ctx, f, d); err != nil {
		return "", err
	}
	found, err := rv.compare(ctx, f, p, d)
	compared := !errors.Is(err, language.ErrNoModel)
	if err != nil && compared {
		return "", err
	}
	return learn.Update(ctx, rv.store, f, func(w graph.Writer) (string, error) {
		if stands, err := stillSaid(w, p); !stands {
			return "dropped", err
		}
		if err := revise(w, f, p, replaced); err != nil {
			return "", err
		}
		if fate, err := skipReason(p, w, d, found); err == nil && fate == "rejected" {
			return fate, rejectAgain(w, f, p)
		} else if fate != "" || err != nil {
			return fate, err
		}
		if may, err := mayStoreUnasked(p, w, f); err != nil {
			return "", err
		} else if !may {
			return "proposed", create(w, p, found, compared)
		}
		if d.Evidence = p.Evidence; p.Source.Turn != "" {
			d.Evidence = append([]string{p.Source.Turn}, p.EarlierTurns...)
		}
		_, err := apply(p, w, d, "", f.Clock)
		return "stored", err
	})
}

// changesSomething reports whether a remark changes a memory or a waiting proposal.
func (rv *Reviewer) changesSomething(ctx context.Context, f settings.Frame, p learn.Proposal) (bool, error) {
	p.ID, p.Project = graph.NewID(), f.Project
	found, err := rv.compare(ctx, f, p, graph.Draft{Memory: p.AsMemory()})
	if errors.Is(err, language.ErrNoModel) {
		return false, nil
	}
	return slices.ContainsFunc(found, func(f reconcile.Finding) bool { return f.Newer.ID == p.ID && f.Relation.Changes() }), err
}

// compare judges a proposal against the memories and the other proposals.
func (rv *Reviewer) compare(ctx context.Context, f settings.Frame, p learn.Proposal, d graph.Draft) ([]reconcile.Finding, error) {
	unstored := reconcile.Side{Memory: d.Memory, Waits: true, Relations: d.Stated()}
	unstored.ID, unstored.Lifecycle, unstored.ValidFrom, unstored.UpdatedAt = p.ID, graph.Active, p.SaidAt, f.Clock
	rv.index.Vectors.FinishShortQueue(ctx, f.User, true, false)
	found, err := rv.comparer.Findings(ctx, f.User, unstored)
	// A stand-up's note does not stand in for the facts that were drawn from it.
	return slices.DeleteFunc(found, func(f reconcile.Finding) bool {
		return p.Source.Turn != "" && f.Older.Source.Turn == f.Newer.Source.Turn && f.Older.Category == graph.CategoryNote
	}), err
}

// create stores a proposal with its clashes, or else queues it to be compared.
func create(w graph.Writer, p learn.Proposal, found []reconcile.Finding, compared bool) error {
	if err := p.Create(w); err != nil || !p.Action.StatesFact() || p.Source.Turn == "" {
		return err
	}
	if !compared {
		return learn.Uncompared.Put(w, p.ID, learn.Comparison{Memory: p.ID, Waits: true}, p.Source.Turn)
	}
	return reconcile.KeepClashes(w, found)
}

// stillSaid reports whether the turns have the words that a proposal was drawn from. They may have
// been deleted, forgotten or taken off the record while they were read.
func stillSaid(r graph.Reader, p learn.Proposal) (bool, error) {
	if standing, err := learn.AllExist(r, p.Dependencies()...); !standing {
		return false, err
	}
	for _, read := range append(slices.Clip(p.EarlierAsRead), graph.Turn{ID: p.Source.Turn, Content: p.DrawnFrom}) {
		t, found, err := graph.Lookup(r.Turn(read.ID))
		if err != nil || found && (t.Quoting == graph.OffRecord || read.Content != "" && read.Content != conversation.Learnable(t).Content) {
			return false, err
		}
	}
	return true, nil
}

func mayStoreUnasked(p learn.Proposal, r graph.Reader, f settings.Frame) (bool, error) {
	may := f.StorePolicy == settings.Auto && learn.ApprovalReasonToAdd(f, graph.Memory{Layer: p.Layer}) == ""
	if !may || p.Target == "" {
		return may, nil
	}
	target, err := r.Memory(p.Target)
	return learn.ApprovalReason(f, target) == "" && (p.Action != learn.ActionRemove || graph.ProtectionReason(target, p.Source) == ""), err
}

// apply makes the change, and returns the memory that it is about. If layer is not empty,
// a new memory ends up in it, whatever it would inherit.
func apply(p learn.Proposal, w graph.Writer, d graph.Draft, layer graph.Layer, now time.Time) (graph.Memory, error) {
	target, hasTarget, err := graph.Lookup(w.Memory(p.Target))
	if err != nil {
		return target, err
	}
	if p.Action == learn.ActionRemove {
		return learn.Archive(w, target, now)
	}
	m, created, err := learn.Add(w, d, now)
	if err == nil && p.Source.Turn != "" {
		err = notes.AddSource(w, p.Source.Turn, m, now)
	}
	if err != nil || !hasTarget || target.ID == m.ID {
		return m, err
	}
	if p.Reason != "" { // an agent asked for this very link, and the owner agreed
		_, _, err = graph.Connect(w, m.ID, graph.Supersedes, target.ID, now)
		if p.Layer != target.Layer { // the agent asked for another layer too
			layer = cmp.Or(layer, p.Layer)
		}
	} else {
		_, err = graph.Infer(w, graph.Supersession(m, target, learn.SaidInPlace, now), now)
	}
	if err != nil {
		return m, err
	}
	m, err = w.Memory(m.ID) // with what it has inherited
	if err != nil || !created || layer == "" {
		return m, err
	}
	m.Layer = layer
	return graph.Edit(w, m, nil, now)
}
