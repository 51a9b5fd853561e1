package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/learn/toolstats"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) toolOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("recordToolCall", "POST /v1/tools/calls", "Record a tool call. A failure becomes a known error, until the same call succeeds.", s.toolstats.Record).AtOnce().Allow(agent).MayWait(),
		rest.Define("listTools", "GET /v1/tools", "Report each tool's success rate, mean duration and errors.", s.tools).Allow(readOnly),
		rest.Define("forgetTool", "DELETE /v1/tools/{id}", "Delete the record of a tool's calls, and count them.", s.forgetTool).Allow(owner),
	}
}

type toolList struct {
	Tools []toolstats.ToolReport `json:"tools"`
}

func (s *Server) tools(ctx context.Context, f settings.Frame, _ none) (toolList, error) {
	reports, err := s.toolstats.Report(ctx, f)
	return toolList{reports}, err
}

func (s *Server) forgetTool(ctx context.Context, f settings.Frame, in byID) (deletion, error) {
	n, err := toolstats.Forget(ctx, s.store, f.User, in.ID)
	return deletion{n}, err
}
