package browse

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Suggestion is two entities that may be one.
type Suggestion struct {
	Entity Entity `json:"entity"`
	Into   Entity `json:"into" jsonschema_description:"The one that would stay."`
	Reason string `json:"reason"`
}

// Suggestions is a page of suggested merges.
type Suggestions struct {
	Suggestions []Suggestion `json:"suggestions"`
	paging.Rest
}

// A likeness is a way in which two names are alike. Those that share a key of one are.
type likeness struct {
	reason string
	// keys returns those that an entity has itself, and those that another's may be.
	keys func(e *index.EntityEntry, name string) (own, like []string)
}

// mostAlike is how many entities may share a key before it says nothing.
const mostAlike = 6

func likenesses() []likeness {
	return []likeness{
		{"they have the same name", func(_ *index.EntityEntry, name string) (own, like []string) {
			joined := []string{strings.ReplaceAll(name, " ", "")}
			return joined, joined
		}},
		{"one name is a part of the other", func(e *index.EntityEntry, name string) (own, like []string) {
			if first, _, several := strings.Cut(name, " "); several && (e.Type == "person" || e.Type == "org") {
				like = append(index.NameKeys(e.Entity), first)
			}
			return []string{name}, like
		}},
		{"their names differ by one letter", func(e *index.EntityEntry, name string) (own, like []string) {
			const shortest, longest = 5, 40
			letters := []rune(name)
			if len(letters) < shortest || len(letters) > longest || strings.ContainsAny(name, "0123456789") || e.Type == "thing" {
				return nil, nil
			}
			own = []string{e.Type + name}
			for i := 1; i < len(letters); i++ {
				own = append(own, e.Type+string(letters[:i])+string(letters[i+1:]))
			}
			return own, own
		}},
	}
}

// Suggestions lists the pairs of entities that the owner may want to merge, most mentioned first.
func (x *Explorer) Suggestions(ctx context.Context, f settings.Frame, p paging.Page) (page Suggestions, err error) {
	err = x.read(ctx, f, index.Filter{}, false, func(v view) error {
		var listed []*index.EntityEntry
		for _, e := range v.Entities {
			if !e.Unnamed && !e.IsOwner() && v.isListed(e) {
				listed = append(listed, e)
			}
		}
		var found []Suggestion
		seen := map[[2]*index.EntityEntry]bool{}
		for _, l := range likenesses() {
			for _, pair := range l.pairs(listed) {
				if !seen[pair] && v.mayBeOne(pair[0], pair[1]) {
					found = append(found, Suggestion{v.describe(pair[0]), v.describe(pair[1]), l.reason})
				}
				seen[pair] = true
			}
		}
		page.Suggestions, page.Rest, err = paging.Cut(found, p, false, func(s Suggestion) paging.Key {
			return paging.Key{Rank: -int64(s.Entity.Mentions + s.Into.Mentions), ID: s.Entity.ID + " " + s.Into.ID}
		})
		return err
	})
	return page, err
}

// pairs returns those that are alike, the one with the fuller name or the more memories second.
func (l likeness) pairs(all []*index.EntityEntry) (pairs [][2]*index.EntityEntry) {
	having, liking := map[string][]*index.EntityEntry{}, map[string][]*index.EntityEntry{}
	for _, e := range all {
		own, like := l.keys(e, graph.NameKey(e.Name))
		for _, key := range own {
			having[key] = append(having[key], e)
		}
		for _, key := range like {
			liking[key] = append(liking[key], e)
		}
	}
	for key, some := range having {
		if max(len(some), len(liking[key])) > mostAlike {
			continue
		}
		for _, a := range some {
			for _, b := range liking[key] {
				if order := cmp.Or(len(strings.Fields(a.Name))-len(strings.Fields(b.Name)), a.Memories-b.Memories, cmp.Compare(b.ID, a.ID)); order < 0 {
					pairs = append(pairs, [2]*index.EntityEntry{a, b})
				}
			}
		}
	}
	return pairs
}

// mayBeOne reports whether nothing that is known tells two entities apart.
func (v view) mayBeOne(a, b *index.EntityEntry) bool {
	isBeing := func(e *index.EntityEntry) bool { return e.Type == "person" || e.Type == "pet" }
	if a.Type != b.Type && (isBeing(a) || isBeing(b)) && a.Type != "thing" && b.Type != "thing" {
		return false
	}
	if a.SplitFrom == b.ID || b.SplitFrom == a.ID || slices.Contains(a.Distinct, b.ID) || slices.Contains(b.Distinct, a.ID) {
		return false
	}
	for _, own := range v.tiesOf(a) {
		for _, other := range v.tiesOf(b) {
			// A friend may also be a colleague, but nobody calls a sister one.
			if labels.AreNamesakes(own, other) && (labels.Of(own).Circle == labels.Kin || labels.Of(other).Circle == labels.Kin) {
				return false
			}
		}
	}
	for rel := range v.network.RelationsUpTo(a, index.AnyLabel, mostRelations) {
		if rel.Other(a) == b {
			return false
		}
	}
	return true
}

// tiesOf returns the labels of an entity's ties to the owner.
func (v view) tiesOf(e *index.EntityEntry) (ties []string) {
	for rel := range v.network.RelationsUpTo(e, func(label string) bool { return labels.Of(label).Circle != "" }, mostRelations) {
		if rel.From == e && rel.To == v.network.Owner() && !slices.Contains(ties, rel.Label()) {
			ties = append(ties, rel.Label())
		}
	}
	return ties
}
