package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) inboxOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("listProposals", "GET /v1/inbox", "List the proposals that wait for the owner, oldest first.", s.inbox.List).Allow(readOnly),
		rest.Define("acceptProposal", "POST /v1/inbox/{id}/accept", "Carry out a proposal, with any changes to it, and return its memory.", showingMemory(s, s.inbox.Accept)).Allow(owner),
		rest.Define("rejectProposal", "POST /v1/inbox/{id}/reject", "Delete a proposal. The same is not proposed again.", s.reject).Allow(owner),
		rest.Define("acceptProposals", "POST /v1/inbox/accept", "Carry out several proposals.", s.deciding(true)).Allow(owner),
		rest.Define("rejectProposals", "POST /v1/inbox/reject", "Reject several proposals.", s.deciding(false)).Allow(owner),
	}
}

type decided struct {
	Accepted int `json:"accepted"`
	Rejected int `json:"rejected"`
}

func (s *Server) reject(ctx context.Context, f settings.Frame, in byID) (decided, error) {
	return decided{Rejected: 1}, s.inbox.Reject(ctx, f, in.ID)
}

func (s *Server) deciding(accept bool) func(context.Context, settings.Frame, inbox.Batch) (decided, error) {
	return func(ctx context.Context, f settings.Frame, in inbox.Batch) (decided, error) {
		n, err := s.inbox.Decide(ctx, f, in, accept)
		if accept {
			return decided{Accepted: n}, err
		}
		return decided{Rejected: n}, err
	}
}
