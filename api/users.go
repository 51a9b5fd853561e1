package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) userOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("listUsers", "GET /v1/users", "List everyone who has written, or the one user of the token.", s.users).Allow(readOnly),
		rest.Define("eraseUser", "DELETE /v1/users/{id}", "Delete all that is kept of a user for good, with that user's tokens, and count the memories.", s.eraseUser).Allow(owner),
		rest.Define("listAudit", "GET /v1/audit", "List who changed what of a user's, newest first.", s.auditLog.List).Allow(owner),
	}
}

type userList struct {
	Users []string `json:"users"`
}

func (s *Server) users(ctx context.Context, f settings.Frame, _ none) (userList, error) {
	if f.Confined {
		return userList{[]string{f.User}}, nil
	}
	users, err := s.store.Users(ctx)
	return userList{append([]string{}, users...)}, err
}

func (s *Server) eraseUser(ctx context.Context, f settings.Frame, in byID) (deletion, error) {
	if f.Confined && in.ID != f.User {
		return deletion{}, graph.Errorf(graph.ErrForbidden, "this token is for another user")
	}
	if f.User = in.ID; in.ID == graph.System || f.Validate() != nil {
		return deletion{}, graph.Invalid("id: must be a user's name")
	}
	n, err := s.eraser.User(ctx, f)
	if err != nil {
		return deletion{}, err
	}
	err = s.auth.RevokeTokensOf(ctx, in.ID)
	return deletion{n}, err
}
