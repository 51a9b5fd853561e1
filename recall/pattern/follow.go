package pattern

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
)

// A question is followed through so many entities at each step, and keeps so many relations of each.
const mostReached, mostKept = 24, 6

// A Trail is what following a question's relations has found.
type Trail struct {
	// Answers state the last step, and Steps those that lead to it.
	Answers, Steps []index.Source
	// Reached are those whom it asks about, if no relation answers it, as in "when is my sister's birthday?".
	Reached []*index.EntityEntry
	// Aliases are the other ways to speak of those whom it asks about, the longest phrase first.
	Aliases []Alias

	values map[index.Source]string
}

// An Alias is what a statement may call someone whom a question calls otherwise.
type Alias struct {
	Asked, Other string
	// IsRole says that Other is a phrase such as "my sister", and no name.
	IsRole bool
}

// ValueOf returns the name that a source gives as the very answer to the question, or nothing.
func (t Trail) ValueOf(s index.Source) string { return t.values[s] }

// Searches returns some terms, and then the same with each name that the question means and does not say.
func (t Trail) Searches(own []string) [][]string {
	const most = 2
	all := [][]string{own}
	for _, alias := range t.Aliases[:min(len(t.Aliases), most)] {
		all = append(all, slices.Concat(own, terms.Asked(alias.Other)))
	}
	return all
}

// A hop is a step that was taken, from one end to another.
type hop struct {
	from, to string
	matches  []match // each from the first to the second
	claim    language.Claim
}

type follower struct {
	network *index.Network
	bound   map[string][]*index.EntityEntry // by the name of an end
	hops    []hop
}

// Follow takes a question's relations one by one, from the ends that it names, for as long as they lead somewhere.
func Follow(n *index.Network, claims []language.Claim) (Trail, error) {
	f := follower{network: n, bound: map[string][]*index.EntityEntry{}}
	claims = slices.Clone(claims[:min(len(claims), MaxSteps)])
	for _, c := range claims {
		for _, end := range []language.End{c.From, c.To} {
			if end.Kind == language.ByRole || end.Kind == language.AskedFor {
				continue
			}
			found, err := n.FindAll(end.Name)
			if err != nil {
				return Trail{}, err
			}
			f.bound[end.Name] = found
		}
	}
	all, asks := slices.Clone(claims), false
	for len(claims) > 0 {
		i := f.next(claims)
		if i < 0 {
			break
		}
		c := claims[i]
		claims = slices.Delete(claims, i, i+1)
		if f.take(c) && (c.From.Kind == language.AskedFor || c.To.Kind == language.AskedFor || c.Role == "") {
			asks = true
		}
	}
	t := f.trail(asks, len(claims) == 0 && len(f.hops) == len(all))
	t.Aliases = f.aliases(all)
	return t, n.Err
}

func (f *follower) aliases(claims []language.Claim) (all []Alias) {
	for _, c := range claims {
		for _, end := range []language.End{c.From, c.To} {
			for _, e := range f.bound[end.Name] {
				var others []*index.EntityEntry
				if end.Kind == language.ByRole && !e.Unnamed {
					others = append(others, e)
				} else if end.Kind == language.ByName {
					others = f.network.RolesOf(e)
				}
				for _, other := range others {
					if alias := (Alias{end.Name, other.Name, other.Unnamed}); !slices.Contains(all, alias) {
						all = append(all, alias)
					}
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Alias) int { return len(b.Asked) - len(a.Asked) })
	return all
}

// asksForValue reports whether a hop ends at what the question asks for, by the very relation that it names.
func (h hop) asksForValue(m match) bool {
	forwards, backwards := labels.Implies(m.Label(), h.claim.Label)
	isAsked := func(e language.End) bool { return e.Kind == language.AskedFor && e.Name == h.to }
	return (forwards || backwards) && (isAsked(h.claim.From) || isAsked(h.claim.To))
}

// next returns a claim that has an end which is known, a role before others, or -1.
func (f *follower) next(claims []language.Claim) int {
	starts := func(c language.Claim) bool { return len(f.bound[c.From.Name])+len(f.bound[c.To.Name]) > 0 }
	if i := slices.IndexFunc(claims, func(c language.Claim) bool { return starts(c) && c.Role != "" }); i >= 0 {
		return i
	}
	return slices.IndexFunc(claims, starts)
}

// take follows a claim, and reports whether that found anything. If both ends are known and are not
// related so, it finds what is.
func (f *follower) take(c language.Claim) bool {
	holderIsFrom := labels.Of(c.Label).HolderIsFrom()
	backwards := len(f.bound[c.From.Name]) == 0 || len(f.bound[c.To.Name]) > 0 && holderIsFrom && c.Role != ""
	h := hop{from: c.From.Name, to: c.To.Name, claim: c}
	if backwards {
		h.from, h.to = h.to, h.from
	}
	if c.Role != "" && backwards == holderIsFrom {
		h.matches = f.byRole(f.bound[h.from], c)
	} else {
		h.matches = f.byLabel(f.bound[h.from], c, backwards)
	}
	if both := slices.DeleteFunc(slices.Clone(h.matches), func(m match) bool { return !slices.Contains(f.bound[h.to], m.to) }); len(both) > 0 {
		h.matches = both
	}
	if h.matches = h.matches[:min(len(h.matches), mostReached)]; len(h.matches) == 0 {
		return false
	}
	if len(f.bound[h.to]) == 0 {
		for _, m := range h.matches {
			if !slices.Contains(f.bound[h.to], m.to) {
				f.bound[h.to] = append(f.bound[h.to], m.to)
			}
		}
	}
	f.hops = append(f.hops, h)
	return true
}

func (f *follower) byRole(anchors []*index.EntityEntry, c language.Claim) []match {
	role := labels.ReadRole(c.Label, c.Role)
	role.Past = role.Past || c.Past
	lastWord := role
	lastWord.Words = role.Words[max(0, len(role.Words)-1):]
	tries := []labels.Role{role, lastWord, {Words: role.Words, Past: role.Past}}
	if c.Label != "serves" && c.Label != "relative_of" && c.Label != "has_pet" && c.Label != "owns" { // which say too little without words
		tries = append(tries, labels.Role{Label: c.Label, Past: role.Past})
	}
	var found matchSet
	for _, try := range tries {
		if len(found.list) > 0 || try.Label == "" && len(try.Words) == 0 {
			continue
		}
		for _, anchor := range anchors {
			for _, rel := range f.network.Holders(anchor, try) {
				found.add(match{anchor, rel.From, rel})
			}
		}
	}
	return found.list
}

// nearLabels returns the labels that answer a question which has another, when that one finds nothing.
func nearLabels(label string) []string {
	switch label {
	case "works_at", "works_as", "works_on", "leads":
		return []string{"works_at", "works_as", "leads", "founded", "works_on"}
	case "lives_in", "located_in":
		return []string{"lives_in", "located_in"}
	case "born_in", "comes_from":
		return []string{"born_in", "comes_from"}
	case "likes", "practises", "member_of":
		return []string{"practises", "member_of", "likes"}
	case "has_condition", "allergic_to":
		return []string{"has_condition", "allergic_to"}
	}
	return slices.DeleteFunc([]string{labels.Of(label).Broader}, func(l string) bool { return l == "" || l == "relative_of" })
}

func (f *follower) byLabel(anchors []*index.EntityEntry, c language.Claim, backwards bool) []match {
	var found matchSet
	for _, label := range append([]string{c.Label}, nearLabels(c.Label)...) {
		step := Step{Label: label, Past: c.Past}
		for _, anchor := range anchors {
			for rel := range f.network.RelationsUpTo(anchor, step.wants, 4*mostReached) {
				for m := range step.readings(rel) {
					if backwards {
						m.from, m.to = m.to, m.from
					}
					if m.from == anchor {
						found.add(m)
					}
				}
			}
		}
		if len(found.list) > 0 {
			break
		}
	}
	return found.list
}

// trail keeps of each hop what the later ones went on from. whole says that every claim was followed.
func (f *follower) trail(answered, whole bool) (t Trail) {
	t.values = map[index.Source]string{}
	used := map[string][]*index.EntityEntry{}
	for i, h := range slices.Backward(f.hops) {
		onward, goesOn := used[h.to]
		kept := slices.DeleteFunc(h.matches, func(m match) bool { return goesOn && !slices.Contains(onward, m.to) })
		slices.SortStableFunc(kept, func(a, b match) int { return cmp.Compare(b.Said, a.Said) })
		for _, m := range kept[:min(len(kept), mostKept)] {
			used[h.from] = append(used[h.from], m.from)
			for k, source := range m.Sources() {
				if answered && i == len(f.hops)-1 && k == 0 {
					if t.Answers = append(t.Answers, source); whole && h.asksForValue(m) && !m.to.Unnamed {
						t.values[source] = strings.TrimPrefix(t.values[source]+", "+m.to.Name, ", ")
					}
				} else {
					t.Steps = append(t.Steps, source)
				}
			}
			if !answered && !goesOn && m.to != f.network.Owner() && !slices.Contains(t.Reached, m.to) {
				t.Reached = append(t.Reached, m.to)
			}
		}
	}
	return t
}
