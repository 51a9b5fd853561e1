package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/schema"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// An operation is one thing that a caller can ask for. Its validation and its
// entry in /openapi.json both come from the types of its function.
type operation struct {
	name, method, path, summary string

	// input is every field that it takes, wherever in the request they are. It
	// is worked out when first needed, which keeps starting quick.
	input   func() *jsonschema.Schema
	checker func() (*schema.Checker, error)
	output  reflect.Type
	creates bool // it answers 201 when it made something
	streams bool // it can also answer with server-sent events
	prompt  bool // see atOnce

	least settings.Role // see allow
	wide  bool          // see serverWide
	waits bool          // see mayWait

	run func(ctx context.Context, f settings.Frame, input []byte) (answer any, status int, err error)
	// serve replaces run for an operation that does not answer with JSON.
	serve func(w http.ResponseWriter, r *http.Request, f settings.Frame, input []byte) error
	// takes and gives are the media types of a body and an answer that are not JSON.
	takes, gives string
}

// operations lists them all.
func (s *Server) operations() []*operation {
	return slices.Concat(s.memoryOperations(), s.recallOperations(), s.linkOperations(), s.entityOperations(),
		s.conversationOperations(), s.contextOperations(), s.chatOperations(), s.interviewOperations(), s.inboxOperations(), s.toolOperations(),
		s.transferOperations(), s.syncOperations(), s.jobOperations(), s.upkeepOperations(), s.settingsOperations(), s.userOperations(), s.tokenOperations(), s.panelOperations(), s.serverOperations())
}

// atOnce spares an operation the wait for earlier memories to be compared with
// their neighbours, since its answer does not depend on that.
func (op *operation) atOnce() *operation {
	op.prompt = true
	return op
}

// none is the input of an operation that takes only what every call does.
type none struct{}

// byID is the input of an operation on one record.
type byID struct {
	ID string `json:"id"`
}

// withID adapts a function that takes only an id.
func withID[Out any](fn func(context.Context, settings.Frame, string) (Out, error)) func(context.Context, settings.Frame, byID) (Out, error) {
	return func(ctx context.Context, f settings.Frame, in byID) (Out, error) { return fn(ctx, f, in.ID) }
}

// declare makes an operation that takes In and a [settings.Call]. A route is a
// method and a path, whose {parameters} are fields of In.
func declare[In any](name, route, summary string) *operation {
	method, path, _ := strings.Cut(route, " ")
	op := &operation{name: name, method: method, path: path, summary: summary}
	op.input = sync.OnceValue(func() *jsonschema.Schema {
		input := schema.Inline[In]()
		for name, field := range schema.Inline[settings.Call]().Properties.FromOldest() {
			if _, own := input.Properties.Get(name); !own {
				input.Properties.Set(name, field)
			}
		}
		return input
	})
	op.checker = sync.OnceValues(func() (*schema.Checker, error) { return schema.Compile(op.input()) })
	return op
}

// define makes an operation that answers 200 with JSON.
func define[In, Out any](name, route, summary string, fn func(context.Context, settings.Frame, In) (Out, error)) *operation {
	op := defineCreating(name, route, summary, func(ctx context.Context, f settings.Frame, in In) (Out, bool, error) {
		out, err := fn(ctx, f, in)
		return out, false, err
	})
	op.creates = false
	return op
}

// defineCreating makes an operation that answers 201 if it made something new.
func defineCreating[In, Out any](name, route, summary string, fn func(context.Context, settings.Frame, In) (Out, bool, error)) *operation {
	op := declare[In](name, route, summary)
	op.output, op.creates = reflect.TypeFor[Out](), true
	op.run = func(ctx context.Context, f settings.Frame, input []byte) (any, int, error) {
		in, err := decode[In](input)
		if err != nil {
			return nil, 0, err
		}
		out, created, err := fn(ctx, f, in)
		if deferred, ok := errors.AsType[*learn.Deferred](err); ok {
			return waiting{"proposed", deferred.Error(), deferred.Proposal}, http.StatusAccepted, nil
		}
		if created {
			return out, http.StatusCreated, err
		}
		return out, http.StatusOK, err
	}
	return op
}

// decode reads input that fits its schema. A few values do so and still do not
// fit their Go type, such as a leap second or the integer 1e30.
func decode[In any](input []byte) (in In, err error) {
	var wrongType *json.UnmarshalTypeError
	if err = json.Unmarshal(input, &in); errors.As(err, &wrongType) {
		return in, graph.Errorf(graph.ErrInvalid, "%s: is out of range", wrongType.Field[strings.LastIndex(wrongType.Field, ".")+1:])
	} else if err != nil {
		return in, graph.Errorf(graph.ErrInvalid, "a time must be in RFC 3339, such as 2026-03-01T09:00:00Z")
	}
	return in, nil
}

// admit checks a call's fields, and returns them as JSON with the call's frame.
func (s *Server) admit(ctx context.Context, who settings.Caller, op *operation, fields map[string]any) (settings.Frame, []byte, error) {
	checker, err := op.checker()
	if err != nil {
		return settings.Frame{}, nil, err
	}
	dropNulls(fields, op.input())
	if err := checker.Check(fields); err != nil {
		return settings.Frame{}, nil, graph.Errorf(graph.ErrInvalid, "%v", err)
	}
	if user, _ := fields["user"].(string); user == "" && who.User != settings.AnyUser {
		fields["user"] = who.User // with none, settings and imports reach beyond one user
	}
	input, err := json.Marshal(fields)
	if err != nil {
		return settings.Frame{}, nil, err
	}
	call, err := decode[settings.Call](input)
	if err != nil {
		return settings.Frame{}, nil, err
	}
	f, err := s.settings.FrameFor(ctx, who, call)
	if err == nil && !f.Role.Covers(op.least) {
		err = graph.Errorf(graph.ErrForbidden, "user: everyone may read shared, and only an owner's token that is bound to no user does more")
	}
	// An owner can always lift a limit.
	if err == nil && !op.wide && (f.Confined || op.name != "putSettings") {
		err = s.limits.take(who, f)
	}
	if err == nil && !op.prompt {
		s.learner.Settle(ctx, f.User)
	}
	if err == nil && fields["reinforce"] != true { // or a run of recalls would each wait for the one before
		s.index.AwaitUses(f.User)
	}
	return f, input, err
}

// dropNulls reads a null as a field left out, as many clients mean it, except
// where the schema gives null a meaning.
func dropNulls(value any, s *jsonschema.Schema) {
	if list, ok := value.([]any); ok && s.Items != nil {
		for _, item := range list {
			dropNulls(item, s.Items)
		}
	}
	if fields, ok := value.(map[string]any); ok && s.Properties != nil {
		for name, value := range fields {
			if field, known := s.Properties.Get(name); known && value != nil {
				dropNulls(value, field)
			} else if known && !slices.ContainsFunc(field.AnyOf, func(s *jsonschema.Schema) bool { return s.Type == "null" }) {
				delete(fields, name)
			}
		}
	}
}
