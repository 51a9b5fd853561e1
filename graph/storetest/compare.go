package storetest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// The model and the store are compared as sorted lines, one for each record.

func memoryLine(id string, version int, s modelState) string {
	return fmt.Sprintf("memory %s v%d %q %s pinned=%t until=%s", id, version, s.text, s.state, s.pinned, s.until)
}

func linkLine(from string, kind graph.LinkType, to string, resolved bool) string {
	return fmt.Sprintf("link %s %s %s resolved=%t", from, kind, to, resolved)
}

func entityLine(name, into string, mentionedBy []string) string {
	return fmt.Sprintf("entity %q into %q in %s", name, into, mentionedBy)
}

func turnLine(t modelTurn) string { return fmt.Sprintf("turn %+v", t) }

func (g *model) lines() (lines []string) {
	for _, m := range g.memories {
		lines = append(lines, memoryLine(m.id, m.version, m.modelState))
	}
	for _, l := range g.links {
		lines = append(lines, linkLine(l.from.id, l.kind, l.to.id, l.resolved))
	}
	for name, e := range g.entities {
		var ids []string
		for _, m := range g.memories {
			if slices.Contains(m.named, name) {
				ids = append(ids, m.id)
			}
		}
		into := ""
		if e.into != nil {
			into = e.into.name
		}
		lines = append(lines, entityLine(e.name, into, ids))
	}
	for _, t := range g.turns {
		lines = append(lines, turnLine(t))
	}
	slices.Sort(lines)
	return lines
}

func storedLines(r graph.Reader) (lines []string, err error) {
	add := func(line string, errs ...error) error {
		lines = append(lines, line)
		return errors.Join(errs...)
	}
	err = errors.Join(
		graph.Each(r.Memories(), func(m graph.Memory) error {
			return add(memoryLine(m.ID, m.Version, modelState{m.Content, m.Pinned, m.Lifecycle, m.ValidTo}))
		}),
		graph.Each(r.Links(), func(l graph.Link) error {
			return add(linkLine(l.From, l.Type, l.To, !l.ResolvedAt.IsZero()))
		}),
		graph.Each(r.Entities(), func(e graph.Entity) error {
			ids, idsErr := graph.Collect(r.Mentioning(e.ID))
			into, _, intoErr := graph.Lookup(r.Entity(e.MergedInto))
			return add(entityLine(e.Name, into.Name, ids), idsErr, intoErr)
		}),
		graph.Each(r.Conversations(), func(c graph.Conversation) error {
			return graph.Each(r.Turns(c.ID, 0), func(t graph.Turn) error {
				return add(turnLine(modelTurn{t.ID, t.Conversation, t.Position}))
			})
		}),
	)
	slices.Sort(lines)
	return lines, err
}
