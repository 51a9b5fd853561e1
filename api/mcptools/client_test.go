package mcptools_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/schema"
)

type J = apitest.J

func start(t *testing.T) *apitest.Server {
	t.Parallel()
	return apitest.New(t)
}

// A client checks each result against its tool's own schema.
type client struct {
	*mcp.ClientSession
	t     *testing.T
	tools map[string]*mcp.Tool
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func connect(t *testing.T, s *apitest.Server, query string) client {
	t.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: s.URL + "/mcp?" + query, HTTPClient: &http.Client{Transport: bearer(s.Token)}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "tester"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	c := client{session, t, map[string]*mcp.Tool{}}
	for tool, err := range session.Tools(t.Context(), nil) {
		c.must(err)
		c.tools[tool.Name] = tool
	}
	return c
}

func (c client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// An answer is a result's JSON, and its text.
type answer struct {
	apitest.Value
	words string
}

func (c client) try(name string, args J) (*mcp.CallToolResult, string) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: args})
	c.must(err)
	return result, result.Content[0].(*mcp.TextContent).Text
}

func (c client) call(name string, args J) answer {
	c.t.Helper()
	result, words := c.try(name, args)
	if result.IsError {
		c.t.Fatalf("%s: %s", name, words)
	}
	checker, err := schema.Compile(c.tools[name].OutputSchema)
	c.must(err)
	c.must(checker.Check(result.StructuredContent))
	return answer{apitest.ValueOf(c.t, result.StructuredContent), words}
}

func (c client) refused(words, name string, args J) {
	c.t.Helper()
	if result, text := c.try(name, args); !result.IsError || !strings.Contains(text, words) {
		c.t.Errorf("%s %v: got %s, want an error with %q", name, args, text, words)
	}
}

func (a answer) says(t *testing.T, words string) answer {
	t.Helper()
	if !strings.Contains(a.words, words) {
		t.Errorf("got %s, want %q in it", a.words, words)
	}
	return a
}

func asJSON(v any) string {
	raw, _ := json.Marshal(v)
	return string(raw)
}
