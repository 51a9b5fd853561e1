package api

import (
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// RoleHeader lets a request act in a lower role than its token's.
const RoleHeader = "Hyphel-Role"

const (
	reader = settings.RoleReader
	agent  = settings.RoleAgent
	owner  = settings.RoleOwner
)

// allow states the least role that may call an operation. Until it is stated,
// nobody may. Which memories an agent may change is left to package learn.
func (op *operation) allow(least settings.Role) *operation {
	op.least = least
	return op
}

// serverWide closes an operation to every token that is for one user.
func (op *operation) serverWide() *operation {
	op.wide = true
	return op
}

// mayWait says that an agent's call may end in the inbox, with 202.
func (op *operation) mayWait() *operation {
	op.waits = true
	return op
}

// waiting is the answer to a write that went to the inbox.
type waiting struct {
	Status   string         `json:"status" jsonschema:"enum=proposed"`
	Message  string         `json:"message"`
	Proposal learn.Proposal `json:"proposal"`
}

func (op *operation) permit(who settings.Caller) error {
	if err := who.Role.Require(op.least); err != nil || !op.wide || who.User == settings.AnyUser {
		return err
	}
	return graph.Errorf(graph.ErrForbidden, "this concerns the whole server, and the token is for one user")
}
