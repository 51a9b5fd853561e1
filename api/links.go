package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) linkOperations() []*operation {
	return []*operation{
		defineCreating("link", "POST /v1/links", "Link two memories.", s.learner.Link).allow(agent).mayWait(),
		define("unlink", "DELETE /v1/links/{id}", "Delete a link, and undo its effect.", withID(s.learner.Unlink)).allow(agent).mayWait(),
		define("listConflicts", "GET /v1/conflicts", "List the open contradictions.", s.index.Conflicts).allow(reader),
		define("resolveConflict", "POST /v1/conflicts/{id}/resolve", "Keep one side of a conflict, or both.", s.resolve).allow(owner),
	}
}

type resolution struct {
	byID
	Keep string `json:"keep" jsonschema_description:"The id of the memory that supersedes the other, or both."`
}

func (s *Server) resolve(ctx context.Context, f settings.Frame, in resolution) (graph.Link, error) {
	return s.learner.Resolve(ctx, f, in.ID, in.Keep)
}
