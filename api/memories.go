package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) memoryOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.DefineCreating("remember", "POST /v1/memories", "Store a memory. A repeat returns the existing one.", s.remember).AtOnce().Allow(agent).MayWait(),
		rest.Define("listMemories", "GET /v1/memories", "List memories.", s.browser.List).Allow(readOnly),
		rest.Define("forgetMemories", "DELETE /v1/memories", "Delete the memories that a filter chooses, for good, with the sentences that state them.", s.eraser.Memories).Allow(owner),
		rest.Define("getMemory", "GET /v1/memories/{id}", "Read a memory, by its id or slug.", withID(s.browser.Memory)).Allow(readOnly),
		rest.Define("editMemory", "PATCH /v1/memories/{id}", "Change a memory. Its earlier version is kept.", showingMemory(s, s.writer.Edit)).Allow(agent).MayWait(),
		rest.DefineCreating("supersedeMemory", "POST /v1/memories/{id}/supersede", "Store a memory in place of one that no longer holds.", s.supersede).Allow(agent).MayWait(),
		rest.Define("forgetMemory", "DELETE /v1/memories/{id}", "Delete a memory for good, with the sentences that state it, and return it as it was.", s.forget).Allow(owner),
		rest.Define("getHistory", "GET /v1/memories/{id}/history", "List a memory with all that it superseded and all that superseded it, oldest first.", whole(s.browser.History)).Allow(readOnly),
		rest.Define("getVersions", "GET /v1/memories/{id}/versions", "List a memory as it was after each edit, oldest first.", whole(s.browser.Versions)).Allow(readOnly),
	}
}

func (s *Server) recallOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("recall", "POST /v1/recall", "Find the memories or turns that are relevant to a query.", s.searcher.Recall).Allow(readOnly),
	}
}

func (s *Server) remember(ctx context.Context, f settings.Frame, in learn.Statement) (recall.Memory, bool, error) {
	m, created, err := s.writer.Remember(ctx, f, in)
	if err != nil {
		return recall.Memory{}, false, err
	}
	view, err := s.browser.Describe(ctx, f, m)
	return view, created, err
}

func (s *Server) supersede(ctx context.Context, f settings.Frame, in learn.Replacement) (recall.Memory, bool, error) {
	view, err := showingMemory(s, s.writer.Supersede)(ctx, f, in)
	return view, true, err
}

// showingMemory answers with the memory that a change returns.
func showingMemory[In any](s *Server, change func(context.Context, settings.Frame, In) (graph.Memory, error)) func(context.Context, settings.Frame, In) (recall.Memory, error) {
	return func(ctx context.Context, f settings.Frame, in In) (recall.Memory, error) {
		m, err := change(ctx, f, in)
		if err != nil {
			return recall.Memory{}, err
		}
		return s.browser.Describe(ctx, f, m)
	}
}

type forgotten struct {
	recall.Memory
	erase.Forgotten
}

func (s *Server) forget(ctx context.Context, f settings.Frame, in erase.Deletion) (forgotten, error) {
	view, err := s.browser.Memory(ctx, f, in.ID)
	if err != nil {
		return forgotten{}, err
	}
	in.ID = view.ID
	out, err := s.eraser.Memory(ctx, f, in)
	return forgotten{view, out}, err
}

type deletion struct {
	Deleted int `json:"deleted"`
}

// whole answers with a list that always fits one page.
func whole(list func(context.Context, settings.Frame, string) ([]recall.Memory, error)) func(context.Context, settings.Frame, byID) (browse.Memories, error) {
	return func(ctx context.Context, f settings.Frame, in byID) (browse.Memories, error) {
		memories, err := list(ctx, f, in.ID)
		return browse.Memories{Memories: memories, Rest: paging.Rest{Total: len(memories)}}, err
	}
}
