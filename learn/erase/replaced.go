package erase

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Replaced is a memory that a deleted one had retired.
type Replaced struct {
	ID        string `json:"id"`
	Content   string `json:"content"`
	Sensitive bool   `json:"sensitive,omitempty"`
}

// replacedBy returns the memories that nothing will supersede once m is deleted.
func replacedBy(r graph.Reader, f settings.Frame, m graph.Memory) (replaced []Replaced, err error) {
	successors := func(id string) (n int, links []graph.Link, err error) {
		links, err = r.LinksOf(id)
		links = slices.DeleteFunc(links, func(l graph.Link) bool { return l.Type != graph.Supersedes })
		for _, l := range links {
			if l.To == id {
				n++
			}
		}
		return n, links, err
	}
	own, links, err := successors(m.ID)
	if own > 0 { // which take over what it replaced
		return nil, err
	}
	for _, l := range links {
		n, _, err := successors(l.To)
		if err != nil {
			return nil, err
		}
		old, seen, err := graph.Lookup(graph.Find(r, f.Scope, l.To))
		if err != nil {
			return nil, err
		}
		if seen && n == 1 && old.Lifecycle == graph.Superseded {
			replaced = append(replaced, Replaced{old.ID, old.Content, old.Sensitive})
		}
	}
	return replaced, err
}

func (er *Eraser) restore(ctx context.Context, f settings.Frame, replaced []Replaced) error {
	return er.store.Update(ctx, f.User, func(w graph.Writer) error {
		for _, old := range replaced {
			m, found, err := graph.Lookup(w.Memory(old.ID))
			if found {
				m, err = graph.Transition(w, m, graph.Active, f.Now)
			}
			if found && err == nil {
				_, err = graph.Edit(w, m, nil, f.Clock)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
