package index

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
)

// A Network is a catalog's relations as one reader sees them at one time. It works out whom "my sister"
// stands for as it reads, from only what that reader may be shown. It serves one request.
type Network struct {
	catalog   *Catalog
	store     graph.Reader
	reader    audience.Reader  // of relations
	visibleTo audience.Reader  // of entities
	filter    *audience.Filter // nil unless proposals count

	at, now, known graph.Instant
	asOf           bool

	// Work counts the edges that have been looked at.
	Work int
	// Err is the first failure to read the store, after which the answers lack something.
	Err error

	open             map[*EntityEntry]bool // the unnamed entries that are being worked out
	shown, sensitive map[string]bool       // proposals
	same             map[*EntityEntry]identity
	holders          map[[2]*EntityEntry][]Relation // by an unnamed entry and its anchor
	standIns         map[*EntityEntry][]*EntityEntry
	byRole           map[[2]string]map[string][]*EntityEntry
}

// A Relation is an edge as a reader sees it, between the entities that its ends stand for.
type Relation struct {
	From, To *EntityEntry
	// Valid is when it holds. It is empty if it was over when it was told, with no dates.
	Valid graph.Interval
	Said  graph.Instant
	State State

	*edge
	because  []*edge // those that say whom its ends stand for
	outlived bool    // its source
}

// A State says whether a relation holds at a network's time.
type State int

// The states.
const (
	Current State = iota
	Past
	Future
)

// A Source is the memory or else the proposal that states a relation. One that was added by hand has neither.
type Source struct{ Memory, Proposal string }

// ID is empty for a relation that waits.
func (e *edge) ID() string { return e.id }

// Label returns the relation's label.
func (e *edge) Label() string { return e.label }

// Role returns its source's own word for it, if that has one.
func (e *edge) Role() string { return e.role }

// Source returns what states it.
func (e *edge) Source() Source {
	if e.id == "" {
		return Source{Proposal: e.source}
	}
	return Source{Memory: e.source}
}

// Sources returns what states a relation, and then what says whom its ends stand for.
func (r Relation) Sources() (all []Source) {
	for _, e := range append([]*edge{r.edge}, r.because...) {
		if e.source != "" && !slices.Contains(all, e.Source()) {
			all = append(all, e.Source())
		}
	}
	return all
}

// IsBetterEvidence reports whether r shows a relation better than another that says the same: it is
// confirmed, its source still holds, it names its ends itself, or it is newer.
func (r Relation) IsBetterEvidence(other Relation) bool {
	faults := func(r Relation) (count int) {
		if r.id == "" {
			count += 4
		}
		if r.outlived {
			count += 2
		}
		return count + min(len(r.because), 1)
	}
	return cmp.Or(faults(other)-faults(r), cmp.Compare(r.Said, other.Said), cmp.Compare(r.id+r.source, other.id+other.source)) > 0
}

// Other returns the end that is not e.
func (r Relation) Other(e *EntityEntry) *EntityEntry {
	if r.From == e {
		return r.To
	}
	return r.From
}

// Network returns the relations for a matcher's reader and times, with those of waiting proposals or without.
// No agent is shown a sensitive memory's, even in a search.
func (c *Catalog) Network(r graph.Reader, s *Matcher, proposals bool) *Network {
	n := &Network{
		catalog: c, store: r, reader: s.Reader, visibleTo: s.Reader, at: s.Now, now: s.Now, known: s.Known, asOf: !s.AsOf.IsZero(), shown: map[string]bool{}, sensitive: map[string]bool{},
		open: map[*EntityEntry]bool{}, same: map[*EntityEntry]identity{}, holders: map[[2]*EntityEntry][]Relation{}, standIns: map[*EntityEntry][]*EntityEntry{}, byRole: map[[2]string]map[string][]*EntityEntry{},
	}
	if n.asOf {
		n.at = graph.At(s.AsOf)
	}
	if proposals {
		n.filter = c.AudienceFilter(r, s.Reader)
	}
	if s.Reader.Purpose != audience.Browsing || s.Sensitive != nil && !*s.Sensitive {
		n.reader = s.Reader.For(audience.Continuing)
	}
	return n
}

// Owner returns the owner, who need not be stored.
func (n *Network) Owner() *EntityEntry {
	if n.catalog.owner == nil {
		return n.catalog.proposedOwner
	}
	return n.catalog.owner.Root()
}

// AnyLabel admits every label.
func AnyLabel(string) bool { return true }

// Relations yields an entity's relations with the labels that are wanted, in any state. Those of one label come newest first.
func (n *Network) Relations(of *EntityEntry, wanted func(label string) bool) iter.Seq[Relation] {
	return n.RelationsUpTo(of, wanted, math.MaxInt)
}

// RelationsUpTo is [Network.Relations], with no more than the newest so many of a label, which bounds its time at a hub.
func (n *Network) RelationsUpTo(of *EntityEntry, wanted func(label string) bool, most int) iter.Seq[Relation] {
	return func(yield func(Relation) bool) {
		for _, standIn := range n.standInsOf(of) {
			for _, l := range standIn.edges {
				if !wanted(l.label) {
					continue
				}
				left := most
				for i := len(l.edges) - 1; i >= 0 && left > 0; i-- {
					e := l.edges[i]
					rel, shown := n.read(e)
					if !shown || (e.from != standIn || rel.From != of) && (e.to != standIn || rel.To != of) {
						continue
					}
					if left--; !yield(rel) {
						return
					}
				}
			}
		}
	}
}

// Degree is the most relations that [Network.Relations] could yield. It takes no time to speak of.
func (n *Network) Degree(of *EntityEntry, wanted func(label string) bool) (count int) {
	for _, standIn := range n.standInsOf(of) {
		for _, l := range standIn.edges {
			if wanted(l.label) {
				count += len(l.edges)
			}
		}
	}
	return count
}

// Relation returns the stored relation with an id, if the reader may be shown it.
func (n *Network) Relation(id string) (rel Relation, shown bool) {
	if e := n.catalog.relations[id]; e != nil {
		return n.read(e)
	}
	return rel, false
}

// IsSensitive reports whether a relation rests on a sensitive memory or proposal, as only the owner's may.
func (n *Network) IsSensitive(rel Relation) bool {
	return slices.ContainsFunc(rel.Sources(), func(s Source) bool {
		if m := n.catalog.Memories[s.Memory]; m != nil {
			return m.Current().Sensitive
		}
		return n.sensitive[s.Proposal]
	})
}

// All yields every relation with the labels that are wanted, in no order.
func (n *Network) All(wanted func(label string) bool) iter.Seq[Relation] {
	return func(yield func(Relation) bool) {
		verdicts := map[string]bool{}
		visit := func(e *edge) bool {
			if _, asked := verdicts[e.label]; !asked {
				verdicts[e.label] = wanted(e.label)
			}
			if !verdicts[e.label] {
				return true
			}
			rel, shown := n.read(e)
			return !shown || yield(rel)
		}
		for _, e := range n.catalog.relations {
			if !visit(e) {
				return
			}
		}
		if n.filter == nil {
			return
		}
		for id := range n.catalog.Proposals {
			if slices.ContainsFunc(n.catalog.statedBy[id], func(e *edge) bool { return !visit(e) }) {
				return
			}
		}
	}
}

// read returns what the reader makes of an edge.
func (n *Network) read(e *edge) (rel Relation, shown bool) {
	if rel, shown = n.timed(e); !shown {
		return rel, false
	}
	from, to := n.identify(e.from, rel.Said), n.identify(e.to, rel.Said)
	if e.label == labels.Named { // whose ends are one, and it says so
		to = identity{entry: e.to.Root()}
	}
	// That "my boss" is a boss adds nothing to the relation that names them, and would outlast it.
	if holder, _ := e.ends(); holder.Unnamed && e.role != "" && (holder == e.from && len(from.because) > 0 || holder == e.to && len(to.because) > 0) {
		return rel, false
	}
	rel.From, rel.To, rel.because = from.entry, to.entry, slices.Concat(from.because, to.because)
	return rel, rel.From != rel.To
}

// timed is read, less the ends.
func (n *Network) timed(e *edge) (rel Relation, shown bool) {
	n.Work++
	rel.edge = e
	ended := false
	switch {
	case e.created > n.known:
	case e.id == "":
		rel.Said, rel.Valid, shown = n.proposalTimes(e)
	case e.source == "":
		rel.Said, rel.Valid = e.created, graph.Interval{From: graph.Never, To: graph.Forever}
		shown = n.catalog.Visible(e.from, n.reader) && n.catalog.Visible(e.to, n.reader)
	default:
		ended, shown = n.memoryTimes(&rel)
	}
	if e.past && rel.Valid.To > rel.Said {
		rel.Valid = graph.Interval{From: rel.Said, To: rel.Said}
	}
	switch {
	case !n.asOf && (ended || e.past), rel.Valid.To <= n.at:
		rel.State = Past
	case !rel.Valid.Holds(n.at):
		rel.State = Future
	}
	return rel, shown
}

func (n *Network) proposalTimes(e *edge) (said graph.Instant, valid graph.Interval, shown bool) {
	if n.filter == nil {
		return 0, valid, false
	}
	said = n.catalog.ProposalTexts.Said[n.catalog.Proposals[e.source]]
	valid = graph.Interval{From: said, To: graph.Forever}
	for _, clash := range n.catalog.clashesOf[e.source] {
		if when, _, stands := n.catalog.newerSide(clash, n.reader); stands && clash.Replaces && when <= n.known && !n.outlasts(e, clash.Newer) {
			valid.To = min(valid.To, when)
		}
	}
	return said, valid, said <= n.known && n.showsProposal(e.source)
}

func (n *Network) showsProposal(id string) bool {
	shown, asked := n.shown[id]
	if asked || n.Err != nil {
		return shown
	}
	const cost = 20 // of reading a proposal and its turn, in edges
	n.Work += cost
	p, found, err := Proposals.Get(n.store, id)
	if found && n.reader.Shown(audience.Labels{Sensitive: p.Sensitive}) {
		shown, err = n.filter.Proposal(p.Proposal)
	}
	n.shown[id], n.sensitive[id], n.Err = shown, p.Sensitive, err
	return shown
}

// memoryTimes gives a relation the times of its memory.
func (n *Network) memoryTimes(rel *Relation) (ended, shown bool) {
	m := n.catalog.Memories[rel.source]
	if m == nil || m.versionAt(n.known) == 0 {
		return false, false
	}
	v := Pick{m, m.versionAt(n.known)}.Version()
	lifecycle := v.LifecycleAt(n.now)
	rel.Said, rel.Valid, ended = v.Said, v.Valid, lifecycle != graph.Active
	if (ended || !v.Valid.Holds(v.Said)) && n.outlastsMemory(rel.edge, v) {
		rel.Valid, rel.outlived, ended = graph.Interval{From: min(v.Valid.From, v.Said), To: graph.Forever}, ended, false
		if rel.outlived {
			rel.Valid.To = n.endOf(rel.edge, v.Said)
		}
	}
	return ended, lifecycle != graph.Archived && n.catalog.Shown(n.reader, m)
}

// outlastsMemory reports whether an edge holds outside its memory's time. Leila is still a sister when
// "Dinner with my sister Leila on Friday" has expired, or "My sister Leila lives in Graz" is superseded.
func (n *Network) outlastsMemory(e *edge, v *Version) bool {
	if v.Lifecycle != graph.Superseded {
		return n.outlasts(e, "") || v.Trace == graph.Prospective && !e.past && labels.Of(e.label).TiesByRole(e.role)
	}
	return n.outlasts(e, "") && !slices.ContainsFunc(n.catalog.LinksOf[e.source], func(l graph.Link) bool {
		return l.Type == graph.Supersedes && l.To == e.source && !n.outlasts(e, l.From)
	})
}

// endOf returns when a later memory ended a tie that has outlasted its own. The judge cannot, since it
// compares only active memories.
func (n *Network) endOf(tie *edge, said graph.Instant) graph.Instant {
	const newest = 64 // of one label
	end := graph.Forever
	holder, anchor := tie.ends()
	for _, l := range anchor.edges {
		rivals := labels.AreRivals(tie.label, l.label)
		if !rivals && l.label != tie.label {
			continue
		}
		for _, later := range l.edges[max(0, len(l.edges)-newest):] {
			m, other := n.catalog.Memories[later.source], later.other(anchor)
			if m == nil || m.Current().Said <= said || m.Current().Lifecycle == graph.Archived || later.created > n.known || !n.catalog.Shown(n.reader, m) {
				continue
			}
			if same := other.Root() == holder.Root(); later.past && same || !later.past && !same && rivals && !other.Unnamed {
				end = min(end, m.Current().Said)
			}
		}
	}
	return end
}

// outlasts reports whether an edge only says whom its source speaks of, and a successor does not speak of that tie.
func (n *Network) outlasts(e *edge, successor string) bool {
	l := labels.Of(e.label)
	isOther := func(other *edge) bool { return labels.Of(other.label).Circle == "" }
	if e.past || !l.TiesByRole(e.role) || l.Circle != labels.Kin && !slices.ContainsFunc(n.catalog.statedBy[e.source], isOther) {
		return false
	}
	holder, _ := e.ends()
	return !slices.ContainsFunc(n.catalog.statedBy[successor], func(later *edge) bool {
		other, _ := later.ends()
		return !isOther(later) && (graph.NameKey(other.Name) == graph.NameKey(holder.Name) || later.label == e.label && (later.past || !other.Unnamed))
	})
}
