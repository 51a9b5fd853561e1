package index

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
)

// An edge is a relation as it is stored or proposed. A [Network] says what a reader makes of it.
type edge struct {
	id          string // empty if it is proposed
	source      string // the memory or the proposal that states it, if any
	label, role string
	from, to    *EntityEntry
	created     graph.Instant
	past        bool
}

// labelled is an entity's edges of one label, oldest first.
type labelled struct {
	label string
	edges []*edge
}

// ends returns the end that the edge's role belongs to, and the other.
func (e *edge) ends() (holder, anchor *EntityEntry) {
	if labels.Of(e.label).HolderIsFrom() {
		return e.from, e.to
	}
	return e.to, e.from
}

func (c *Catalog) putRelation(rel graph.Relation) {
	c.dropRelation(rel.ID)
	e := &edge{rel.ID, rel.Memory, intern(rel.Label), rel.Role, c.entity(rel.From), c.entity(rel.To), graph.At(rel.CreatedAt), rel.Past}
	c.relations[rel.ID] = e
	c.attach(e)
}

// HasRelation reports whether a relation is stored.
func (c *Catalog) HasRelation(id string) bool { return c.relations[id] != nil }

func (c *Catalog) dropRelation(id string) {
	if e := c.relations[id]; e != nil {
		delete(c.relations, id)
		c.unattach(e)
	}
}

func (c *Catalog) attach(e *edge) {
	c.countRole(e, 1)
	if e.source != "" {
		c.statedBy[e.source] = append(c.statedBy[e.source], e)
	}
	for _, end := range []*EntityEntry{e.from, e.to} {
		at := slices.IndexFunc(end.edges, func(l labelled) bool { return l.label == e.label })
		if at < 0 {
			at, end.edges = len(end.edges), append(end.edges, labelled{label: e.label})
		}
		end.edges[at].edges = append(end.edges[at].edges, e)
	}
}

func (c *Catalog) unattach(e *edge) {
	c.countRole(e, -1)
	removeFrom(c.statedBy, e.source, func(other *edge) bool { return other == e })
	for _, end := range []*EntityEntry{e.from, e.to} {
		for i, l := range end.edges {
			if l.label != e.label {
				continue
			}
			if at := slices.Index(l.edges, e); at >= 0 {
				end.edges[i].edges = slices.Delete(l.edges, at, at+1)
			}
		}
		end.edges = slices.DeleteFunc(end.edges, func(l labelled) bool { return len(l.edges) == 0 })
	}
}

func (c *Catalog) countRole(e *edge, change int) {
	for word := range strings.FieldsSeq(graph.NameKey(e.role)) {
		if c.roleWords[word] += change; c.roleWords[word] == 0 {
			delete(c.roleWords, word)
		}
	}
}

// LeadsIn returns the types of the related entities that some words name, by the keys of their names. leads is
// false if the words have no such name and no role, so that no relation can be followed from them.
func (c *Catalog) LeadsIn(words []string) (types map[string]string, leads bool) {
	if len(c.relations)+len(c.statedBy) == 0 {
		return nil, false
	}
	types = map[string]string{}
	for i, word := range words {
		leads = leads || labels.OfNoun(word) != "" || c.roleWords[word] > 0
		for end := i + 1; end <= min(i+longestName, len(words)); end++ {
			key := strings.Join(words[i:end], " ")
			for _, e := range slices.Concat(c.proposed[key], c.named[key]) {
				if len(e.edges) > 0 && !e.Unnamed {
					types[key] = e.Type
				}
			}
		}
	}
	return types, leads || len(types) > 0
}

func proposedEntry(e graph.Entity) *EntityEntry {
	return &EntityEntry{Entity: e, Handle: e.Handle(), Proposed: true}
}

func (c *Catalog) putProposedEdges(proposal string, stated []graph.StatedRelation) {
	for _, rel := range stated {
		from, to := c.proposedEnd(rel.From, stated), c.proposedEnd(rel.To, stated)
		c.attach(&edge{source: proposal, label: intern(rel.Label), role: rel.Role, from: from, to: to, past: rel.Past})
	}
}

// proposedEnd returns the entry for an end of one of a proposal's relations. Namesakes get one each.
func (c *Catalog) proposedEnd(end graph.StatedEnd, among []graph.StatedRelation) *EntityEntry {
	e := proposedEntry(graph.Entity{Type: end.Type, Name: end.Name, Unnamed: end.Unnamed})
	if e.IsOwner() {
		return c.proposedOwner
	}
	e.tie = tieOf(end, among)
	key := graph.NameKey(end.Name)
	for _, other := range c.proposed[key] {
		if other.Unnamed == e.Unnamed && (other.tie == "") == (e.tie == "") && !other.isNamesake(e) {
			return other
		}
	}
	if c.proposed[key] = append(c.proposed[key], e); e.Unnamed {
		c.unnamed[e] = struct{}{}
	}
	return e
}

func tieOf(end graph.StatedEnd, among []graph.StatedRelation) string {
	for _, rel := range among {
		l, holder, anchor := labels.Of(rel.Label), rel.To, rel.From
		if l.HolderIsFrom() {
			holder, anchor = anchor, holder
		}
		if l.TiesByRole(rel.Role) && holder == end && anchor.Name == graph.OwnerName {
			return rel.Label
		}
	}
	return ""
}

// isNamesake reports whether two entries of one name are surely not the same.
func (e *EntityEntry) isNamesake(other *EntityEntry) bool {
	return e.Type != other.Type && (e.Type == "place" && other.Type == "person" || e.Type == "person" && other.Type == "place") ||
		e.tie != "" && other.tie != "" && labels.AreNamesakes(e.tie, other.tie)
}

func (c *Catalog) dropProposedEdges(proposal string) {
	for _, e := range slices.Clone(c.statedBy[proposal]) {
		c.unattach(e)
		for _, end := range []*EntityEntry{e.from, e.to} {
			if len(end.edges) == 0 {
				delete(c.unnamed, end)
				removeFrom(c.proposed, graph.NameKey(end.Name), func(other *EntityEntry) bool { return other == end })
			}
		}
	}
}
