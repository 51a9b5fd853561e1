package browse

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/topk"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// These keep a picture of relations readable, however large the graph is.
const (
	mostAround   = 48 // entities
	mostAtCentre = 20
	mostBeyond   = 4 // from one entity that is not the centre
	aroundDepth  = 3
	// scanned is how many of an entity's newest relations of one label are chosen from.
	scanned = 2000
)

// An AroundQuery asks for the relations around an entity.
type AroundQuery struct {
	Around   string    `json:"around,omitempty" jsonschema_description:"A handle, a name or a role. The default is the owner, and then what is not related to the owner."`
	Label    string    `json:"label,omitempty" jsonschema_description:"Only the centre's relations with this label."`
	Skip     int       `json:"skip,omitempty" jsonschema:"minimum=0" jsonschema_description:"How many of the centre's neighbours to pass over. It shows 20 at a time."`
	Past     bool      `json:"past,omitempty" jsonschema_description:"Also those that no longer hold."`
	Proposed bool      `json:"proposed,omitempty" jsonschema_description:"Also those of waiting proposals."`
	AsOf     time.Time `json:"as_of,omitzero"`
}

// A Surrounding is some entities, and the relations among them.
type Surrounding struct {
	Entities  []Placed   `json:"entities" jsonschema_description:"The centre first, and each after the one that it was reached from."`
	Relations []Relation `json:"relations" jsonschema_description:"One for each pair and label."`
}

// Placed is an entity in a [Surrounding].
type Placed struct {
	recall.EntityName
	Via       string         `json:"via,omitempty" jsonschema_description:"The entity that it was reached from."`
	More      map[string]int `json:"more,omitempty" jsonschema_description:"How many of its neighbours are left out, by label."`
	Unnamed   bool           `json:"unnamed,omitempty"`
	Proposed  bool           `json:"proposed,omitempty"`
	Sensitive bool           `json:"sensitive,omitempty" jsonschema_description:"All of its relations are."`

	entry *index.EntityEntry
	depth int
	ties  []index.Relation
}

// Around returns as many of the relations around an entity as one picture can show: people first, and
// something of each label.
func (x *Explorer) Around(ctx context.Context, f settings.Frame, q AroundQuery) (out Surrounding, err error) {
	err = x.read(ctx, f, index.Filter{AsOf: q.AsOf}, q.Proposed, func(v view) error {
		centre, err := v.network.Find(cmp.Or(q.Around, labels.Owner))
		if err != nil {
			return err
		}
		s := surrounder{view: v, query: q, placed: map[*index.EntityEntry]bool{}}
		if s.spreadFrom(centre); q.Around == "" && q.Label == "" && q.Skip == 0 {
			s.addIslands()
		}
		out = s.result()
		return nil
	})
	return out, err
}

type surrounder struct {
	view
	query  AroundQuery
	list   []Placed
	placed map[*index.EntityEntry]bool
}

func (s *surrounder) place(e *index.EntityEntry, via string, depth int) {
	p := Placed{EntityName: recall.EntryName(e), Via: via, Unnamed: e.Unnamed, Proposed: e.Proposed && !e.IsOwner(), entry: e, depth: depth}
	p.ties = s.tiesOf(e, len(s.list) == 0)
	s.list, s.placed[e] = append(s.list, p), true
}

func (s *surrounder) spreadFrom(centre *index.EntityEntry) {
	next := len(s.list)
	for s.place(centre, "", 0); next < len(s.list); next++ {
		from, room, skip := s.list[next], mostBeyond, 0
		if next == 0 {
			room, skip = mostAtCentre, s.query.Skip
		}
		passed := map[*index.EntityEntry]bool{}
		for _, rel := range from.ties {
			other := rel.Other(from.entry)
			switch {
			case room == 0 || from.depth == aroundDepth || len(s.list) >= mostAround || s.placed[other] || passed[other]:
			case len(passed) < skip:
				passed[other] = true
			case next > 0 && from.entry == s.network.Owner(): // whose whole life would follow
			default:
				s.place(other, from.ID, from.depth+1)
				room--
			}
		}
	}
}

// addIslands fills the room that is left with the best connected entities that were not reached.
func (s *surrounder) addIslands() {
	if len(s.list) >= mostAround/2 {
		return
	}
	degrees := map[*index.EntityEntry]int{}
	for rel := range s.network.All(func(label string) bool { return label != labels.Named }) {
		degrees[rel.From]++
		degrees[rel.To]++
	}
	best := topk.Top[*index.EntityEntry]{Limit: mostAround, Order: func(a, b *index.EntityEntry) int {
		return cmp.Or(degrees[b]-degrees[a], cmp.Compare(a.Handle, b.Handle))
	}}
	for e := range degrees {
		best.Add(e)
	}
	for _, e := range best.Sorted() {
		isJoined := func(rel index.Relation) bool { return s.placed[rel.Other(e)] }
		if ties := s.tiesOf(e, false); !s.placed[e] && len(s.list) < mostAround-mostBeyond && len(ties) > 0 && !slices.ContainsFunc(ties, isJoined) {
			s.spreadFrom(e)
		}
	}
}

// tiesOf returns an entity's relations, one for each pair and label, in the order that they claim room.
func (s *surrounder) tiesOf(e *index.EntityEntry, isCentre bool) (ties []index.Relation) {
	type key struct {
		other *index.EntityEntry
		label string
	}
	places, turns, counts := map[key]int{}, map[key]int{}, map[string]int{}
	wanted := func(label string) bool {
		return label != labels.Named && (!isCentre || index.Allows(s.query.Label, label))
	}
	for rel := range s.network.RelationsUpTo(e, wanted, scanned) {
		if rel.State == index.Future && !s.query.AsOf.IsZero() || rel.State == index.Past && !s.query.Past {
			continue
		}
		k := key{rel.Other(e), rel.Label()}
		if at, known := places[k]; !known {
			places[k], turns[k], ties = len(ties), counts[k.label], append(ties, rel)
			counts[k.label]++
		} else if old := ties[at]; rel.State < old.State || rel.State == old.State && rel.IsBetterEvidence(old) {
			ties[at] = rel
		}
	}
	turnOf := func(rel index.Relation) int { return turns[key{rel.Other(e), rel.Label()}] + lateness(rel) }
	slices.SortStableFunc(ties, func(a, b index.Relation) int { return cmp.Or(turnOf(a)-turnOf(b), cmp.Compare(a.Label(), b.Label())) })
	return ties
}

// lateness is how many of another label go before a relation, if those are closer to a person's life.
func lateness(rel index.Relation) (turns int) {
	switch l := labels.Of(rel.Label()); {
	case l.Circle == labels.Kin && l.Broader != "" && l.Inverse != "relative_of" && l.Name != "cousin_of", l.Circle == labels.Couple, l.Circle == labels.Pets:
	case l.Circle != "" || l.Holder != "":
		turns = 1
	default:
		turns = 2
	}
	if rel.State == index.Past {
		turns += 2
	}
	return turns
}

func (s *surrounder) result() Surrounding {
	out, drawn := Surrounding{Relations: []Relation{}}, map[[3]string]bool{}
	for _, p := range s.list {
		p.Sensitive = len(p.ties) > 0 && p.entry != s.network.Owner()
		for _, rel := range p.ties {
			p.Sensitive = p.Sensitive && s.network.IsSensitive(rel)
			ends := []string{rel.From.Handle, rel.To.Handle}
			slices.Sort(ends)
			if !s.placed[rel.Other(p.entry)] {
				if p.More == nil {
					p.More = map[string]int{}
				}
				p.More[rel.Label()]++
			} else if key := [3]string{ends[0], ends[1], rel.Label()}; !drawn[key] {
				drawn[key], out.Relations = true, append(out.Relations, describeRelation(s.network, rel))
			}
		}
		out.Entities = append(out.Entities, p)
	}
	return out
}
