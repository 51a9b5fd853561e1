package index

import (
	"slices"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
)

// mostRivals is how many of a subject's newest relations of one label are looked at.
const mostRivals = 200

// rivalsOf returns the memories and the proposals whose relations a statement may change: those that
// give one of its subjects another value of an attribute that has one at a time, and those that state
// a relation which it ends.
func (c *Catalog) rivalsOf(s Statement) (ids []string) {
	stated := s.Relations
	for _, e := range c.statedBy[s.ID] {
		stated = append(slices.Clip(stated), graph.StatedRelation{From: e.from.asEnd(), Label: e.label, To: e.to.asEnd(), Past: e.past})
	}
	for _, rel := range stated {
		subject, value := rel.From, rel.To
		if labels.Of(rel.Label).HolderIsFrom() {
			subject, value = value, subject
		}
		for _, e := range c.entriesLike(subject) {
			for _, l := range e.edges {
				rivals := labels.AreRivals(rel.Label, l.label)
				if !rivals && (!rel.Past || l.label != rel.Label) {
					continue
				}
				for _, old := range l.edges[max(0, len(l.edges)-mostRivals):] {
					sameValue := graph.NameKey(old.other(e).Name) == graph.NameKey(value.Name)
					if old.source != "" && !old.past && sameValue == rel.Past && !slices.Contains(ids, old.source) {
						ids = append(ids, old.source)
					}
				}
			}
		}
	}
	return ids
}

func (e *EntityEntry) asEnd() graph.StatedEnd {
	return graph.StatedEnd{Name: e.Name, Type: e.Type, Unnamed: e.Unnamed}
}

func (e *edge) other(end *EntityEntry) *EntityEntry {
	if e.from == end {
		return e.to
	}
	return e.from
}

// entriesLike returns the stored and the proposed entries that have an end's name.
func (c *Catalog) entriesLike(end graph.StatedEnd) (found []*EntityEntry) {
	key := graph.NameKey(end.Name)
	if key == graph.OwnerName {
		return slices.DeleteFunc([]*EntityEntry{c.owner, c.proposedOwner}, func(e *EntityEntry) bool { return e == nil })
	}
	if e := c.byRoleName[graph.Entity{Type: end.Type, Name: end.Name}.Handle()]; e != nil {
		found = append(found, e)
	}
	return slices.Concat(found, c.named[key], c.proposed[key])
}
