// Package pattern matches patterns of relations: exactly for a query, and loosely for a question in
// words. Whom an end stands for, and what a reader may be shown, is left to [index.Network].
package pattern

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
)

// The limits of a pattern.
const (
	MaxSteps = 8
	MaxWork  = 200_000 // relations looked at
	MaxRows  = 20_000
)

// A Step asks for a relation between two ends, each of which is a name among a row's bindings.
type Step struct {
	From, To string
	// Label also matches the narrower labels, and their inverses. An empty one matches all.
	Label string
	Past  bool
}

// A Row is one way to match a pattern.
type Row struct {
	Bindings map[string]*index.EntityEntry
	// Relations has one for each step.
	Relations []index.Relation
}

type solver struct {
	network *index.Network
	steps   []Step
	types   map[string]string
	row     Row
	done    []bool
	rows    []Row
	work    int
}

// Solve returns every way to bind the ends that are not given, with the types that some must have.
func Solve(n *index.Network, steps []Step, given map[string]*index.EntityEntry, types map[string]string) ([]Row, error) {
	s := solver{network: n, steps: steps, types: types, row: Row{maps.Clone(given), make([]index.Relation, len(steps))}, done: make([]bool, len(steps))}
	if err := s.extend(); err != nil {
		return nil, err
	}
	return s.rows, n.Err
}

func (s *solver) extend() error {
	i, anchor := s.next()
	if i < 0 {
		if s.rows = append(s.rows, Row{maps.Clone(s.row.Bindings), slices.Clone(s.row.Relations)}); len(s.rows) > MaxRows {
			return graph.Errorf(graph.ErrTooLarge, "match: it has more than the limit of %d rows; name an end, or give a type", MaxRows)
		}
		return nil
	}
	step, bound := s.steps[i], s.row.Bindings
	found, err := s.matches(step, anchor)
	if err != nil {
		return err
	}
	s.done[i] = true
	from, to := bound[step.From], bound[step.To]
	for _, m := range found {
		bound[step.From], bound[step.To], s.row.Relations[i] = m.from, m.to, m.Relation
		if err := s.extend(); err != nil {
			return err
		}
	}
	bound[step.From], bound[step.To], s.done[i] = from, to, false
	return nil
}

// next returns the step that has the fewest relations to look at, and its end that they are at, or -1.
func (s *solver) next() (best int, anchor *index.EntityEntry) {
	best, least := -1, math.MaxInt
	for i, step := range s.steps {
		if s.done[i] {
			continue
		}
		if best < 0 {
			best = i
		}
		for _, end := range []*index.EntityEntry{s.row.Bindings[step.From], s.row.Bindings[step.To]} {
			if end == nil {
				continue
			}
			if degree := s.network.Degree(end, step.wants); degree < least {
				best, anchor, least = i, end, degree
			}
		}
	}
	return best, anchor
}

func (st Step) wants(label string) bool {
	forwards, backwards := labels.Implies(label, st.Label)
	return forwards || backwards || st.Label == ""
}

// A match is a relation, with its ends in the order of a step's.
type match struct {
	from, to *index.EntityEntry
	index.Relation
}

// readings yields the ways in which a relation is what a step asks for.
func (st Step) readings(rel index.Relation) iter.Seq[match] {
	return func(yield func(match) bool) {
		if st.Past && rel.State != index.Past || !st.Past && rel.State != index.Current {
			return
		}
		forwards, backwards := labels.Implies(rel.Label(), st.Label)
		if (forwards || st.Label == "") && !yield(match{rel.From, rel.To, rel}) {
			return
		}
		if backwards {
			yield(match{rel.To, rel.From, rel})
		}
	}
}

// matches returns a step's matches that fit the row, each pair of ends once. anchor may be nil.
func (s *solver) matches(step Step, anchor *index.EntityEntry) ([]match, error) {
	relations, found := s.network.All(step.wants), matchSet{}
	if anchor != nil {
		relations = s.network.Relations(anchor, step.wants)
	}
	fits := func(name string, e *index.EntityEntry) bool {
		return (s.row.Bindings[name] == nil || s.row.Bindings[name] == e) && index.Allows(s.types[name], e.Type)
	}
	for rel := range relations {
		for m := range step.readings(rel) {
			if fits(step.From, m.from) && fits(step.To, m.to) {
				found.add(m)
			}
		}
		if s.isOverworked() {
			break
		}
	}
	if s.work += 1 + len(found.list); s.isOverworked() {
		return nil, graph.Errorf(graph.ErrTooLarge, "match: it takes more than the limit of %d relations to answer; name an end, or use a narrower label", MaxWork)
	}
	return found.list, nil
}

func (s *solver) isOverworked() bool { return s.network.Work+s.work > MaxWork }

// A matchSet keeps the best evidence for each pair of ends.
type matchSet struct {
	list   []match
	places map[[2]*index.EntityEntry]int
}

func (set *matchSet) add(m match) {
	if set.places == nil {
		set.places = map[[2]*index.EntityEntry]int{}
	}
	ends := [2]*index.EntityEntry{m.from, m.to}
	if at, known := set.places[ends]; !known {
		set.places[ends], set.list = len(set.list), append(set.list, m)
	} else if m.IsBetterEvidence(set.list[at].Relation) {
		set.list[at] = m
	}
}
