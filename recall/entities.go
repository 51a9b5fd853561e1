package recall

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Entity is someone or something that memories mention, as a caller sees it.
type Entity struct {
	EntityName
	Aliases  []string     `json:"aliases" jsonschema_description:"Its other names, with those of the entities merged into it."`
	Merged   []EntityName `json:"merged" jsonschema_description:"The entities merged into it. Each can be unmerged."`
	Mentions int          `json:"mentions" jsonschema_description:"How many of the memories in view mention it."`
}

func (c *catalog) describeEntity(root *entityEntry, s *sieve) Entity {
	return entityOf(root, len(c.mentions(root, s, math.MaxInt)))
}

func entityOf(root *entityEntry, mentions int) Entity {
	view := Entity{root.name(), slices.Concat([]string{}, root.Aliases), []EntityName{}, mentions}
	for _, member := range root.family()[1:] {
		view.Merged = append(view.Merged, member.name())
		view.Aliases = append(append(view.Aliases, member.Name), member.Aliases...)
	}
	slices.SortFunc(view.Merged, func(a, b EntityName) int { return strings.Compare(a.ID, b.ID) })
	slices.Sort(view.Aliases)
	view.Aliases = append([]string{}, slices.Compact(view.Aliases)...)
	return view
}

// An EntityListing asks for a page of entities.
type EntityListing struct {
	Q    string `json:"q,omitempty" jsonschema_description:"A part of a name, alias or handle."`
	Type string `json:"type,omitempty"`
	Page
}

// Entities is a page of entities.
type Entities struct {
	Entities []Entity `json:"entities"`
	Rest
}

// Entities lists the entities that the scope knows of, most mentioned first.
func (x *Index) Entities(ctx context.Context, f settings.Frame, l EntityListing) (page Entities, err error) {
	key := graph.NameKey(l.Q)
	fits := func(e *entityEntry) bool {
		return l.Q == "" || e.handle == l.Q ||
			key != "" && slices.ContainsFunc(nameKeys(e.Entity), func(name string) bool { return strings.Contains(name, key) })
	}
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, Filter{})
		if err != nil {
			return err
		}
		var views []Entity
		for _, e := range c.entities {
			if e.into == nil && allows(l.Type, e.Type) && slices.ContainsFunc(e.family(), fits) && c.visible(e, audience.Of(f)) {
				views = append(views, c.describeEntity(e, &s))
			}
		}
		page.Entities, page.Rest, err = Cut(views, l.Page, false, func(e Entity) Place { return Place{-int64(e.Mentions), e.ID} })
		return err
	})
	return page, err
}

// A ProfileQuery asks what is known about an entity.
type ProfileQuery struct {
	ID        string    `json:"id" jsonschema_description:"A handle or a name."`
	Depth     *int      `json:"depth,omitempty" jsonschema:"minimum=0,maximum=4" jsonschema_description:"How many steps to follow to related entities. The default is 1."`
	Lifecycle Lifecycle `json:"lifecycle,omitempty"`
	AsOf      time.Time `json:"as_of,omitzero"`
	KnownAt   time.Time `json:"known_at,omitzero"`
	Page
}

// A Profile is what is known about an entity.
type Profile struct {
	Entity    Entity     `json:"entity"`
	Memories  []Memory   `json:"memories" jsonschema_description:"A page of those that mention it, newest first."`
	Related   []Related  `json:"related" jsonschema_description:"Nearest and most connected first."`
	Relations []Relation `json:"relations" jsonschema_description:"Its own labelled relations, of which a hub gives the newest 200."`
	Rest
}

// onEntity runs fn on an entity that the scope knows of.
func (x *Index) onEntity(ctx context.Context, f settings.Frame, q ProfileQuery, fn func(*catalog, graph.Reader, *entityEntry, *sieve) error) error {
	return x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, Filter{Lifecycle: q.Lifecycle, AsOf: q.AsOf, KnownAt: q.KnownAt})
		if err != nil {
			return err
		}
		root, err := c.findVisible(r, audience.Of(f), q.ID)
		if err != nil {
			return err
		}
		return fn(c, r, root, &s)
	})
}

func (c *catalog) findVisible(r graph.Reader, reader audience.Reader, ref string) (*entityEntry, error) {
	root, err := c.findEntity(r, ref)
	if err == nil && !c.visible(root, reader) {
		return nil, errNoEntity()
	}
	return root, err
}

// Knows fails with [graph.ErrNotFound] unless the frame's agent may know of an
// entity, in some project.
func (x *Index) Knows(ctx context.Context, f settings.Frame, ref string) error {
	if f.Agent == "" {
		return nil
	}
	return x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		_, err := c.findVisible(r, audience.Of(f).Everywhere(), ref)
		return err
	})
}

// ShowEntity describes an entity that the caller has just changed.
func (x *Index) ShowEntity(ctx context.Context, f settings.Frame, e graph.Entity) (Entity, error) {
	view := Entity{nameOf(e), []string{}, []EntityName{}, 0}
	err := x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, Filter{})
		if entry := c.entities[e.ID]; entry != nil {
			view = c.describeEntity(entry.root(), &s)
		}
		return err
	})
	return view, err
}

// Profile returns an entity with its memories and its neighbourhood.
func (x *Index) Profile(ctx context.Context, f settings.Frame, q ProfileQuery) (p Profile, err error) {
	err = x.onEntity(ctx, f, q, func(c *catalog, r graph.Reader, root *entityEntry, s *sieve) (err error) {
		mentions := c.mentions(root, s, math.MaxInt)
		p.Entity, p.Relations = entityOf(root, len(mentions)), c.relationsOf(root, s, mostRelations)
		p.Related = c.related(root, s, *cmp.Or(q.Depth, new(1)))
		var picks []pick
		picks, p.Rest, err = Cut(c.lastSaid(mentions, s, q.Page), q.Page, true, func(p pick) Place { return Place{int64(p.state().said), p.entry.id} })
		p.Total = len(mentions)
		if err == nil {
			p.Memories, err = describePicks(r, judgedAt(f, s.Filter), picks...)
		}
		return err
	})
	return p, err
}

// Timeline returns an entity's memories in order of the time that they speak
// of, with those that no longer hold.
func (x *Index) Timeline(ctx context.Context, f settings.Frame, ref string, p Page) (page Memories, err error) {
	q := ProfileQuery{ID: ref, Lifecycle: AnyLifecycle}
	err = x.onEntity(ctx, f, q, func(c *catalog, r graph.Reader, root *entityEntry, s *sieve) (err error) {
		picks := slices.DeleteFunc(c.mentioning(root, s), func(p pick) bool { return p.state().lifecycle == graph.Archived })
		picks, page.Rest, err = Cut(picks, p, false, func(p pick) Place { return Place{int64(p.state().when().from), p.entry.id} })
		if err == nil {
			page.Memories, err = describePicks(r, f, picks...)
		}
		return err
	})
	return page, err
}
