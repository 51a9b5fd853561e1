package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) toolOperations() []*operation {
	return []*operation{
		define("recordToolCall", "POST /v1/tools/calls", "Record a tool call. A failure becomes a known error, until the same call succeeds.", s.learner.RecordCall).atOnce().allow(agent).mayWait(),
		define("listTools", "GET /v1/tools", "Report each tool's success rate, mean duration and errors.", s.tools).allow(reader),
		define("forgetTool", "DELETE /v1/tools/{id}", "Delete the record of a tool's calls, and count them.", s.forgetTool).allow(owner),
	}
}

type toolList struct {
	Tools []learn.ToolReport `json:"tools"`
}

func (s *Server) tools(ctx context.Context, f settings.Frame, _ none) (toolList, error) {
	reports, err := s.learner.Tools(ctx, f)
	return toolList{reports}, err
}

func (s *Server) forgetTool(ctx context.Context, f settings.Frame, in byID) (deletion, error) {
	n, err := s.learner.ForgetTool(ctx, f, in.ID)
	return deletion{n}, err
}
