package rest

import (
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// Allow states the least role that may call an operation. Until it is stated,
// nobody may. Which memories an agent may change is left to package learn.
func (op *Operation) Allow(least settings.Role) *Operation {
	op.Least = least
	return op
}

// ServerWide closes an operation to every token that is for one user.
func (op *Operation) ServerWide() *Operation {
	op.Wide = true
	return op
}

// MayWait says that an agent's call may end in the inbox, with 202.
func (op *Operation) MayWait() *Operation {
	op.waits = true
	return op
}

// waiting is the answer to a write that went to the inbox.
type waiting struct {
	Status   string         `json:"status" jsonschema:"enum=proposed"`
	Message  string         `json:"message"`
	Proposal learn.Proposal `json:"proposal"`
}

// Permit returns an error unless the caller may call the operation.
func (op *Operation) Permit(who settings.Caller) error {
	if err := who.Role.Require(op.Least); err != nil || !op.Wide || who.User == settings.AnyUser {
		return err
	}
	return graph.Errorf(graph.ErrForbidden, "this concerns the whole server, and the token is for one user")
}
