package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) memoryOperations() []*operation {
	return []*operation{
		defineCreating("remember", "POST /v1/memories", "Store a memory. A repeat returns the existing one.", s.remember).atOnce().allow(agent).mayWait(),
		define("listMemories", "GET /v1/memories", "List memories.", s.index.List).allow(reader),
		define("forgetMemories", "DELETE /v1/memories", "Delete the memories that a filter chooses, for good, with the sentences that state them.", s.learner.ForgetAll).allow(owner),
		define("getMemory", "GET /v1/memories/{id}", "Read a memory, by its id or slug.", withID(s.index.Memory)).allow(reader),
		define("editMemory", "PATCH /v1/memories/{id}", "Change a memory. Its earlier version is kept.", showingMemory(s, s.learner.Edit)).allow(agent).mayWait(),
		defineCreating("supersedeMemory", "POST /v1/memories/{id}/supersede", "Store a memory in place of one that no longer holds.", s.supersede).allow(agent).mayWait(),
		define("forgetMemory", "DELETE /v1/memories/{id}", "Delete a memory for good, with the sentences that state it, and return it as it was.", s.forget).allow(owner),
		define("getHistory", "GET /v1/memories/{id}/history", "List a memory with all that it superseded and all that superseded it, oldest first.", whole(s.index.History)).allow(reader),
		define("getVersions", "GET /v1/memories/{id}/versions", "List a memory as it was after each edit, oldest first.", whole(s.index.Versions)).allow(reader),
	}
}

func (s *Server) recallOperations() []*operation {
	return []*operation{
		define("recall", "POST /v1/recall", "Find the memories or turns that are relevant to a query.", s.index.Recall).allow(reader),
	}
}

func (s *Server) remember(ctx context.Context, f settings.Frame, in learn.Statement) (recall.Memory, bool, error) {
	m, created, err := s.learner.Remember(ctx, f, in)
	if err != nil {
		return recall.Memory{}, false, err
	}
	view, err := s.index.Show(ctx, f, m)
	return view, created, err
}

func (s *Server) supersede(ctx context.Context, f settings.Frame, in learn.Replacement) (recall.Memory, bool, error) {
	view, err := showingMemory(s, s.learner.Supersede)(ctx, f, in)
	return view, true, err
}

// showingMemory answers with the memory that a change returns.
func showingMemory[In any](s *Server, change func(context.Context, settings.Frame, In) (graph.Memory, error)) func(context.Context, settings.Frame, In) (recall.Memory, error) {
	return func(ctx context.Context, f settings.Frame, in In) (recall.Memory, error) {
		m, err := change(ctx, f, in)
		if err != nil {
			return recall.Memory{}, err
		}
		return s.index.Show(ctx, f, m)
	}
}

type forgotten struct {
	recall.Memory
	learn.Forgotten
}

func (s *Server) forget(ctx context.Context, f settings.Frame, in learn.Deletion) (forgotten, error) {
	view, err := s.index.Memory(ctx, f, in.ID)
	if err != nil {
		return forgotten{}, err
	}
	in.ID = view.ID
	out, err := s.learner.Forget(ctx, f, in)
	return forgotten{view, out}, err
}

type deletion struct {
	Deleted int `json:"deleted"`
}

// whole answers with a list that always fits one page.
func whole(list func(context.Context, settings.Frame, string) ([]recall.Memory, error)) func(context.Context, settings.Frame, byID) (recall.Memories, error) {
	return func(ctx context.Context, f settings.Frame, in byID) (recall.Memories, error) {
		memories, err := list(ctx, f, in.ID)
		return recall.Memories{Memories: memories, Rest: recall.Rest{Total: len(memories)}}, err
	}
}
