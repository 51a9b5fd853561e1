package browse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Explorer reads entities, and the paths between them.
type Explorer struct{ Index *index.Index }

// An Entity is someone or something that memories mention, as a caller sees it.
type Entity struct {
	recall.EntityName
	Aliases  []string            `json:"aliases" jsonschema_description:"Its other names, with those of the entities merged into it."`
	Merged   []recall.EntityName `json:"merged" jsonschema_description:"The entities merged into it. Each can be unmerged."`
	Mentions int                 `json:"mentions" jsonschema_description:"How many of the memories in view mention it."`

	Unnamed   bool   `json:"unnamed,omitempty" jsonschema_description:"It is known only by a role."`
	Proposed  bool   `json:"proposed,omitempty" jsonschema_description:"Only waiting proposals speak of it."`
	SplitFrom string `json:"split_from,omitempty" jsonschema_description:"The entity that an unsplit gives its memories back to."`
}

func (v view) describe(root *index.EntityEntry) Entity {
	return v.entityOf(root, len(v.MentionsOfAny(v.network.Members(root), v.matcher, math.MaxInt)))
}

func (v view) entityOf(root *index.EntityEntry, mentions int) Entity {
	out := Entity{EntityName: recall.EntryName(root), Aliases: slices.Clone(root.Aliases), Merged: []recall.EntityName{}, Mentions: mentions}
	out.Unnamed, out.Proposed = root.Unnamed, root.Proposed && !root.IsOwner()
	for _, member := range root.Family()[1:] {
		out.Merged = append(out.Merged, recall.EntryName(member))
		out.Aliases = append(append(out.Aliases, member.Name), member.Aliases...)
	}
	for rel := range v.network.Relations(root, func(label string) bool { return label == labels.Named }) {
		if rel.From == root && rel.State != index.Past {
			out.Aliases = append(out.Aliases, rel.To.Name)
		}
	}
	if from := v.Entities[root.SplitFrom]; from != nil && v.Visible(from, v.matcher.Reader) {
		out.SplitFrom = from.Handle
	}
	slices.SortFunc(out.Merged, func(a, b recall.EntityName) int { return strings.Compare(a.ID, b.ID) })
	slices.Sort(out.Aliases)
	out.Aliases = append([]string{}, slices.Compact(out.Aliases)...)
	return out
}

// isListed reports whether an entry is an entity in its own right that the reader may know of.
func (v view) isListed(e *index.EntityEntry) bool {
	if e.Into != nil || !v.Visible(e, v.matcher.Reader) {
		return false
	}
	if e.Unnamed && len(e.Docs) > 0 {
		return slices.ContainsFunc(e.Docs, func(d corpus.Doc) bool {
			return v.MemoryOf[d] != nil && v.network.StandsFor(e, v.MemoryTexts.Said[d]) == e
		})
	}
	return v.network.StandsFor(e, v.matcher.Now) == e
}

// An EntityListing asks for a page of entities.
type EntityListing struct {
	Q    string `json:"q,omitempty" jsonschema_description:"A part of a name or an alias, a handle, or a role such as my sister."`
	Type string `json:"type,omitempty"`
	paging.Page
}

// Entities is a page of entities.
type Entities struct {
	Entities []Entity `json:"entities"`
	paging.Rest
}

// Entities lists the entities that the scope knows of, most mentioned first.
func (x *Explorer) Entities(ctx context.Context, f settings.Frame, l EntityListing) (page Entities, err error) {
	key := graph.NameKey(l.Q)
	fits := func(e *index.EntityEntry) bool {
		return l.Q == "" || e.Handle == l.Q ||
			key != "" && slices.ContainsFunc(append(index.NameKeys(e.Entity), graph.NameKey(e.Name)), func(name string) bool { return strings.Contains(name, key) })
	}
	err = x.read(ctx, f, index.Filter{}, false, func(v view) error {
		meant, err := v.network.FindAll(l.Q)
		if err != nil {
			return err
		}
		var views []Entity
		for _, e := range v.Entities {
			if index.Allows(l.Type, e.Type) && (slices.Contains(meant, e) || slices.ContainsFunc(e.Family(), fits)) && v.isListed(e) {
				views = append(views, v.describe(e))
			}
		}
		page.Entities, page.Rest, err = paging.Cut(views, l.Page, false, func(e Entity) paging.Key { return paging.Key{Rank: -int64(e.Mentions), ID: e.ID} })
		return err
	})
	return page, err
}

// A ProfileQuery asks what is known about an entity.
type ProfileQuery struct {
	ID        string          `json:"id" jsonschema_description:"A handle, a name, or a role such as my sister."`
	Depth     *int            `json:"depth,omitempty" jsonschema:"minimum=0,maximum=4" jsonschema_description:"How many steps to follow to related entities. The default is 1."`
	Lifecycle index.Lifecycle `json:"lifecycle,omitempty"`
	AsOf      time.Time       `json:"as_of,omitzero"`
	KnownAt   time.Time       `json:"known_at,omitzero"`
	Proposed  bool            `json:"proposed,omitempty" jsonschema_description:"Also give the relations of waiting proposals, and let them say who has a role."`
	paging.Page
}

// A Profile is what is known about an entity.
type Profile struct {
	Entity    Entity          `json:"entity"`
	Memories  []recall.Memory `json:"memories" jsonschema_description:"A page of those that mention it, newest first."`
	Related   []Related       `json:"related" jsonschema_description:"Nearest and most connected first."`
	Relations []Relation      `json:"relations" jsonschema_description:"Its own labelled relations, of which a hub gives 200: the newest of each label."`
	History   []Relation      `json:"history" jsonschema_description:"Those that no longer hold, which count among the 200."`
	paging.Rest
}

// onEntity runs fn on an entity that the scope knows of.
func (x *Explorer) onEntity(ctx context.Context, f settings.Frame, q ProfileQuery, fn func(view, *index.EntityEntry) error) error {
	return x.read(ctx, f, index.Filter{Lifecycle: q.Lifecycle, AsOf: q.AsOf, KnownAt: q.KnownAt}, q.Proposed, func(v view) error {
		root, err := v.network.Find(q.ID)
		if errors.Is(err, graph.ErrNotFound) && !q.Proposed && len(v.Proposals) > 0 {
			if waiting, _ := v.Network(v.store, v.matcher, true).FindAll(q.ID); len(waiting) > 0 { // the first error stands
				return fmt.Errorf("%w, but a waiting proposal speaks of one; ask with proposed, or accept it", err)
			}
		}
		if err != nil {
			return err
		}
		return fn(v, root)
	})
}

// Meant returns the entities that a name or a role may mean, as far as what is not sensitive tells.
func (x *Explorer) Meant(ctx context.Context, f settings.Frame, ref string) (names []recall.EntityName, err error) {
	err = x.read(ctx, f, index.Filter{Sensitive: new(false)}, false, func(v view) error {
		found, err := v.network.FindAll(ref)
		for _, e := range found {
			if len(v.Mentions(e, v.matcher, 1)) > 0 {
				names = append(names, recall.EntryName(e))
			}
		}
		return err
	})
	slices.SortFunc(names, func(a, b recall.EntityName) int { return strings.Compare(a.ID, b.ID) })
	return names, err
}

// Describe describes an entity that the caller has just changed.
func (x *Explorer) Describe(ctx context.Context, f settings.Frame, e graph.Entity) (Entity, error) {
	out := Entity{EntityName: recall.NameOf(e), Aliases: []string{}, Merged: []recall.EntityName{}}
	err := x.read(ctx, f, index.Filter{}, false, func(v view) error {
		if entry := v.Entities[e.ID]; entry != nil {
			out = v.describe(entry.Root())
		}
		return nil
	})
	return out, err
}

// Profile returns an entity with its memories and its neighbourhood.
func (x *Explorer) Profile(ctx context.Context, f settings.Frame, q ProfileQuery) (p Profile, err error) {
	err = x.onEntity(ctx, f, q, func(v view, root *index.EntityEntry) (err error) {
		mentions := v.MentionsOfAny(v.network.Members(root), v.matcher, math.MaxInt)
		p.Entity, p.Related = v.entityOf(root, len(mentions)), v.relatedTo(root, *cmp.Or(q.Depth, new(1)))
		if p.Relations, p.History = v.relationsOf(root, mostRelations); q.Lifecycle == index.AnyLifecycle {
			p.Relations = append(p.Relations, p.History...)
		}
		var picks []index.Pick
		picks, p.Rest, err = paging.Cut(v.LastSaid(mentions, v.matcher, q.Page), q.Page, true, func(p index.Pick) paging.Key { return paging.Key{Rank: int64(p.Version().Said), ID: p.Entry.ID} })
		p.Total = len(mentions)
		if err == nil {
			p.Memories, err = recall.DescribePicks(v.store, recall.JudgedAt(f, v.matcher.Filter), picks...)
		}
		return err
	})
	return p, err
}

// Timeline returns an entity's memories in order of the time that they speak
// of, with those that no longer hold.
func (x *Explorer) Timeline(ctx context.Context, f settings.Frame, ref string, p paging.Page) (page Memories, err error) {
	q := ProfileQuery{ID: ref, Lifecycle: index.AnyLifecycle}
	err = x.onEntity(ctx, f, q, func(v view, root *index.EntityEntry) (err error) {
		picks := v.PicksOf(v.MentionsOfAny(v.network.Members(root), v.matcher, math.MaxInt), v.matcher)
		picks = slices.DeleteFunc(picks, func(p index.Pick) bool { return p.Version().Lifecycle == graph.Archived })
		picks, page.Rest, err = paging.Cut(picks, p, false, func(p index.Pick) paging.Key { return paging.Key{Rank: int64(p.Version().When().From), ID: p.Entry.ID} })
		if err == nil {
			page.Memories, err = recall.DescribePicks(v.store, f, picks...)
		}
		return err
	})
	return page, err
}
