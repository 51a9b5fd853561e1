package api

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) userOperations() []*operation {
	return []*operation{
		define("listUsers", "GET /v1/users", "List everyone who has written, or the one user of the token.", s.users).allow(reader),
		define("eraseUser", "DELETE /v1/users/{id}", "Delete all that is kept of a user for good, with that user's tokens, and count the memories.", s.eraseUser).allow(owner),
		define("listAudit", "GET /v1/audit", "List who changed what of a user's, newest first.", s.listAudit).allow(owner),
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
		return deletion{}, invalid("id: must be a user's name")
	}
	n, err := s.learner.EraseUser(ctx, f)
	if err != nil {
		return deletion{}, err
	}
	var revoked []string
	err = s.store.Update(ctx, graph.System, func(w graph.Writer) error {
		revoked = nil
		items, err := graph.Collect(w.Items(string(tokens)))
		for _, item := range items {
			if t, _, getErr := tokens.Get(w, item.ID); t.User == in.ID && t.User != settings.AnyUser {
				revoked, err = append(revoked, item.ID), cmp.Or(err, tokens.Delete(w, item.ID), w.Scrub())
			} else {
				err = cmp.Or(err, getErr)
			}
		}
		return cmp.Or(err, w.Log(userErased, graph.Digest(in.ID)))
	})
	for _, digest := range revoked {
		s.bearers.end(digest)
	}
	return deletion{n}, err
}
