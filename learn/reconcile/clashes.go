package reconcile

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

// KeepClashes records the findings on a proposal that has just been stored.
func KeepClashes(w graph.Writer, found []Finding) error {
	for _, f := range found {
		fresh, err := f.refresh(w)
		if fresh {
			err = f.keepClash(w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keepClash records a change in which a proposal has a part. An agent's own word changes nothing that
// the user said, and what changes a sensitive statement is as sensitive.
func (f Finding) keepClash(w graph.Writer) error {
	if !f.Relation.Changes() || f.Newer.Source.Kind == graph.FromAgent && !f.Newer.Source.Owners() || f.Older.RetoldAt.After(f.Newer.SaidAt) {
		return nil
	}
	clash := graph.Clash{Older: f.Older.ID, Newer: f.Newer.ID, Replaces: f.Relation == language.Replaces, Reason: f.Reason, Version: max(f.Older.Version, f.Newer.Version)}
	holder := f.Newer.ID
	if f.Older.Waits {
		holder = f.Older.ID
	}
	err := amend(w, holder, func(p *learn.Proposal) {
		p.Clashes = append(slices.DeleteFunc(p.Clashes, func(c graph.Clash) bool { return c.Older == clash.Older && c.Newer == clash.Newer }), clash)
	})
	backdated := f.Older.Source.ByAgent() && f.Older.UpdatedAt.After(f.Newer.UpdatedAt)
	if err != nil || !f.Older.Sensitive || !f.Newer.Waits || backdated {
		return err
	}
	return amend(w, f.Newer.ID, func(p *learn.Proposal) { p.Sensitive = true })
}

func amend(w graph.Writer, id string, change func(*learn.Proposal)) error {
	p, err := learn.FindProposal(w, id)
	if err != nil {
		return err
	}
	change(&p)
	return p.Update(w)
}
