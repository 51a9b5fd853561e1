package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
)

// This file works out whom an entry stands for. "My sister" stands for the only sister with a name,
// "Ada" for the owner who is called so, and a name in a proposal for the entity that has it. None of
// that is stored, so it follows a delete, a second sister, and what each reader may be shown.

// An identity is whom an entry stands for, and the edges that say so.
type identity struct {
	entry   *EntityEntry
	because []*edge
}

// StandsFor returns whom an entry stands for in words that were said at a time.
func (n *Network) StandsFor(e *EntityEntry, said graph.Instant) *EntityEntry {
	return n.identify(e, said).entry
}

func (n *Network) identify(e *EntityEntry, said graph.Instant) identity {
	if e = e.Root(); e.Unnamed {
		return n.identifyRole(e, said)
	}
	if !e.Proposed && !slices.ContainsFunc(e.edges, func(l labelled) bool { return l.label == labels.Named }) {
		return identity{entry: e}
	}
	if _, known := n.same[e]; !known {
		n.same[e] = identity{entry: e} // which ends a loop
		n.same[e] = n.identifyName(e)
	}
	return n.same[e]
}

func (n *Network) identifyName(e *EntityEntry) identity {
	if e.IsOwner() {
		return identity{entry: n.Owner()}
	}
	for edge := range e.edgesOf(labels.Named) {
		if rel, shown := n.timed(edge); shown && edge.to == e && rel.State != Past {
			whose := n.identify(edge.from, rel.Said)
			return identity{whose.entry, append(slices.Clip(whose.because), edge)}
		}
	}
	if !e.Proposed {
		return identity{entry: e}
	}
	var found []identity
	for _, other := range n.betterKnown(e) {
		if id := n.identify(other, n.now); !slices.ContainsFunc(found, func(old identity) bool { return old.entry == id.entry }) {
			found = append(found, id)
		}
	}
	if len(found) != 1 {
		return identity{entry: e}
	}
	return found[0]
}

// betterKnown returns the entries that a proposed name may mean: stored ones, and proposed ones that have a tie.
func (n *Network) betterKnown(e *EntityEntry) (found []*EntityEntry) {
	key := graph.NameKey(e.Name)
	for _, stored := range n.catalog.named[key] {
		if !stored.isNamesake(e) && n.catalog.Visible(stored, n.reader) && !n.tieClashes(stored, e.tie) {
			found = append(found, stored)
		}
	}
	for _, other := range n.catalog.proposed[key] {
		if e.tie == "" && other.tie != "" && !other.isNamesake(e) && n.hasShownEdge(other) {
			found = append(found, other)
		}
	}
	return found
}

// tieClashes reports whether a stored entity has ties to the owner, and none that goes with this one.
func (n *Network) tieClashes(e *EntityEntry, tie string) (clashes bool) {
	for _, l := range e.edges {
		for _, edge := range l.edges {
			if holder, anchor := edge.ends(); tie != "" && holder == e && anchor.IsOwner() && labels.Of(l.label).TiesByRole(edge.role) {
				if clashes = labels.AreNamesakes(tie, l.label); !clashes {
					return false
				}
			}
		}
	}
	return clashes
}

func (n *Network) hasShownEdge(e *EntityEntry) bool {
	return slices.ContainsFunc(e.edges, func(l labelled) bool {
		return slices.ContainsFunc(l.edges, func(edge *edge) bool {
			_, shown := n.timed(edge)
			return shown
		})
	})
}

func (e *EntityEntry) edgesOf(label string) func(func(*edge) bool) {
	for _, l := range e.edges {
		if l.label == label {
			return slices.Values(l.edges)
		}
	}
	return slices.Values([]*edge(nil))
}

// definition returns the edge that gives an unnamed entry its role, or nil.
func (e *EntityEntry) definition() *edge {
	for _, l := range e.edges {
		for _, edge := range l.edges {
			if holder, _ := edge.ends(); holder == e && edge.role != "" {
				return edge
			}
		}
	}
	return nil
}

func roleOf(definition *edge) labels.Role {
	role := labels.ReadRole(definition.label, definition.role)
	role.Past = role.Past || definition.past
	return role
}

// identifyRole takes the one who had the role when it was spoken of, or else the only one who is named later.
func (n *Network) identifyRole(e *EntityEntry, said graph.Instant) identity {
	definition := e.definition()
	if definition == nil {
		return identity{entry: e}
	}
	role := roleOf(definition)
	holders := n.namedHolders(e, definition, role, said)
	tests := []func(Relation) bool{
		func(r Relation) bool { return r.Valid.Holds(said) },
		func(r Relation) bool { return r.Valid.From > said && !r.past && !r.isNew() },
	}
	if role.Past {
		tests = []func(Relation) bool{func(r Relation) bool { return r.past || r.Valid.To <= said }}
	}
	for _, test := range tests {
		var only *Relation
		for i, r := range holders {
			if !test(r) {
				continue
			}
			if only != nil && only.From != r.From {
				return n.twinOf(e)
			}
			only = cmp.Or(only, &holders[i])
		}
		if only != nil {
			return identity{only.From, append(slices.Clip(only.because), only.edge)}
		}
	}
	return n.twinOf(e)
}

// isNew reports whether a role was given as in "my new boss", who is not the one that was spoken of before.
func (e *edge) isNew() bool { return strings.HasPrefix(e.role, "new ") }

// namedHolders returns the relations of those who have an unnamed entry's role, less any that says the same again.
func (n *Network) namedHolders(e *EntityEntry, definition *edge, role labels.Role, said graph.Instant) []Relation {
	if role.IsOneOfMany() || n.open[e] {
		return nil
	}
	n.open[e] = true // which ends a loop
	defer delete(n.open, e)
	_, anchor := definition.ends()
	key := [2]*EntityEntry{e, n.StandsFor(anchor, said)}
	if found, known := n.holders[key]; known {
		return found
	}
	var kept []Relation
	for _, r := range n.holdersOf(key[1], role, false) {
		if at := slices.IndexFunc(kept, func(k Relation) bool { return k.From == r.From && k.Valid.To == r.Valid.To && k.past == r.past }); at < 0 {
			kept = append(kept, r)
		} else if r.Valid.From < kept[at].Valid.From {
			kept[at] = r
		}
	}
	n.holders[key] = kept
	return kept
}

// twinOf returns an unnamed entry itself, or for a proposed one, a stored one that has the same name.
func (n *Network) twinOf(e *EntityEntry) identity {
	if _, known := n.same[e]; !known {
		n.same[e] = identity{entry: e}
		if stored := n.catalog.byRoleName[e.Handle]; e.Proposed && stored != nil && n.catalog.Visible(stored, n.reader) {
			n.same[e] = identity{entry: stored.Root()}
		}
	}
	return n.same[e]
}

// holdersOf returns the relations in which someone has a role to an anchor, each turned so that From has it.
func (n *Network) holdersOf(anchor *EntityEntry, role labels.Role, unnamedToo bool) (found []Relation) {
	for _, standIn := range n.standInsOf(anchor) {
		for _, l := range standIn.edges {
			asFrom, asTo := role.Fits(l.label)
			if !asFrom && !asTo {
				continue
			}
			for _, e := range slices.Backward(l.edges) {
				holder := e.from
				if e.from == standIn {
					holder = e.to
				}
				if holder == e.from && !asFrom || holder == e.to && !asTo || holder.Unnamed && !unnamedToo || !role.Describes(e.role) {
					continue
				}
				rel, shown := n.read(e)
				if holder == e.to {
					rel.From, rel.To = rel.To, rel.From
				}
				if shown && rel.To == anchor {
					found = append(found, rel)
				}
			}
		}
	}
	return found
}

// standInsOf returns the entries that may stand for an entity, itself first.
func (n *Network) standInsOf(e *EntityEntry) []*EntityEntry {
	if found, known := n.standIns[e]; known {
		return found
	}
	found := e.Family()
	add := func(more ...*EntityEntry) {
		for _, other := range more {
			if (!other.Proposed || n.filter != nil) && !slices.Contains(found, other) {
				found = append(found, other)
			}
		}
	}
	for i := 0; i < len(found); i++ {
		own := found[i]
		for edge := range own.edgesOf(labels.Named) {
			add(edge.to.Family()...)
		}
		if own.IsOwner() {
			add(n.catalog.proposedOwner)
		} else if n.filter != nil {
			for _, key := range append(NameKeys(own.Entity), graph.NameKey(own.Name)) {
				add(n.catalog.proposed[key]...)
			}
		}
		if !own.Unnamed && !own.IsOwner() {
			add(n.unnamedLike(own)...)
		}
	}
	n.standIns[e] = found
	return found
}

// unnamedLike returns the unnamed entries whose role a named one has.
func (n *Network) unnamedLike(e *EntityEntry) (found []*EntityEntry) {
	const newest = 16 // of one label, since a hub's say the same again
	for _, l := range e.edges {
		for _, own := range l.edges[max(0, len(l.edges)-newest):] {
			key := [2]string{l.label, own.role}
			if _, known := n.byRole[key]; !known {
				n.byRole[key] = n.unnamedFitting(own)
			}
			if holder, _ := own.ends(); holder == e || labels.Of(l.label).HolderIsFrom() {
				for anchor, fitting := range n.byRole[key] {
					if other := own.other(e); anchor == "" || other.Unnamed || anchor == anchorKey(other) {
						found = append(found, fitting...)
					}
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b *EntityEntry) int { return cmp.Or(cmp.Compare(a.Handle, b.Handle), cmp.Compare(a.ID, b.ID)) })
	return slices.Compact(found)
}

// anchorKey is the same for the entries that may be one person. It is empty if that could be anyone.
func anchorKey(e *EntityEntry) string {
	if e = e.Root(); e.Unnamed || e.Handle == "" {
		return ""
	}
	first, _, _ := strings.Cut(e.Handle[len(e.Type)+1:], "_")
	first, _, _ = strings.Cut(first, ".")
	return first
}

// unnamedFitting returns the unnamed entries that have an edge's role, by the key of their anchor.
func (n *Network) unnamedFitting(named *edge) map[string][]*EntityEntry {
	found := map[string][]*EntityEntry{}
	for e := range n.catalog.unnamed {
		definition := e.definition()
		if definition == nil || e.Proposed && n.filter == nil {
			continue
		}
		if forwards, backwards := labels.Implies(named.label, definition.label); (forwards || backwards) && roleOf(definition).Describes(named.role) {
			_, anchor := definition.ends()
			found[anchorKey(anchor)] = append(found[anchorKey(anchor)], e)
		}
	}
	return found
}

// RolesOf returns the unnamed entries that now stand for an entity.
func (n *Network) RolesOf(e *EntityEntry) []*EntityEntry {
	return slices.DeleteFunc(slices.Clone(n.standInsOf(e)), func(other *EntityEntry) bool {
		return !other.Unnamed || other == e || n.StandsFor(other, n.at) != e || !n.hasShownEdge(other)
	})
}

// Members returns an entity's family, and the other stored entries that stand for it in some memory.
func (n *Network) Members(e *EntityEntry) []*EntityEntry {
	return slices.DeleteFunc(slices.Clone(n.standInsOf(e)), func(other *EntityEntry) bool {
		if other.Root() == e || n.StandsFor(other, n.now) == e {
			return other.Proposed
		}
		return other.Proposed || !slices.ContainsFunc(other.Docs, func(d corpus.Doc) bool { return n.StandsFor(other, n.catalog.MemoryTexts.Said[d]) == e })
	})
}
