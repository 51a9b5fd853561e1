package browse

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/pattern"
	"github.com/hyphel-memory/hyphel/settings"
)

// A GraphQuery asks for every way to match a pattern of relations.
type GraphQuery struct {
	Match    []QueryStep       `json:"match" jsonschema_description:"From 1 to 8 relations, which must all hold."`
	Types    map[string]string `json:"types,omitempty" jsonschema_description:"The type that a variable must have, by its name."`
	Proposed bool              `json:"proposed,omitempty" jsonschema_description:"Also use the relations of waiting proposals."`
	AsOf     time.Time         `json:"as_of,omitzero" jsonschema_description:"What was true at this time, as far as is known."`
	KnownAt  time.Time         `json:"known_at,omitzero" jsonschema_description:"What was on record at this time."`
	paging.Page
}

// A QueryStep is one relation of a pattern.
type QueryStep struct {
	From  string `json:"from" jsonschema_description:"A variable such as ?who, a name, a handle, a role such as my sister, or me."`
	Label string `json:"label" jsonschema_description:"Such as works_at. It also matches narrower labels and inverses."`
	To    string `json:"to" jsonschema_description:"As from."`
	Past  bool   `json:"past,omitempty" jsonschema_description:"It must have ended."`
}

// A Row is one way to match a pattern.
type Row struct {
	Bindings  map[string]recall.EntityName `json:"bindings" jsonschema_description:"By variable, without its question mark."`
	Memories  []string                     `json:"memories" jsonschema_description:"The ids of those that state its relations, step by step."`
	Proposals []string                     `json:"proposals,omitempty" jsonschema_description:"Those that it also rests on. Nobody has confirmed them."`
	Relations []Relation                   `json:"relations" jsonschema_description:"One for each step, as it is stated."`
}

// Rows is a page of rows.
type Rows struct {
	Rows []Row `json:"rows"`
	paging.Rest
}

// Query matches a pattern of relations. The rows are in order of their handles.
func (x *Explorer) Query(ctx context.Context, f settings.Frame, q GraphQuery) (page Rows, err error) {
	if len(q.Match) == 0 || len(q.Match) > pattern.MaxSteps {
		return page, graph.Invalid("match: must have from 1 to %d relations", pattern.MaxSteps)
	}
	page.Rows = []Row{}
	err = x.read(ctx, f, index.Filter{AsOf: q.AsOf, KnownAt: q.KnownAt}, q.Proposed, func(v view) error {
		steps, given, variables, err := v.stepsOf(q.Match)
		if err != nil {
			return err
		}
		types, err := typesOf(q.Types, variables)
		if err != nil {
			return err
		}
		rows, err := pattern.Solve(v.network, steps, given, types)
		if err != nil {
			return err
		}
		rows, page.Rest, err = paging.Cut(rows, q.Page, false, func(row pattern.Row) (key paging.Key) {
			for _, name := range variables {
				key.ID += row.Bindings[name].Handle + " "
			}
			key.ID += row.Relations[0].Source().Proposal // since proposed namesakes share a handle
			return key
		})
		for _, row := range rows {
			page.Rows = append(page.Rows, v.describeRow(row, variables))
		}
		return err
	})
	return page, err
}

// stepsOf returns a pattern's steps, the entities that it names, and its variables in order.
func (v view) stepsOf(match []QueryStep) (steps []pattern.Step, given map[string]*index.EntityEntry, variables []string, err error) {
	given = map[string]*index.EntityEntry{}
	for i, m := range match {
		step := pattern.Step{From: strings.TrimSpace(m.From), To: strings.TrimSpace(m.To), Past: m.Past}
		if step.Label, err = v.labelOf(m.Label); err != nil {
			return nil, nil, nil, fmt.Errorf("match[%d].label: %w", i, err)
		}
		if step.From == step.To {
			return nil, nil, nil, graph.Invalid("match[%d]: from and to must differ", i)
		}
		for _, end := range [][2]string{{"from", step.From}, {"to", step.To}} {
			switch field, name := end[0], end[1]; {
			case name == "" || name == "?":
				return nil, nil, nil, graph.Invalid("match[%d].%s: must be a variable such as ?who, a name, a handle or me", i, field)
			case name[0] != '?':
				if given[name], err = v.network.Find(name); err != nil {
					return nil, nil, nil, fmt.Errorf("match[%d].%s: %w", i, field, err)
				}
			case !slices.Contains(variables, name):
				variables = append(variables, name)
			}
		}
		steps = append(steps, step)
	}
	return steps, given, variables, nil
}

// labelOf returns a label that is known or in use, which may be typed as "Works at".
func (v view) labelOf(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if plain := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(typed)); labels.Of(plain).Name != "" {
		return plain, nil
	}
	known := v.labels()
	if !slices.Contains(known, typed) {
		return "", graph.Invalid("must be one of %s", strings.Join(known, ", "))
	}
	return typed, nil
}

// labels lists those that Hyphel knows, and the others that the reader's relations have.
func (v view) labels() []string {
	all := map[string]bool{}
	for _, l := range labels.All() {
		all[l.Name] = true
	}
	for rel := range v.network.All(func(label string) bool { return labels.Of(label).Name == "" }) {
		all[rel.Label()] = true
	}
	return slices.Sorted(maps.Keys(all))
}

// Labels is a list of labels.
type Labels struct {
	Labels []labels.Label `json:"labels"`
}

// Labels lists the labels that a query takes.
func (x *Explorer) Labels(ctx context.Context, f settings.Frame, _ struct{}) (out Labels, err error) {
	err = x.read(ctx, f, index.Filter{}, false, func(v view) error {
		for _, name := range v.labels() {
			l := labels.Of(name)
			l.Name = cmp.Or(l.Name, name)
			out.Labels = append(out.Labels, l)
		}
		return nil
	})
	return out, err
}

func typesOf(given map[string]string, variables []string) (map[string]string, error) {
	types := map[string]string{}
	for name, typ := range given {
		if name = "?" + strings.TrimPrefix(name, "?"); !slices.Contains(variables, name) {
			return nil, graph.Invalid("types: the pattern has no variable %s", name)
		}
		types[name] = strings.ToLower(strings.TrimSpace(typ))
	}
	return types, nil
}

func (v view) describeRow(row pattern.Row, variables []string) Row {
	out := Row{Bindings: map[string]recall.EntityName{}, Memories: []string{}}
	for _, name := range variables {
		out.Bindings[name[1:]] = recall.EntryName(row.Bindings[name])
	}
	for _, rel := range row.Relations {
		out.Relations = append(out.Relations, describeRelation(v.network, rel))
		for _, s := range rel.Sources() {
			if s.Memory != "" && !slices.Contains(out.Memories, s.Memory) {
				out.Memories = append(out.Memories, s.Memory)
			} else if s.Proposal != "" && !slices.Contains(out.Proposals, s.Proposal) {
				out.Proposals = append(out.Proposals, s.Proposal)
			}
		}
	}
	return out
}
