package mcptools

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/invopop/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/schema"
)

// An effect is what a tool does to the memory, which clients ask the user by.
type effect int

const (
	reads effect = iota
	adds
	retires
)

// A tool is described by Go types. The SDK's own inference is not used, since it
// gives type arrays, which strict clients refuse.
type tool struct {
	mcp.Tool
	input   *jsonschema.Schema
	checker func() (*schema.Checker, error)
	run     func(context.Context, visit, fields) (any, error)
}

func newTool[Out any](name string, e effect, description string, input *jsonschema.Schema, run func(context.Context, visit, fields) (Out, error)) *tool {
	title := strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
	return &tool{
		Tool: mcp.Tool{
			Name: name, Title: title, Description: description, InputSchema: json.RawMessage(encode(input)), OutputSchema: json.RawMessage(encode(schema.Inline[Out]())),
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: e == reads, DestructiveHint: new(e == retires), IdempotentHint: true, OpenWorldHint: new(false)},
		},
		input:   input,
		checker: sync.OnceValues(func() (*schema.Checker, error) { return schema.Compile(input) }),
		run:     func(ctx context.Context, v visit, args fields) (any, error) { return run(ctx, v, args) },
	}
}

// A param is an argument, with words for a model in place of the API's.
type param struct {
	name, description string
	own               *jsonschema.Schema // nil if it is a field of the operation
}

const timeHint = " A date such as 2026-03-01, or a time such as 2026-03-01T09:00:00Z."

// params returns some of the fields of an operation's input. The first few are required.
func params[In any](required int, list ...param) *jsonschema.Schema {
	all := schema.Inline[In]()
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	for i, p := range list {
		field := *cmp.Or(p.own, all.Properties.Value(p.name))
		if field.Description = cmp.Or(p.description, field.Description); field.Format == "date-time" {
			field.Format, field.Description = "", field.Description+timeHint
		}
		if s.Properties.Set(p.name, &field); i < required {
			s.Required = append(s.Required, p.name)
		}
	}
	return s
}

func encode(v any) []byte {
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	_ = out.Encode(v) // it is made of what was JSON
	return bytes.TrimSpace(text.Bytes())
}

// A worded answer has a text for the model that is not just its JSON.
type worded interface{ words() string }

// handler answers a failure as a result, so that the model reads it and can try again.
func (t *tool) handler(o Options) mcp.ToolHandler {
	return func(ctx context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		out, err := t.answer(ctx, o, r)
		if err != nil {
			return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: err.Error()}}}, nil //nolint:nilerr // see above
		}
		raw := encode(out)
		text := string(raw)
		if w, ok := out.(worded); ok {
			text = w.words()
		}
		return &mcp.CallToolResult{StructuredContent: json.RawMessage(raw), Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
	}
}

func (t *tool) answer(ctx context.Context, o Options, r *mcp.CallToolRequest) (out any, err error) {
	defer func() { // the SDK runs a handler on a goroutine of its own
		if p := recover(); p != nil {
			err = fmt.Errorf("a fault in Hyphel (%T)", p)
		}
	}()
	if err := schema.CheckShape(r.Params.Arguments); err != nil {
		return nil, fmt.Errorf("arguments: %w", err)
	}
	var given fields
	if raw := r.Params.Arguments; len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return nil, errors.New("the arguments must be a JSON object")
	}
	args := fields{}
	maps.Copy(args, given)
	// Some models fill in every argument, with nothing in those that they do not mean.
	maps.DeleteFunc(args, func(name string, value any) bool {
		return value == nil || value == "" && !slices.Contains(t.input.Required, name)
	})
	checker, err := t.checker()
	if err == nil {
		err = checker.Check(map[string]any(args))
	}
	if err != nil {
		return nil, err
	}
	v, err := o.visit(ctx, r.ClientInfo())
	if err == nil {
		err = t.completeTimes(ctx, v, args)
	}
	if err != nil {
		return nil, err
	}
	return t.run(ctx, v, args)
}

// completeTimes reads a date, or a time with no offset, in the owner's zone.
func (t *tool) completeTimes(ctx context.Context, v visit, args fields) error {
	for name := range args {
		field, known := t.input.Properties.Get(name)
		if _, err := time.Parse(time.RFC3339, args.text(name)); !known || !strings.HasSuffix(field.Description, timeHint) || err == nil {
			continue
		}
		status, err := call[struct{ Timezone string }](ctx, v, "GET /v1/status", nil)
		if err != nil {
			return err
		}
		zone, _ := graph.Zone(status.Timezone)
		given := strings.Replace(args.take(name), " ", "T", 1)
		for _, layout := range []string{time.RFC3339, time.DateOnly, "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T15:04Z07:00"} {
			if at, err := time.ParseInLocation(layout, given, zone); err == nil {
				args[name] = at.Format(time.RFC3339)
			}
		}
		if args[name] == nil {
			return fmt.Errorf("%s: is not understood.%s", name, timeHint)
		}
	}
	return nil
}
