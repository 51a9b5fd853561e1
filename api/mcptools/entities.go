package mcptools

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

type profile struct {
	Entity    recall.EntityName `json:"entity"`
	Aliases   []string          `json:"aliases,omitempty"`
	Memories  []brief           `json:"memories"`
	Total     int               `json:"total" jsonschema_description:"The memories on all pages."`
	Relations []string          `json:"relations"`
	Related   []string          `json:"related" jsonschema_description:"Handles, nearest and most connected first."`
	Next      string            `json:"next_cursor,omitempty"`
}

func exploreEntity(ctx context.Context, v visit, args fields) (profile, error) {
	name := args.take("name")
	if name == "" {
		return profile{}, errors.New("name: must not be empty")
	}
	args["id"] = name
	// The cursor is the API's, so a page that does not fit is asked for again, shorter.
	for limit := 20; ; {
		args["limit"] = limit
		p, err := call[browse.Profile](ctx, v, "GET /v1/entities/{id}", args)
		if errors.Is(err, graph.ErrNotFound) {
			err = fmt.Errorf("name: %w; try recall, which also searches the text", err)
		}
		out := profile{Entity: p.Entity.EntityName, Aliases: first(p.Entity.Aliases, 10), Total: p.Total, Next: p.Next}
		for _, m := range p.Memories {
			out.Memories = append(out.Memories, briefOf(m))
		}
		for _, r := range slices.Concat(p.Relations, p.History) {
			if words := inWords(r); !slices.Contains(out.Relations, words) {
				out.Relations = append(out.Relations, words)
			}
		}
		for _, r := range p.Related {
			out.Related = append(out.Related, r.ID)
		}
		out.Memories, out.Relations, out.Related = fitting(out.Memories, budget*2/3), fitting(out.Relations, budget/6), fitting(out.Related, budget/6)
		if limit = len(out.Memories); err != nil || limit == len(p.Memories) {
			return out, err
		}
	}
}

func inWords(r browse.Relation) string {
	words := r.From + " " + r.Label + " " + r.To
	if r.Past {
		words += " (past)"
	}
	if r.Proposal != "" {
		words += " (unconfirmed)"
	}
	return words
}

type row struct {
	Bindings  []binding `json:"bindings"`
	Relations []string  `json:"relations"`
	Memories  []string  `json:"memories" jsonschema_description:"The ids of those that state the relations."`
}

type binding struct {
	Variable string `json:"variable"`
	recall.EntityName
}

type rows struct {
	Rows  []row  `json:"rows"`
	Total int    `json:"total" jsonschema_description:"The rows on all pages."`
	Next  string `json:"next_cursor,omitempty"`
}

func queryGraph(ctx context.Context, v visit, args fields) (rows, error) {
	for limit := 30; ; {
		args["limit"] = limit
		page, err := call[browse.Rows](ctx, v, "POST /v1/graph/query", args)
		out := rows{Total: page.Total, Next: page.Next}
		for _, found := range page.Rows {
			r := row{Bindings: []binding{}, Memories: found.Memories}
			for _, name := range slices.Sorted(maps.Keys(found.Bindings)) {
				r.Bindings = append(r.Bindings, binding{name, found.Bindings[name]})
			}
			for _, rel := range found.Relations {
				r.Relations = append(r.Relations, inWords(rel))
			}
			out.Rows = append(out.Rows, r)
		}
		out.Rows = fitting(out.Rows, budget)
		if limit = len(out.Rows); err != nil || limit == len(page.Rows) {
			return out, err
		}
	}
}
