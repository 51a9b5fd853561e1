package api

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hyphel-memory/hyphel/api/audit"
	"github.com/hyphel-memory/hyphel/api/mcptools"
	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// serveMCP answers streamable HTTP. It keeps no sessions, so a client outlasts a
// restart. A model is at the other end, so even the owner's token acts as an agent.
func (s *Server) serveMCP(w http.ResponseWriter, r *http.Request, operations map[string]*rest.Operation) error {
	who, r, done, err := s.auth.Identify(r)
	defer done()
	if err != nil {
		return err
	}
	body, err := rest.BoundedBody(w, r)
	if err != nil {
		return err
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	query := r.URL.Query()
	server, err := mcptools.New(mcptools.Options{
		Scope: graph.Scope{User: query.Get("user"), Project: query.Get("project"), Agent: query.Get("agent")}, Compat: query.Get("compat"), Version: Version(),
		Call: func(_ context.Context, route string, fields map[string]any) (json.RawMessage, error) {
			return s.invoke(r.Context(), who.Lowered(agent), operations[route], fields) // the SDK's context outlives the request
		},
	})
	if err != nil {
		return err
	}
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: rest.MaxBody}
	options.DisableLocalhostProtection = true // checkSite has seen to that, and knows the allowed hosts
	mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options).ServeHTTP(w, r)
	return nil
}

// invoke runs an operation with all the checks that a request for it would get.
func (s *Server) invoke(ctx context.Context, who settings.Caller, op *rest.Operation, given map[string]any) (json.RawMessage, error) {
	if err := op.Permit(who); err != nil {
		return nil, err
	}
	raw, err := json.Marshal(given)
	if err != nil {
		return nil, err
	}
	var fields map[string]any
	in := json.NewDecoder(bytes.NewReader(raw))
	in.UseNumber()
	if err := in.Decode(&fields); err != nil {
		return nil, err
	}
	f, input, err := s.admit(ctx, who, op, fields)
	if err != nil {
		return nil, err
	}
	out, _, err := op.Run(audit.WithActor(ctx, op.Name, who, f), f, input)
	if err != nil {
		return nil, err
	}
	return json.Marshal(out)
}
