package learn

import (
	"cmp"
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Deletion names one memory to delete.
type Deletion struct {
	ID   string `json:"id"`
	Turn bool   `json:"turn,omitempty" jsonschema_description:"Also delete the turn that it came from, with the proposals, notes and unconfirmed memories from that turn."`
}

// A Fate says what became of the turn that a deleted memory came from. It is
// empty if no such turn was stored.
type Fate string

// The fates.
const (
	TurnKept    Fate = "kept"
	TurnDeleted Fate = "deleted"
)

// Values lists the fates.
func (Fate) Values() []string { return []string{string(TurnKept), string(TurnDeleted)} }

// Forget deletes a memory for good, and if asked its turn, in one transaction.
func (l *Learner) Forget(ctx context.Context, f settings.Frame, d Deletion) (Fate, error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return "", err
	}
	return update(ctx, l, f, func(w graph.Writer) (Fate, error) {
		m, err := graph.Find(w, f.Scope, d.ID)
		if err != nil {
			return "", err
		}
		stored, err := HasTurn(w, m)
		if err := cmp.Or(err, graph.Delete(w, m.ID, f.Clock)); err != nil || !stored {
			return "", err
		}
		switch stays, err := HasTurn(w, m); {
		case !stays: // it was a copy of the memory
			return TurnDeleted, err
		case !d.Turn:
			return TurnKept, nil
		}
		return TurnDeleted, forgetTurn(w, m.Source.Turn, f.Clock)
	})
}

// HasTurn reports whether the turn that a memory came from is still stored.
func HasTurn(r graph.Reader, m graph.Memory) (bool, error) {
	if m.Source.Turn == "" {
		return false, nil
	}
	_, found, err := graph.Lookup(r.Turn(m.Source.Turn))
	return found, err
}

// A Sweep chooses memories to delete. Unless its filter names a lifecycle, it
// takes those in every state.
type Sweep struct {
	recall.Filter
	All    bool `json:"all,omitempty" jsonschema_description:"With no other filter: every memory, entity, proposal and tool call of the user, in every project."`
	DryRun bool `json:"dry_run,omitempty" jsonschema_description:"Only count them."`
}

// ForgetAll deletes the memories that a sweep chooses, and returns how many. A
// project is a filter here: it does not take the global memories that it sees.
func (l *Learner) ForgetAll(ctx context.Context, f settings.Frame, s Sweep) (int, error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return 0, err
	}
	if s.Lifecycle == "" {
		s.Lifecycle = recall.AnyLifecycle
	}
	ownProject := f.Project != "" && f.Project != graph.AllProjects
	everything := s.Filter == recall.Filter{Lifecycle: recall.AnyLifecycle} && !ownProject
	if everything && !s.All {
		return 0, graph.Errorf(graph.ErrInvalid, "give a filter (layer, category, tag, entity, project or lifecycle), or all=true to delete every memory")
	}
	if s.All && !ownProject {
		f.Scope = f.Everywhere()
	}
	ids, err := l.index.Select(ctx, f, s.Filter, ownProject)
	if err != nil || s.DryRun {
		return len(ids), err
	}
	// Not the count of deletes: one can take the next along.
	_, err = l.deleteEach(ctx, f, ids, func(w graph.Writer, id string) error { return graph.Delete(w, id, f.Clock) })
	if err == nil && everything {
		_, toolErr := l.ForgetTool(ctx, f, "")
		err = cmp.Or(toolErr, l.forgetEntities(ctx, f), l.forgetProposals(ctx, f))
	}
	return len(ids), err
}

func (l *Learner) forgetProposals(ctx context.Context, f settings.Frame) error {
	var list []Proposal
	err := l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		list, err = graph.Collect(proposals.All(r))
		return err
	})
	if err == nil {
		_, err = InParts(ctx, l.store, f.User, list, func(w graph.Writer, p Proposal) (bool, error) {
			return true, cmp.Or(proposals.Delete(w, p.ID), w.Scrub(), w.Log(graph.ProposalDeleted, p.ID))
		})
	}
	return err
}

// forgetEntities deletes those that were created on their own.
func (l *Learner) forgetEntities(ctx context.Context, f settings.Frame) error {
	var ids []string
	err := l.store.View(ctx, f.User, func(r graph.Reader) error {
		return graph.Each(r.Entities(), func(e graph.Entity) error {
			ids = append(ids, e.ID)
			return nil
		})
	})
	if err != nil {
		return err
	}
	_, err = l.deleteEach(ctx, f, ids, func(w graph.Writer, id string) error {
		e, err := w.Entity(id)
		if err == nil {
			err = graph.DeleteEntity(w, e)
		}
		if errors.Is(err, graph.ErrConflict) {
			return nil // a memory that is out of this scope, or new, mentions it
		}
		return err
	})
	return err
}

// deleteEach counts what it deleted, and passes over what is already gone.
func (l *Learner) deleteEach(ctx context.Context, f settings.Frame, ids []string, remove func(graph.Writer, string) error) (int, error) {
	return InParts(ctx, l.store, f.User, ids, func(w graph.Writer, id string) (bool, error) {
		_, found, err := graph.Lookup(id, remove(w, id))
		return found, err
	})
}
