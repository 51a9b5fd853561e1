package mcptools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/reference"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
)

// An edit is one call of a reference tool, on the graph as it then was. Each
// memory is its own write, so after an error the earlier ones stay.
type edit struct {
	visit
	*picture
	waiting int // the writes that went to the inbox
}

func (x *edit) notice() string {
	if x.waiting == 0 {
		return ""
	}
	return fmt.Sprintf("\n\nBut %d of these changes wait in Hyphel's inbox for the user's approval, and are not made yet.", x.waiting)
}

// count notes a write that waits.
func (x *edit) count(w written, err error) (written, error) {
	if w.Proposal.ID != "" {
		x.waiting++
	}
	return w, err
}

// store writes a memory about some entities. Its layer is given, since an
// observation of anyone can read like the user's identity.
func (x *edit) store(ctx context.Context, kind, relation, content string, names ...string) (recall.Memory, error) {
	var entities []learn.Name
	layer := graph.LayerFacts
	for _, name := range names {
		if name != strings.TrimSpace(name) {
			return recall.Memory{}, errors.New("entity name: must not start or end with a space")
		}
		n := learn.Name{Name: name}
		if x.has(name) {
			n.Type = graph.TypeWord(x.Entities[x.place[name]].Type)
		}
		if entities = append(entities, n); n.Type == "person" {
			layer = graph.LayerPeople
		}
	}
	w, err := x.count(call[written](ctx, x.visit, "POST /v1/memories", fields{
		"content": content, "tags": names, "entities": entities, "relation": relation, "layer": layer, "source": graph.Source{Question: kind},
	}))
	return w.Memory, err
}

// observe returns those of some observations that are new.
func (x *edit) observe(ctx context.Context, name string, texts []string) ([]string, error) {
	added := []string{}
	for _, text := range texts {
		if o := (observation{name, text}); x.from[o] == nil {
			m, err := x.store(ctx, reference.Observation, "", name+observationMark+text, name)
			if err != nil {
				return nil, err
			}
			x.addObservation(o, m)
			added = append(added, text)
		}
	}
	return added, nil
}

type entityList struct {
	Entities []entity `json:"entities"`
}

func (l entityList) words() string { return indented(l.Entities) }

func (x *edit) createEntities(ctx context.Context, in entityList) (out entityList, err error) {
	out.Entities = []entity{}
	for _, e := range in.Entities {
		if x.from[e.Name] != nil {
			continue
		}
		// One that only other doors' memories mention is created all the same, or its observations would be lost.
		x.addEntity(e.Name, e.Type)
		m, err := x.store(ctx, reference.Entity, "", e.Name+typeMark+e.Type, e.Name)
		if err == nil {
			e.Observations, err = x.observe(ctx, e.Name, e.Observations)
		}
		if err != nil {
			return out, err
		}
		x.from[e.Name], out.Entities = []recall.Memory{m}, append(out.Entities, e)
	}
	return out, nil
}

type relationList struct {
	Relations []relation `json:"relations"`
}

func (l relationList) words() string { return indented(l.Relations) }

func (x *edit) createRelations(ctx context.Context, in relationList) (relationList, error) {
	out := relationList{[]relation{}}
	for _, r := range in.Relations {
		if x.from[r] == nil {
			m, err := x.store(ctx, reference.Relation, r.Type, r.From+" "+r.Type+" "+r.To, r.From, r.To)
			if err != nil {
				return out, err
			}
			x.addRelation(r, m)
			out.Relations = append(out.Relations, r)
		}
	}
	return out, nil
}

type additions struct {
	Observations []struct {
		Name     string   `json:"entityName"`
		Contents []string `json:"contents"`
	} `json:"observations"`
}

type addition struct {
	Name  string   `json:"entityName"`
	Added []string `json:"addedObservations"`
}

type additionList struct {
	Results []addition `json:"results"`
}

func (l additionList) words() string { return indented(l.Results) }

func (x *edit) addObservations(ctx context.Context, in additions) (additionList, error) {
	out := additionList{[]addition{}}
	for _, o := range in.Observations {
		if !x.has(o.Name) {
			return out, fmt.Errorf("Entity with name %s not found", o.Name) //nolint:revive,staticcheck // in that server's words
		}
	}
	for _, o := range in.Observations {
		added, err := x.observe(ctx, o.Name, o.Contents)
		if err != nil {
			return out, err
		}
		out.Results = append(out.Results, addition{o.Name, added})
	}
	return out, nil
}

type removal struct {
	Success bool   `json:"success"`
	Message string `json:"message"`
}

func (r removal) words() string { return r.Message }

// remove archives the memories behind some names, observations or relations.
func (x *edit) remove(ctx context.Context, what string, keys []any) (removal, error) {
	for _, key := range keys {
		for _, m := range x.from[key] {
			if _, err := x.count(x.archive(ctx, m.ID)); err != nil {
				return removal{}, err
			}
		}
	}
	if x.waiting > 0 {
		return removal{false, what + " archived where no approval is needed"}, nil
	}
	return removal{true, what + " deleted successfully"}, nil
}

type entityNames struct {
	Names []string `json:"entityNames"`
}

func (x *edit) deleteEntities(ctx context.Context, in entityNames) (removal, error) {
	var keys []any
	for _, r := range x.Relations {
		if slices.Contains(in.Names, r.From) || slices.Contains(in.Names, r.To) {
			keys = append(keys, r)
		}
	}
	for _, e := range x.Entities {
		if slices.Contains(in.Names, e.Name) {
			for _, text := range e.Observations {
				keys = append(keys, observation{e.Name, text})
			}
			keys = append(keys, e.Name)
		}
	}
	return x.remove(ctx, "Entities", keys)
}

type deletions struct {
	Deletions []struct {
		Name         string   `json:"entityName"`
		Observations []string `json:"observations"`
	} `json:"deletions"`
}

func (x *edit) deleteObservations(ctx context.Context, in deletions) (removal, error) {
	var keys []any
	for _, d := range in.Deletions {
		for _, text := range d.Observations {
			keys = append(keys, observation{d.Name, text})
		}
	}
	return x.remove(ctx, "Observations", keys)
}

func (x *edit) deleteRelations(ctx context.Context, in relationList) (removal, error) {
	var keys []any
	for _, r := range in.Relations {
		keys = append(keys, r)
	}
	return x.remove(ctx, "Relations", keys)
}
