package mcptools

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/reference"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

const (
	typeMark        = " is of type "
	observationMark = ": "
)

type entity struct {
	Name         string   `json:"name" jsonschema_description:"Its exact name."`
	Type         string   `json:"entityType" jsonschema_description:"Such as person or project."`
	Observations []string `json:"observations" jsonschema_description:"Facts about it, one in each."`
}

type relation struct {
	From string `json:"from" jsonschema_description:"An entity's name."`
	To   string `json:"to" jsonschema_description:"An entity's name."`
	Type string `json:"relationType" jsonschema_description:"In the active voice, such as works_at."`
}

type knowledge struct {
	Entities  []entity   `json:"entities"`
	Relations []relation `json:"relations"`
}

type observation struct{ entity, text string }

// A picture is the active memories that a workspace sees, in the reference
// server's terms.
type picture struct {
	knowledge
	place map[string]int // of each name in Entities
	// from holds the memories behind a name, an observation or a relation.
	from map[any][]recall.Memory
}

func (v visit) picture(ctx context.Context) (*picture, error) {
	p := &picture{knowledge{[]entity{}, []relation{}}, map[string]int{}, map[any][]recall.Memory{}}
	var memories []recall.Memory
	on, err := call[struct {
		Enabled bool `json:"memory_enabled"`
	}](ctx, v, "GET /v1/settings", nil)
	for cursor, more := "", on.Enabled; more; more = cursor != "" {
		var page browse.Memories
		page, err = call[browse.Memories](ctx, v, "GET /v1/memories", fields{"sort": "oldest", "sensitive": false, "limit": graph.MaxPage, "cursor": cursor})
		memories, cursor = append(memories, page.Memories...), page.Next
	}
	// Entities first, so that they have the types that they were given.
	for _, m := range memories {
		if m.Source.Question == reference.Entity && len(m.Tags) > 0 {
			p.addEntity(m.Tags[0], strings.TrimPrefix(m.Content, m.Tags[0]+typeMark))
			p.from[m.Tags[0]] = append(p.from[m.Tags[0]], m)
		}
	}
	for _, m := range memories {
		p.draw(m)
	}
	return p, err
}

func (p *picture) draw(m recall.Memory) {
	from, label, to, isRelation := reference.Ends(m.Memory)
	switch {
	case isRelation:
		p.addRelation(relation{from, to, label}, m)
	case m.Source.Question == reference.Entity:
	case m.Source.Question == reference.Observation && len(m.Tags) > 0 && len(m.Entities) > 0:
		p.addEntity(m.Tags[0], m.Entities[0].Type)
		p.addObservation(observation{m.Tags[0], strings.TrimPrefix(m.Content, m.Tags[0]+observationMark)}, m)
	default: // one that came by another door is an observation of each entity in it
		for _, e := range m.Entities {
			p.addEntity(e.Name, e.Type)
			p.addObservation(observation{e.Name, m.Content}, m)
		}
	}
}

func (p *picture) has(name string) bool {
	_, known := p.place[name]
	return known
}

func (p *picture) addEntity(name, typ string) {
	if !p.has(name) {
		p.place[name], p.Entities = len(p.Entities), append(p.Entities, entity{name, typ, []string{}})
	}
}

func (p *picture) addObservation(o observation, m recall.Memory) {
	if e := &p.Entities[p.place[o.entity]]; p.from[o] == nil {
		e.Observations = append(e.Observations, o.text)
	}
	p.from[o] = append(p.from[o], m)
}

func (p *picture) addRelation(r relation, m recall.Memory) {
	if p.from[r] == nil {
		p.Relations = append(p.Relations, r)
	}
	p.from[r] = append(p.from[r], m)
}

// around returns some entities, and the relations with either end among them.
func (p *picture) around(wanted func(entity) bool) knowledge {
	k, chosen := knowledge{Entities: []entity{}}, map[string]bool{}
	for _, e := range p.Entities {
		if wanted(e) {
			k.Entities, chosen[e.Name] = append(k.Entities, e), true
		}
	}
	k.Relations = slices.DeleteFunc(p.Relations, func(r relation) bool { return !chosen[r.From] && !chosen[r.To] })
	return k
}
