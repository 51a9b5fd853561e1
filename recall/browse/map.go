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
	"github.com/hyphel-memory/hyphel/internal/topk"
	"github.com/hyphel-memory/hyphel/settings"
)

// These keep a map readable, however large the graph is.
const (
	mapHubs          = 14 // entities, when no centre is given
	mapHubMemories   = 3
	mapMemories      = 12 // around a centre
	mapMentions      = 4  // entities of one memory
	mapLinks         = 3  // memories linked to one that is not a centre
	mapMostMemories  = 250
	mapLonelyAtFirst = 8 // the newest memories, when no centre is given
)

// A MapQuery asks for a part of the graph.
type MapQuery struct {
	Around []string  `json:"around,omitempty" jsonschema:"maxItems=50" jsonschema_description:"Entities' handles and memories' ids. With none, the most mentioned entities and the newest memories."`
	Hubs   bool      `json:"hubs,omitempty" jsonschema_description:"Add what is shown when around is empty."`
	AsOf   time.Time `json:"as_of,omitzero" jsonschema_description:"What was true at this time. The default is what is active."`
}

// A Map is a part of the graph, to be drawn.
type Map struct {
	Nodes []Node    `json:"nodes"`
	Edges []Edge    `json:"edges"`
	Since time.Time `json:"since,omitzero" jsonschema_description:"When the earliest memory became true."`
}

// A Node is an entity or a memory.
type Node struct {
	ID        string `json:"id"`
	Kind      string `json:"kind" jsonschema:"enum=entity,enum=memory"`
	Label     string `json:"label"`
	Type      string `json:"type" jsonschema_description:"An entity's type, or a memory's layer."`
	Sensitive bool   `json:"sensitive,omitempty" jsonschema_description:"For an entity: only sensitive memories mention it."`
	Retired   bool   `json:"retired,omitempty" jsonschema_description:"It did not hold at that time, and is here for its links."`
	Mentions  int    `json:"mentions,omitempty" jsonschema_description:"How many memories that held mention it, on this map or not."`
}

// An Edge joins two nodes.
type Edge struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Type  string `json:"type" jsonschema_description:"A type of link, or mentions, or relation."`
	Label string `json:"label,omitempty" jsonschema_description:"Of a relation."`
}

// A mapper gathers a map from a catalog.
type mapper struct {
	view
	atTime, anyTime index.Matcher // what held at the time, and what may be shown beside that
	memoriesIn      []index.Pick
	entitiesIn      []*index.EntityEntry
}

// Map returns the neighbourhood of some entities and memories. One that does not
// exist, or no longer does, is passed over.
func (x *Explorer) Map(ctx context.Context, f settings.Frame, q MapQuery) (out Map, err error) {
	err = x.read(ctx, f, index.Filter{AsOf: q.AsOf}, false, func(v view) (err error) {
		m := &mapper{view: v, atTime: *v.matcher}
		m.anyTime = m.atTime
		m.anyTime.Filter = index.Filter{Lifecycle: index.AnyLifecycle}
		for _, ref := range q.Around {
			if e := v.Memories[ref]; e != nil {
				m.addMemory(e, mapMemories)
			} else if root, found, err := graph.Lookup(v.network.Find(ref)); err != nil {
				return err
			} else if found {
				m.addEntity(root, mapMemories)
			}
		}
		if q.Hubs || len(q.Around) == 0 {
			m.addHubs()
		}
		out, err = m.draw(v.store, f)
		return err
	})
	return out, err
}

func (m *mapper) newest(picks []index.Pick, most int) []index.Pick {
	newest, _, _ := paging.Cut(picks, paging.Page{Limit: most}, true, func(p index.Pick) paging.Key { return paging.Key{Rank: int64(p.Version().Said), ID: p.Entry.ID} }) // it has no cursor to be wrong
	return newest
}

func (m *mapper) addHubs() {
	best := topk.Top[*index.EntityEntry]{Limit: 4 * mapHubs, Order: func(a, b *index.EntityEntry) int {
		return cmp.Or(b.Memories-a.Memories, strings.Compare(a.ID, b.ID))
	}}
	for _, e := range m.Entities {
		if e.Into == nil && !e.Unnamed && !e.IsOwner() {
			best.Add(e)
		}
	}
	hubs := 0
	for _, e := range best.Sorted() {
		if hubs < mapHubs && len(m.Mentions(e, &m.atTime, 1)) > 0 {
			m.addEntity(e, mapHubMemories)
			hubs++
		}
	}
	if hubs < mapHubs/2 {
		for _, p := range m.newest(m.Picks(&m.atTime), mapLonelyAtFirst) {
			m.addMemory(p.Entry, mapLinks)
		}
	}
}

func (m *mapper) addEntity(root *index.EntityEntry, memories int) {
	if !slices.Contains(m.entitiesIn, root) {
		m.entitiesIn = append(m.entitiesIn, root)
	}
	if memories > 0 {
		for _, p := range m.newest(m.LastSaid(m.MentionsOfAny(m.network.Members(root), &m.atTime, math.MaxInt), &m.atTime, paging.Page{Limit: memories}), memories) {
			m.addMemory(p.Entry, mapLinks)
		}
	}
}

// addMemory adds a memory with its entities, and some of those linked to it.
func (m *mapper) addMemory(e *index.MemoryEntry, links int) {
	p, ok := m.anyTime.Match(e)
	if !ok || p.Version().Valid.From > graph.Until(m.atTime.AsOf) || len(m.memoriesIn) >= mapMostMemories {
		return
	}
	if !slices.Contains(m.memoriesIn, p) {
		m.memoriesIn = append(m.memoriesIn, p)
	}
	for _, mentioned := range p.Version().Entities[:min(len(p.Version().Entities), mapMentions)] {
		m.addEntity(m.network.StandsFor(mentioned, p.Version().Said), 0)
	}
	for _, l := range m.LinksOf[e.ID][max(0, len(m.LinksOf[e.ID])-links):] {
		m.addMemory(m.Memories[l.Other(e.ID)], 0)
	}
}

func (m *mapper) draw(r graph.Reader, f settings.Frame) (Map, error) {
	out := Map{Nodes: []Node{}, Edges: []Edge{}}
	edge := func(e Edge) {
		if !slices.Contains(out.Edges, e) {
			out.Edges = append(out.Edges, e)
		}
	}
	drawn := map[string]bool{}
	for _, root := range m.entitiesIn {
		all := m.Mentioning(root, &m.anyTime)
		node := Node{ID: root.Handle, Kind: "entity", Label: root.Name, Type: root.Type, Sensitive: len(all) > 0}
		for _, p := range all {
			if node.Sensitive = node.Sensitive && p.Version().Sensitive; m.atTime.Holds(p.Version()) {
				node.Mentions++
			}
		}
		out.Nodes, drawn[node.ID] = append(out.Nodes, node), true
	}
	for _, p := range m.memoriesIn {
		memory, found, err := index.LoadVersion(r, p.Entry.ID, p.Number)
		if err != nil {
			return out, err
		}
		if v := p.Version(); found {
			out.Nodes = append(out.Nodes, Node{memory.ID, "memory", memory.Title, string(v.Layer), v.Sensitive, !m.atTime.Holds(v), 0})
			drawn[memory.ID] = true
			for _, e := range v.Entities {
				edge(Edge{From: memory.ID, To: m.network.StandsFor(e, v.Said).Handle, Type: "mentions"})
			}
			for _, l := range m.LinksOf[memory.ID] {
				if l.From == memory.ID {
					edge(Edge{From: l.From, To: l.To, Type: string(l.Type)})
				}
			}
		}
	}
	for _, root := range m.entitiesIn {
		for _, rel := range m.relationsInView(root, mostRelations) {
			if drawn[rel.From] && drawn[rel.To] {
				edge(Edge{rel.From, rel.To, "relation", rel.Label})
			}
		}
	}
	out.Edges = slices.DeleteFunc(out.Edges, func(e Edge) bool { return !drawn[e.From] || !drawn[e.To] })
	since, reader := graph.Forever, audience.Of(f)
	for _, e := range m.Memories {
		if v := e.Current(); m.Shown(reader, e) {
			since = min(since, v.Valid.From)
		}
	}
	if since != graph.Forever {
		out.Since = time.UnixMicro(int64(since)).UTC()
	}
	return out, nil
}
