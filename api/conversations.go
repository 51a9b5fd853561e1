package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) conversationOperations() []*operation {
	return []*operation{
		define("listConversations", "GET /v1/conversations", "List conversations, latest first.", s.learner.Conversations).allow(reader),
		defineCreating("logTurns", "POST /v1/conversations/{id}/turns", "Add turns to a conversation.", s.observe).atOnce().allow(agent),
		define("listTurns", "GET /v1/conversations/{id}/turns", "Read a conversation from its start.", s.turns).allow(reader),
		define("getWorkingMemory", "GET /v1/conversations/{id}/working-memory", "Read the mood and context that a cognitive profile has in a conversation.", withID(s.index.WorkingMemory)).atOnce().allow(reader),
		define("putWorkingMemory", "PUT /v1/conversations/{id}/working-memory", "Change some of that.", s.learner.Attend).atOnce().allow(agent),
		define("forgetConversation", "DELETE /v1/conversations/{id}", "Delete a conversation for good, and count its turns.", s.forgetConversation).allow(owner),
		define("forgetTurn", "DELETE /v1/turns/{id}", "Delete one turn for good.", deleting(s.learner.ForgetTurn)).allow(owner),
	}
}

type logged struct {
	Turns []graph.Turn `json:"turns" jsonschema_description:"In order. Empty while memory is off."`
}

func (s *Server) observe(ctx context.Context, f settings.Frame, in learn.Exchange) (logged, bool, error) {
	turns, err := s.learner.Observe(ctx, f, in)
	return logged{turns}, len(turns) > 0, err
}

func (s *Server) turns(ctx context.Context, f settings.Frame, in pageOf) (recall.Turns, error) {
	return s.index.Turns(ctx, f, in.ID, in.Page)
}

func (s *Server) forgetConversation(ctx context.Context, f settings.Frame, in byID) (deletion, error) {
	if err := s.chat.Forget(ctx, f, in.ID); err != nil {
		return deletion{}, err
	}
	n, err := s.learner.ForgetConversation(ctx, f, in.ID)
	return deletion{n}, err
}
