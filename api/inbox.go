package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) inboxOperations() []*operation {
	return []*operation{
		define("listProposals", "GET /v1/inbox", "List the proposals that wait for the owner, oldest first.", s.learner.Inbox).allow(reader),
		define("acceptProposal", "POST /v1/inbox/{id}/accept", "Carry out a proposal, with any changes to it, and return its memory.", showingMemory(s, s.learner.Accept)).allow(owner),
		define("rejectProposal", "POST /v1/inbox/{id}/reject", "Delete a proposal. The same is not proposed again.", s.reject).allow(owner),
		define("acceptProposals", "POST /v1/inbox/accept", "Carry out several proposals.", s.deciding(true)).allow(owner),
		define("rejectProposals", "POST /v1/inbox/reject", "Reject several proposals.", s.deciding(false)).allow(owner),
	}
}

type decided struct {
	Accepted int `json:"accepted"`
	Rejected int `json:"rejected"`
}

func (s *Server) reject(ctx context.Context, f settings.Frame, in byID) (decided, error) {
	return decided{Rejected: 1}, s.learner.Reject(ctx, f, in.ID)
}

func (s *Server) deciding(accept bool) func(context.Context, settings.Frame, learn.Batch) (decided, error) {
	return func(ctx context.Context, f settings.Frame, in learn.Batch) (decided, error) {
		n, err := s.learner.Decide(ctx, f, in, accept)
		if accept {
			return decided{Accepted: n}, err
		}
		return decided{Rejected: n}, err
	}
}
