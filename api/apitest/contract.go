package apitest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const jsonType = "application/json"

// A contract is /openapi.json, ready to check answers against.
type contract struct {
	Paths map[string]map[string]struct {
		Responses map[string]struct{ Content map[string]struct{} }
	}
	patterns map[string]*regexp.Regexp

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// Every server of a process has the same document, which is slow to compile.
var (
	loadContract sync.Once
	theContract  contract
	errContract  error
)

func (s *Server) contract() *contract {
	s.t.Helper()
	loadContract.Do(func() {
		answer := httptest.NewRecorder()
		s.API.ServeHTTP(answer, s.Request("GET /openapi.json"))
		errContract = theContract.load(answer.Body.Bytes())
	})
	s.must(errContract)
	return &theContract
}

// Routes lists the operations of /openapi.json, as in "GET /v1/memories/{id}".
func (s *Server) Routes() []string {
	var routes []string
	for path, methods := range s.contract().Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(routes)
	return routes
}

func (c *contract) load(raw []byte) error {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(raw))
	if err = errors.Join(err, json.Unmarshal(raw, c)); err != nil {
		return err
	}
	c.patterns, c.compiler = map[string]*regexp.Regexp{}, jsonschema.NewCompiler()
	for path := range c.Paths {
		c.patterns[path] = regexp.MustCompile("^" + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "[^/]+") + "$")
	}
	c.compiler.AssertFormat()
	return c.compiler.AddResource("urn:openapi", document)
}

// route returns the operation's path that fits a request's with the fewest parameters.
func (c *contract) route(method, path string) (best string) {
	for route, pattern := range c.patterns {
		if _, has := c.Paths[route][method]; has && pattern.MatchString(path) && (best == "" || strings.Count(route, "{") < strings.Count(best, "{")) {
			best = route
		}
	}
	return best
}

func (c *contract) check(method, path string, status int, mediaType string, body any) error {
	method = strings.ToLower(method)
	route, key := c.route(method, path), strconv.Itoa(status)
	if status >= http.StatusBadRequest {
		key = "default"
	}
	switch {
	case route == "" && !strings.HasPrefix(path, "/v1/"):
		return nil // another door, with its own protocol
	case route == "" && key == "default":
		route, method = "/v1/status", "get" // every error has the same shape
	}
	if _, listed := c.Paths[route][method].Responses[key].Content[mediaType]; !listed {
		return fmt.Errorf("it lists no such answer of type %q", mediaType)
	}
	if mediaType != jsonType {
		return nil
	}
	c.mu.Lock()
	schema, err := c.compiler.Compile(fmt.Sprintf("urn:openapi#/paths/%s/%s/responses/%s/content/application~1json/schema",
		url.PathEscape(strings.ReplaceAll(route, "/", "~1")), method, key))
	c.mu.Unlock()
	if err != nil {
		return err
	}
	return schema.Validate(body)
}
