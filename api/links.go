package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) linkOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.DefineCreating("link", "POST /v1/links", "Link two memories.", s.writer.Link).Allow(agent).MayWait(),
		rest.Define("unlink", "DELETE /v1/links/{id}", "Delete a link, and restore what it retired or concealed.", withID(s.writer.Unlink)).Allow(agent).MayWait(),
		rest.Define("listConflicts", "GET /v1/conflicts", "List the open contradictions.", s.browser.Conflicts).Allow(readOnly),
		rest.Define("resolveConflict", "POST /v1/conflicts/{id}/resolve", "Keep one side of a conflict, or both.", s.resolve).Allow(owner),
	}
}

type resolution struct {
	byID
	Keep string `json:"keep" jsonschema_description:"The id of the memory that supersedes the other, or both."`
}

func (s *Server) resolve(ctx context.Context, f settings.Frame, in resolution) (graph.Link, error) {
	return s.writer.Resolve(ctx, f, in.ID, in.Keep)
}
