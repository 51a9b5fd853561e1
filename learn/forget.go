package learn

import (
	"cmp"
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Deletion names one memory to delete.
type Deletion struct {
	ID   string `json:"id"`
	Turn bool   `json:"turn,omitempty" jsonschema_description:"Also delete all of the turn that it came from, with the proposals, notes and unconfirmed memories from that turn."`
	Reach
}

// A Reach says how far a delete goes. By default it also removes the sentences of turns that state what is deleted.
type Reach struct {
	KeepTurns bool `json:"keep_turns,omitempty" jsonschema_description:"Remove nothing from turns. The sentences that state it are withheld from assistants instead."`
	DryRun    bool `json:"dry_run,omitempty" jsonschema_description:"Only say what would go."`
}

// A Folder is a synced folder that a delete reaches.
type Folder struct {
	Dir     string `json:"dir"`
	Problem string `json:"problem,omitempty" jsonschema_description:"Why it still lists what was deleted."`
}

// Folders are the folders that memories have been synced to.
type Folders interface {
	// Listing returns those that list any of some memories.
	Listing(ctx context.Context, f settings.Frame, doomed func(memory string) bool) ([]Folder, error)
	// Tidy takes deleted memories out of those that still list any, and returns them.
	Tidy(ctx context.Context, f settings.Frame) ([]Folder, error)
}

func (l *Learner) tidyFolders(ctx context.Context, f settings.Frame) ([]Folder, error) {
	if l.Folders == nil {
		return nil, nil
	}
	return l.Folders.Tidy(ctx, f)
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

// Forgotten says what deleting one memory took with it.
type Forgotten struct {
	SourceTurn Fate   `json:"source_turn,omitempty" jsonschema_description:"What became of the turn that it came from. Absent if no such turn was stored."`
	Copies     Copies `json:"copies"`
}

// Forget deletes a memory for good, with its copies, and if asked all of its turn.
func (l *Learner) Forget(ctx context.Context, f settings.Frame, d Deletion) (out Forgotten, err error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return out, err
	}
	if d.Turn && d.KeepTurns {
		return out, graph.Errorf(graph.ErrInvalid, "turn, keep_turns: give one or the other")
	}
	var m graph.Memory
	var hadTurn, hasTurn bool
	err = l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		if m, err = graph.Find(r, f.Scope, d.ID); err == nil {
			hadTurn, err = HasTurn(r, m)
		}
		return err
	})
	if err != nil {
		return out, err
	}
	wholeTurn := ""
	if d.Turn && hadTurn {
		wholeTurn = m.Source.Turn
	}
	if out.Copies, err = l.forget(ctx, f, []string{m.ID}, d.Reach, wholeTurn); err != nil || d.DryRun || !hadTurn {
		return out, err
	}
	err = l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		hasTurn, err = HasTurn(r, m)
		return err
	})
	if out.SourceTurn = TurnDeleted; hasTurn {
		out.SourceTurn = TurnKept
	}
	return out, err
}

// forget is the one cascade: it deletes memories, and their copies in turns, proposals,
// notes and synced folders. wholeTurn, if set, goes too.
func (l *Learner) forget(ctx context.Context, f settings.Frame, ids []string, reach Reach, wholeTurn string) (copies Copies, err error) {
	var originals audience.Originals
	err = l.store.View(ctx, f.User, func(r graph.Reader) error {
		for _, id := range ids {
			if err := originals.AddMemory(r, id); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return copies, err
	}
	plan, err := l.planCopies(ctx, f, &originals, reach.KeepTurns)
	if err != nil {
		return copies, err
	}
	err = l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		if err := plan.takeWhole(r, wholeTurn); err != nil {
			return err
		}
		copies, err = plan.report(r)
		return err
	})
	if err != nil {
		return copies, err
	}
	var folders []Folder
	if !reach.DryRun {
		folders, err = l.deleteWithCopies(ctx, f, ids, plan)
	} else if l.Folders != nil {
		folders, err = l.Folders.Listing(ctx, f, originals.Has)
	}
	copies.Folders = append(copies.Folders, folders...)
	return copies, err
}

func (l *Learner) deleteWithCopies(ctx context.Context, f settings.Frame, ids []string, plan copyPlan) ([]Folder, error) {
	if err := l.carryOutPlan(ctx, f, plan); err != nil {
		return nil, err
	}
	if _, err := l.deleteEach(ctx, f, ids, func(w graph.Writer, id string) error { return graph.Delete(w, id, f.Clock) }); err != nil {
		return nil, err
	}
	return l.tidyFolders(ctx, f)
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
	All bool `json:"all,omitempty" jsonschema_description:"With no other filter: every memory, entity, proposal and tool call of the user, in every project."`
	Reach
}

// Swept says what a sweep deleted.
type Swept struct {
	Deleted int    `json:"deleted" jsonschema_description:"The memories that it chose."`
	Copies  Copies `json:"copies"`
}

// ForgetAll deletes the memories that a sweep chooses, with their copies. A
// project is a filter here: it does not take the global memories that it sees.
func (l *Learner) ForgetAll(ctx context.Context, f settings.Frame, s Sweep) (out Swept, err error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return out, err
	}
	if s.Lifecycle == "" {
		s.Lifecycle = recall.AnyLifecycle
	}
	ownProject := f.Project != "" && f.Project != graph.AllProjects
	everything := s.Filter == recall.Filter{Lifecycle: recall.AnyLifecycle} && !ownProject
	if everything && !s.All {
		return out, graph.Errorf(graph.ErrInvalid, "give a filter (layer, category, tag, entity, project or lifecycle), or all=true to delete every memory")
	}
	if s.All && !ownProject {
		f.Scope = f.Everywhere()
	}
	ids, err := l.index.Select(ctx, f, s.Filter, ownProject)
	if err != nil {
		return out, err
	}
	out.Deleted = len(ids) // not the count of deletes: one can take the next along
	if out.Copies, err = l.forget(ctx, f, ids, s.Reach, ""); err == nil && everything && !s.DryRun {
		_, toolErr := l.ForgetTool(ctx, f, "")
		err = cmp.Or(toolErr, l.forgetEntities(ctx, f), l.forgetProposals(ctx, f))
	}
	return out, err
}

func (l *Learner) forgetProposals(ctx context.Context, f settings.Frame) error {
	var list []Proposal
	err := l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		list, err = graph.Collect(proposals.All(r))
		return err
	})
	if err == nil {
		_, err = InParts(ctx, l.store, f.User, list, func(w graph.Writer, p Proposal) (bool, error) {
			return true, discard(w, p.ID)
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
