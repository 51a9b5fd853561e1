// Package erase deletes for good. One cascade takes a memory with its copies in turns, proposals, notes
// and synced folders, and a [Purger] then removes the bytes from the store's files.
package erase

import (
	"context"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Eraser deletes memories, turns, conversations and users. It is safe for concurrent use.
type Eraser struct {
	store   graph.Store
	index   *index.Index
	folders Folders
}

// New returns an Eraser. folders is nil if none can be synced.
func New(store graph.Store, x *index.Index, folders Folders) *Eraser {
	return &Eraser{store, x, folders}
}

// A Deletion names one memory to delete.
type Deletion struct {
	ID      string `json:"id"`
	Turn    bool   `json:"turn,omitempty" jsonschema_description:"Also delete all of the turn that it came from, with the proposals, notes and unconfirmed memories from that turn."`
	Restore bool   `json:"restore,omitempty" jsonschema_description:"Make the memories that it replaced active again."`
	Options
}

// An Options says how far a delete goes. By default it also removes the sentences of turns that state what is deleted.
type Options struct {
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
	Listing(ctx context.Context, f settings.Frame, deleted func(memory string) bool) ([]Folder, error)
	// Tidy takes deleted memories out of those that still list any, and returns them.
	Tidy(ctx context.Context, f settings.Frame) ([]Folder, error)
}

// TidyFolders takes deleted memories out of the synced folders, and returns those folders.
func (er *Eraser) TidyFolders(ctx context.Context, f settings.Frame) ([]Folder, error) {
	if er.folders == nil {
		return nil, nil
	}
	return er.folders.Tidy(ctx, f)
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
	SourceTurn Fate       `json:"source_turn,omitempty" jsonschema_description:"What became of the turn that it came from. Absent if no such turn was stored."`
	Copies     Copies     `json:"copies"`
	Replaced   []Replaced `json:"replaced,omitempty" jsonschema_description:"The memories that only it had retired. They stay retired unless restore is set, or their lifecycle is set to active."`
}

// Memory deletes a memory for good, with its copies, and if asked all of its turn.
func (er *Eraser) Memory(ctx context.Context, f settings.Frame, d Deletion) (out Forgotten, err error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return out, err
	}
	if d.Turn && d.KeepTurns {
		return out, graph.Invalid("turn, keep_turns: give one or the other")
	}
	var m graph.Memory
	var hadTurn, hasTurn bool
	err = er.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		if m, err = graph.Find(r, f.Scope, d.ID); err == nil {
			hadTurn, err = HasTurn(r, m)
		}
		if err == nil {
			out.Replaced, err = replacedBy(r, f, m)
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
	if out.Copies, err = er.Cascade(ctx, f, []string{m.ID}, d.Options, wholeTurn); err == nil && d.Restore && !d.DryRun {
		err = er.restore(ctx, f, out.Replaced)
	}
	if err != nil || d.DryRun || !hadTurn {
		return out, err
	}
	err = er.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		hasTurn, err = HasTurn(r, m)
		return err
	})
	if out.SourceTurn = TurnDeleted; hasTurn {
		out.SourceTurn = TurnKept
	}
	return out, err
}

// Cascade deletes memories, and their copies in turns, proposals,
// notes and synced folders. wholeTurn, if set, goes too.
func (er *Eraser) Cascade(ctx context.Context, f settings.Frame, ids []string, reach Options, wholeTurn string) (copies Copies, err error) {
	var originals audience.Originals
	err = er.store.View(ctx, f.User, func(r graph.Reader) error {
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
	plan, err := er.planCopies(ctx, f, &originals, reach.KeepTurns)
	if err != nil {
		return copies, err
	}
	err = er.store.View(ctx, f.User, func(r graph.Reader) (err error) {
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
		folders, err = er.deleteWithCopies(ctx, f, ids, plan)
	} else if er.folders != nil {
		folders, err = er.folders.Listing(ctx, f, originals.Has)
	}
	copies.Folders = append(copies.Folders, folders...)
	return copies, err
}

func (er *Eraser) deleteWithCopies(ctx context.Context, f settings.Frame, ids []string, plan copyPlan) ([]Folder, error) {
	if err := er.applyPlan(ctx, f, plan); err != nil {
		return nil, err
	}
	if _, err := graph.DeleteEach(ctx, er.store, f.User, ids, func(w graph.Writer, id string) error { return graph.Delete(w, id, f.Clock) }); err != nil {
		return nil, err
	}
	return er.TidyFolders(ctx, f)
}

// HasTurn reports whether the turn that a memory came from is still stored.
func HasTurn(r graph.Reader, m graph.Memory) (bool, error) {
	if m.Source.Turn == "" {
		return false, nil
	}
	_, found, err := graph.Lookup(r.Turn(m.Source.Turn))
	return found, err
}
