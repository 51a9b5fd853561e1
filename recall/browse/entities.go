package browse

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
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
}

func describeEntity(c *index.Catalog, root *index.EntityEntry, s *index.Matcher) Entity {
	return entityOf(root, len(c.Mentions(root, s, math.MaxInt)))
}

func entityOf(root *index.EntityEntry, mentions int) Entity {
	view := Entity{recall.EntryName(root), slices.Concat([]string{}, root.Aliases), []recall.EntityName{}, mentions}
	for _, member := range root.Family()[1:] {
		view.Merged = append(view.Merged, recall.EntryName(member))
		view.Aliases = append(append(view.Aliases, member.Name), member.Aliases...)
	}
	slices.SortFunc(view.Merged, func(a, b recall.EntityName) int { return strings.Compare(a.ID, b.ID) })
	slices.Sort(view.Aliases)
	view.Aliases = append([]string{}, slices.Compact(view.Aliases)...)
	return view
}

// An EntityListing asks for a page of entities.
type EntityListing struct {
	Q    string `json:"q,omitempty" jsonschema_description:"A part of a name, alias or handle."`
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
			key != "" && slices.ContainsFunc(index.NameKeys(e.Entity), func(name string) bool { return strings.Contains(name, key) })
	}
	err = x.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, index.Filter{})
		if err != nil {
			return err
		}
		var views []Entity
		for _, e := range c.Entities {
			if e.Into == nil && index.Allows(l.Type, e.Type) && slices.ContainsFunc(e.Family(), fits) && c.Visible(e, audience.Of(f)) {
				views = append(views, describeEntity(c, e, &s))
			}
		}
		page.Entities, page.Rest, err = paging.Cut(views, l.Page, false, func(e Entity) paging.Key { return paging.Key{Rank: -int64(e.Mentions), ID: e.ID} })
		return err
	})
	return page, err
}

// A ProfileQuery asks what is known about an entity.
type ProfileQuery struct {
	ID        string          `json:"id" jsonschema_description:"A handle or a name."`
	Depth     *int            `json:"depth,omitempty" jsonschema:"minimum=0,maximum=4" jsonschema_description:"How many steps to follow to related entities. The default is 1."`
	Lifecycle index.Lifecycle `json:"lifecycle,omitempty"`
	AsOf      time.Time       `json:"as_of,omitzero"`
	KnownAt   time.Time       `json:"known_at,omitzero"`
	paging.Page
}

// A Profile is what is known about an entity.
type Profile struct {
	Entity    Entity          `json:"entity"`
	Memories  []recall.Memory `json:"memories" jsonschema_description:"A page of those that mention it, newest first."`
	Related   []Related       `json:"related" jsonschema_description:"Nearest and most connected first."`
	Relations []Relation      `json:"relations" jsonschema_description:"Its own labelled relations, of which a hub gives the newest 200."`
	paging.Rest
}

// onEntity runs fn on an entity that the scope knows of.
func (x *Explorer) onEntity(ctx context.Context, f settings.Frame, q ProfileQuery, fn func(*index.Catalog, graph.Reader, *index.EntityEntry, *index.Matcher) error) error {
	return x.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, index.Filter{Lifecycle: q.Lifecycle, AsOf: q.AsOf, KnownAt: q.KnownAt})
		if err != nil {
			return err
		}
		root, err := c.FindVisible(r, audience.Of(f), q.ID)
		if err != nil {
			return err
		}
		return fn(c, r, root, &s)
	})
}

// Describe describes an entity that the caller has just changed.
func (x *Explorer) Describe(ctx context.Context, f settings.Frame, e graph.Entity) (Entity, error) {
	view := Entity{recall.NameOf(e), []string{}, []recall.EntityName{}, 0}
	err := x.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, index.Filter{})
		if entry := c.Entities[e.ID]; entry != nil {
			view = describeEntity(c, entry.Root(), &s)
		}
		return err
	})
	return view, err
}

// Profile returns an entity with its memories and its neighbourhood.
func (x *Explorer) Profile(ctx context.Context, f settings.Frame, q ProfileQuery) (p Profile, err error) {
	err = x.onEntity(ctx, f, q, func(c *index.Catalog, r graph.Reader, root *index.EntityEntry, s *index.Matcher) (err error) {
		mentions := c.Mentions(root, s, math.MaxInt)
		p.Entity, p.Relations = entityOf(root, len(mentions)), relationsOf(c, root, s, mostRelations)
		p.Related = relatedTo(c, root, s, *cmp.Or(q.Depth, new(1)))
		var picks []index.Pick
		picks, p.Rest, err = paging.Cut(c.LastSaid(mentions, s, q.Page), q.Page, true, func(p index.Pick) paging.Key { return paging.Key{Rank: int64(p.Version().Said), ID: p.Entry.ID} })
		p.Total = len(mentions)
		if err == nil {
			p.Memories, err = recall.DescribePicks(r, recall.JudgedAt(f, s.Filter), picks...)
		}
		return err
	})
	return p, err
}

// Timeline returns an entity's memories in order of the time that they speak
// of, with those that no longer hold.
func (x *Explorer) Timeline(ctx context.Context, f settings.Frame, ref string, p paging.Page) (page Memories, err error) {
	q := ProfileQuery{ID: ref, Lifecycle: index.AnyLifecycle}
	err = x.onEntity(ctx, f, q, func(c *index.Catalog, r graph.Reader, root *index.EntityEntry, s *index.Matcher) (err error) {
		picks := slices.DeleteFunc(c.Mentioning(root, s), func(p index.Pick) bool { return p.Version().Lifecycle == graph.Archived })
		picks, page.Rest, err = paging.Cut(picks, p, false, func(p index.Pick) paging.Key { return paging.Key{Rank: int64(p.Version().When().From), ID: p.Entry.ID} })
		if err == nil {
			page.Memories, err = recall.DescribePicks(r, f, picks...)
		}
		return err
	})
	return page, err
}
