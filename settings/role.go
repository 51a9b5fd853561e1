package settings

import (
	"cmp"
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// A Role says how much a caller may do.
type Role string

// The roles.
const (
	RoleReader Role = "reader" // changes nothing
	RoleAgent  Role = "agent"  // writes in its own name, and asks before it touches the owner's word
	RoleOwner  Role = "owner"
)

// Values lists the roles, from the one that may do least.
func (Role) Values() []string {
	return []string{string(RoleReader), string(RoleAgent), string(RoleOwner)}
}

// Covers reports whether r may do all that another role may. A word that is no
// role covers nothing, and nothing covers it.
func (r Role) Covers(least Role) bool {
	need := slices.Index(r.Values(), string(least))
	return need >= 0 && slices.Index(r.Values(), string(r)) >= need
}

// Require fails with [graph.ErrForbidden] unless r covers a role.
func (r Role) Require(least Role) error {
	switch {
	case r.Covers(least):
		return nil
	case least == RoleAgent:
		return graph.Errorf(graph.ErrForbidden, "a reader changes nothing; this needs a token with the role agent")
	}
	return graph.Errorf(graph.ErrForbidden, "only the owner may do this, and the caller's role is %s; ask the owner", r)
}

// AnyUser is the user of a caller that may name whichever it likes.
const AnyUser = "*"

// A Caller is what a credential proves. It overrules what a [Call] claims.
type Caller struct {
	Role  Role   `json:"role"`
	User  string `json:"user" jsonschema_description:"The only user that it reaches, or * for any."`
	Agent string `json:"agent,omitempty" jsonschema_description:"The name that it reads and writes under."`

	TokenID string `json:"-"` // for the audit log
}

// Lowered returns the caller in a role, if that is below its own.
func (c Caller) Lowered(to Role) Caller {
	if c.Role.Covers(to) {
		c.Role = to
	}
	return c
}

// FrameFor resolves a call by a caller.
func (s *Source) FrameFor(ctx context.Context, who Caller, c Call) (Frame, error) {
	if c.User == graph.SharedUser && (who.Role != RoleOwner || who.User != AnyUser) {
		// Under the caller's own settings, and so its own limits.
		if who.User != AnyUser {
			c.User = who.User
		}
		f, err := s.frameFor(ctx, who, c)
		return f.Sharing(), err
	}
	return s.frameFor(ctx, who, c)
}

// Sharing returns the frame in which its caller reads what is shared with all.
func (f Frame) Sharing() Frame {
	f.User, f.Agent, f.Cognitive = graph.SharedUser, cmp.Or(f.Agent, string(RoleReader)), nil
	return f.As(RoleReader)
}

func (s *Source) frameFor(ctx context.Context, who Caller, c Call) (Frame, error) {
	if who.User != AnyUser {
		if c.User != "" && c.User != who.User {
			return Frame{}, graph.Errorf(graph.ErrForbidden, "user: this token is for another user; leave the field out")
		}
		c.User = who.User
	}
	if who.Role == RoleOwner {
		c.Agent = cmp.Or(c.Agent, who.Agent)
	} else {
		// Never empty, since that is the owner's view.
		c.Agent = cmp.Or(who.Agent, c.Agent, string(who.Role))
	}
	f, err := s.Frame(ctx, c)
	f.Confined = who.User != AnyUser
	return f.As(who.Role), err
}

// As returns the frame with no more than a role's rights.
func (f Frame) As(role Role) Frame {
	if !role.Covers(f.Role) {
		f.Role, f.Trust = role, graph.FromAgent
	}
	return f
}

// IsOwner reports whether the owner is calling.
func (f Frame) IsOwner() bool { return f.Role == RoleOwner }

// A Delivery says where an agent's writes go.
type Delivery string

// The deliveries.
const (
	Direct  Delivery = "direct" // only what needs the owner's yes waits for it
	ToInbox Delivery = "inbox"
)

// Values lists the deliveries.
func (Delivery) Values() []string { return []string{string(Direct), string(ToInbox)} }
