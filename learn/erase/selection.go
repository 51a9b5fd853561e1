package erase

import (
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/toolstats"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Selection chooses memories to delete. Unless its filter names a lifecycle, it
// takes those in every state.
type Selection struct {
	index.Filter
	All bool `json:"all,omitempty" jsonschema_description:"With no other filter: every memory, entity, proposal and tool call of the user, in every project."`
	Options
}

// Swept says what was deleted for a [Selection].
type Swept struct {
	Deleted int    `json:"deleted" jsonschema_description:"The memories that it chose."`
	Copies  Copies `json:"copies"`
}

// Memories deletes the memories that a selection matches, with their copies. A
// project is a filter here: it does not take the global memories that it sees.
func (er *Eraser) Memories(ctx context.Context, f settings.Frame, s Selection) (out Swept, err error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return out, err
	}
	if s.Lifecycle == "" {
		s.Lifecycle = index.AnyLifecycle
	}
	ownProject := f.Project != "" && f.Project != graph.AllProjects
	everything := s.Filter == index.Filter{Lifecycle: index.AnyLifecycle} && !ownProject
	if everything && !s.All {
		return out, graph.Invalid("give a filter (layer, category, tag, entity, project or lifecycle), or all=true to delete every memory")
	}
	if s.All && !ownProject {
		f.Scope = f.Everywhere()
	}
	ids, err := er.index.Select(ctx, f, s.Filter, ownProject)
	if err != nil {
		return out, err
	}
	out.Deleted = len(ids) // not the count of deletes: one can take the next along
	if out.Copies, err = er.Cascade(ctx, f, ids, s.Options, ""); err != nil || !everything || s.DryRun {
		return out, err
	}
	if _, err := toolstats.Forget(ctx, er.store, f.User, ""); err != nil {
		return out, err
	}
	if err := er.forgetEntities(ctx, f); err != nil {
		return out, err
	}
	return out, er.forgetProposals(ctx, f)
}

func (er *Eraser) forgetProposals(ctx context.Context, f settings.Frame) error {
	var list []learn.Proposal
	err := er.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		list, err = graph.Collect(learn.Proposals.All(r))
		return err
	})
	if err == nil {
		_, err = graph.InBatches(ctx, er.store, f.User, list, func(w graph.Writer, p learn.Proposal) (bool, error) {
			return true, learn.DiscardProposal(w, p.ID)
		})
	}
	return err
}

// forgetEntities deletes those that were created on their own.
func (er *Eraser) forgetEntities(ctx context.Context, f settings.Frame) error {
	var ids []string
	err := er.store.View(ctx, f.User, func(r graph.Reader) error {
		return graph.Each(r.Entities(), func(e graph.Entity) error {
			ids = append(ids, e.ID)
			return nil
		})
	})
	if err != nil {
		return err
	}
	_, err = graph.DeleteEach(ctx, er.store, f.User, ids, func(w graph.Writer, id string) error {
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
