package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) conversationOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("listConversations", "GET /v1/conversations", "List conversations, latest first.", s.transcripts.List).Allow(readOnly),
		rest.DefineCreating("logTurns", "POST /v1/conversations/{id}/turns", "Add turns to a conversation.", s.observe).AtOnce().Allow(agent),
		rest.Define("listTurns", "GET /v1/conversations/{id}/turns", "Read a conversation from its start.", s.turns).Allow(readOnly),
		rest.Define("getWorkingMemory", "GET /v1/conversations/{id}/working-memory", "Read the mood and context that a cognitive profile has in a conversation.", withID(s.cognition.WorkingMemory)).AtOnce().Allow(readOnly),
		rest.Define("putWorkingMemory", "PUT /v1/conversations/{id}/working-memory", "Change some of that.", s.cognition.Attend).AtOnce().Allow(agent),
		rest.Define("forgetConversation", "DELETE /v1/conversations/{id}", "Delete a conversation for good, and count its turns.", s.forgetConversation).Allow(owner),
		rest.Define("forgetTurn", "DELETE /v1/turns/{id}", "Delete one turn for good.", deleting(s.eraser.Turn)).Allow(owner),
	}
}

type logged struct {
	Turns []graph.Turn `json:"turns" jsonschema_description:"In order. Empty while memory is off."`
}

func (s *Server) observe(ctx context.Context, f settings.Frame, in conversation.Exchange) (logged, bool, error) {
	turns, err := s.logger.Log(ctx, f, in)
	return logged{turns}, len(turns) > 0, err
}

func (s *Server) turns(ctx context.Context, f settings.Frame, in pageOf) (browse.Turns, error) {
	return s.transcripts.Read(ctx, f, in.ID, in.Page)
}

func (s *Server) forgetConversation(ctx context.Context, f settings.Frame, in byID) (deletion, error) {
	if err := s.chat.Forget(ctx, f, in.ID); err != nil {
		return deletion{}, err
	}
	n, err := s.eraser.Conversation(ctx, f, in.ID)
	return deletion{n}, err
}
