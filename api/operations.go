package api

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// operations lists them all.
func (s *Server) operations() []*rest.Operation {
	return slices.Concat(s.memoryOperations(), s.recallOperations(), s.linkOperations(), s.entityOperations(), s.relationOperations(),
		s.conversationOperations(), s.contextOperations(), s.chatOperations(), s.interviewOperations(), s.inboxOperations(), s.toolOperations(),
		s.transferOperations(), s.syncOperations(), s.jobOperations(), s.upkeepOperations(), s.settingsOperations(), s.userOperations(), s.tokenOperations(), s.panelOperations(), s.serverOperations())
}

// none is the input of an operation that takes only what every call does.
type none = struct{}

// byID is the input of an operation on one record.
type byID struct {
	ID string `json:"id"`
}

// withID adapts a function that takes only an id.
func withID[Out any](fn func(context.Context, settings.Frame, string) (Out, error)) func(context.Context, settings.Frame, byID) (Out, error) {
	return func(ctx context.Context, f settings.Frame, in byID) (Out, error) { return fn(ctx, f, in.ID) }
}

// admit checks a call's fields, and returns them as JSON with the call's frame.
func (s *Server) admit(ctx context.Context, who settings.Caller, op *rest.Operation, fields map[string]any) (settings.Frame, []byte, error) {
	checker, err := op.Checker()
	if err != nil {
		return settings.Frame{}, nil, err
	}
	rest.DropNulls(fields, op.Input())
	if err := checker.Check(fields); err != nil {
		return settings.Frame{}, nil, graph.Invalid("%v", err)
	}
	if user, _ := fields["user"].(string); user == "" && who.User != settings.AnyUser {
		fields["user"] = who.User // with none, settings and imports reach beyond one user
	}
	input, err := json.Marshal(fields)
	if err != nil {
		return settings.Frame{}, nil, err
	}
	call, err := rest.Decode[settings.Call](input)
	if err != nil {
		return settings.Frame{}, nil, err
	}
	f, err := s.settings.FrameFor(ctx, who, call)
	if err == nil && !f.Role.Covers(op.Least) {
		err = graph.Errorf(graph.ErrForbidden, "user: everyone may read shared, and only an owner's token that is bound to no user does more")
	}
	// An owner can always lift a limit.
	if err == nil && !op.Wide && (f.Confined || op.Name != "putSettings") {
		err = s.limits.Take(who, f)
	}
	if err == nil && !op.SkipsCatchUp {
		s.comparer.CatchUp(ctx, f.User)
	}
	if err == nil && fields["reinforce"] != true { // or a run of recalls would each wait for the one before
		s.uses.Await(f.User)
	}
	return f, input, err
}
