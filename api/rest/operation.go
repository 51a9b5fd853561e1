// Package rest defines operations, and speaks HTTP for them: it reads and checks a request, writes the
// answer or the error, and describes it all in OpenAPI. The operations themselves are in package api.
package rest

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

// An Operation is one thing that a caller can ask for. Its validation and its
// entry in /openapi.json both come from the types of its function.
type Operation struct {
	Name, Method, Path, summary string

	// Input is every field that it takes, wherever in the request they are. It
	// is worked out when first needed, which keeps starting quick.
	Input        func() *jsonschema.Schema
	Checker      func() (*schema.Checker, error)
	Output       reflect.Type
	creates      bool // it answers 201 when it made something
	Streams      bool // it can also answer with server-sent events
	SkipsCatchUp bool // see atOnce

	Least settings.Role // see allow
	Wide  bool          // see serverWide
	waits bool          // see mayWait

	Run func(ctx context.Context, f settings.Frame, input []byte) (answer any, status int, err error)
	// Serve replaces run for an operation that does not answer with JSON.
	Serve func(w http.ResponseWriter, r *http.Request, f settings.Frame, input []byte) error
	// Takes and gives are the media types of a body and an answer that are not JSON.
	Takes, Gives string
}

// AtOnce spares an operation the wait for earlier memories to be compared with
// their neighbours, since its answer does not depend on that.
func (op *Operation) AtOnce() *Operation {
	op.SkipsCatchUp = true
	return op
}

// Declare makes an operation that takes In and a [settings.Call]. A route is a
// method and a path, whose {parameters} are fields of In.
func Declare[In any](name, route, summary string) *Operation {
	method, path, _ := strings.Cut(route, " ")
	op := &Operation{Name: name, Method: method, Path: path, summary: summary}
	op.Input = sync.OnceValue(func() *jsonschema.Schema {
		input := schema.Inline[In]()
		for name, field := range schema.Inline[settings.Call]().Properties.FromOldest() {
			if _, own := input.Properties.Get(name); !own {
				input.Properties.Set(name, field)
			}
		}
		return input
	})
	op.Checker = sync.OnceValues(func() (*schema.Checker, error) { return schema.Compile(op.Input()) })
	return op
}

// Define makes an operation that answers 200 with JSON.
func Define[In, Out any](name, route, summary string, fn func(context.Context, settings.Frame, In) (Out, error)) *Operation {
	op := DefineCreating(name, route, summary, func(ctx context.Context, f settings.Frame, in In) (Out, bool, error) {
		out, err := fn(ctx, f, in)
		return out, false, err
	})
	op.creates = false
	return op
}

// DefineCreating makes an operation that answers 201 if it made something new.
func DefineCreating[In, Out any](name, route, summary string, fn func(context.Context, settings.Frame, In) (Out, bool, error)) *Operation {
	op := Declare[In](name, route, summary)
	op.Output, op.creates = reflect.TypeFor[Out](), true
	op.Run = func(ctx context.Context, f settings.Frame, input []byte) (any, int, error) {
		in, err := Decode[In](input)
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

// Decode reads input that fits its schema. A few values do so and still do not
// fit their Go type, such as a leap second or the integer 1e30.
func Decode[In any](input []byte) (in In, err error) {
	var wrongType *json.UnmarshalTypeError
	if err = json.Unmarshal(input, &in); errors.As(err, &wrongType) {
		return in, graph.Invalid("%s: is out of range", wrongType.Field[strings.LastIndex(wrongType.Field, ".")+1:])
	} else if err != nil {
		return in, graph.Invalid("a time must be in RFC 3339, such as 2026-03-01T09:00:00Z")
	}
	return in, nil
}

// DropNulls reads a null as a field left out, as many clients mean it, except
// where the schema gives null a meaning.
func DropNulls(value any, s *jsonschema.Schema) {
	if list, ok := value.([]any); ok && s.Items != nil {
		for _, item := range list {
			DropNulls(item, s.Items)
		}
	}
	if fields, ok := value.(map[string]any); ok && s.Properties != nil {
		for name, value := range fields {
			if field, known := s.Properties.Get(name); known && value != nil {
				DropNulls(value, field)
			} else if known && !slices.ContainsFunc(field.AnyOf, func(s *jsonschema.Schema) bool { return s.Type == "null" }) {
				delete(fields, name)
			}
		}
	}
}
