package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/types"
	"maps"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

var update = flag.Bool("update", false, "add what is new to testdata/surface.txt")

const module = "github.com/hyphel-memory/hyphel/"

// Programs are written against the lines of testdata/surface.txt, so none may go away.
func TestNothingThatWasOfferedHasGone(t *testing.T) {
	t.Parallel()
	offered := map[string]bool{}
	add := func(format string, args ...any) { offered[fmt.Sprintf(format, args...)] = true }
	s := apitest.New(t)
	addCommands(newApp().rootCommand(), add)
	addRoutes(s.OK("GET /openapi.json").Data, add)
	addTools(t, s, add)
	for _, p := range loadPackages(t, packages.NeedTypes) {
		addNames(strings.TrimPrefix(p.PkgPath, module), p.Types, add)
	}

	recorded, err := os.ReadFile("testdata/surface.txt")
	if err != nil {
		t.Fatal(err)
	}
	fresh := maps.Clone(offered)
	for line := range strings.Lines(string(recorded)) {
		if line = strings.TrimSpace(line); !offered[line] {
			t.Errorf("gone or changed: %s", line)
		}
		delete(fresh, line)
	}
	if *update && !t.Failed() {
		err = os.WriteFile("testdata/surface.txt", []byte(strings.Join(slices.Sorted(maps.Keys(offered)), "\n")+"\n"), 0o644)
	} else if len(fresh) > 0 {
		err = fmt.Errorf("to promise these too, run this test with -update: %q", slices.Sorted(maps.Keys(fresh)))
	}
	if err != nil {
		t.Error(err)
	}
}

func loadPackages(t *testing.T, mode packages.LoadMode) []*packages.Package {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | mode, Env: append(os.Environ(), "CGO_ENABLED=0")}, module+"...")
	if err != nil || packages.PrintErrors(all) > 0 || len(all) < 20 {
		t.Fatalf("loaded %d packages: %v", len(all), err)
	}
	return all
}

func addCommands(cmd *cobra.Command, add func(string, ...any)) {
	add("command %s", cmd.CommandPath())
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if add("command %s --%s %s", cmd.CommandPath(), f.Name, f.Value.Type()); f.Shorthand != "" {
			add("command %s -%s", cmd.CommandPath(), f.Shorthand)
		}
	})
	for _, child := range cmd.Commands() {
		addCommands(child, add)
	}
}

// addFields gives each property and named parameter at the top of a part of a schema.
func addFields(owner string, node any, add func(string, ...any)) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			addFields(owner, item, add)
		}
	case map[string]any:
		properties, has := node["properties"].(map[string]any)
		for name := range properties {
			add("%s %s", owner, name)
		}
		if name, isParameter := node["name"].(string); isParameter {
			add("%s %s", owner, name)
		} else if !has {
			addFields(owner, slices.Collect(maps.Values(node)), add)
		}
	}
}

func addRoutes(document any, add func(string, ...any)) {
	part := func(node any, name string) map[string]any { return node.(map[string]any)[name].(map[string]any) }
	for path, methods := range part(document, "paths") {
		for method, operation := range methods.(map[string]any) {
			route, fields := "route "+strings.ToUpper(method)+" "+path, operation.(map[string]any)
			add("%s", route)
			addFields(route, []any{fields["parameters"], fields["requestBody"]}, add)
		}
	}
	for name, schema := range part(part(document, "components"), "schemas") {
		addFields("schema "+name, schema, add)
	}
}

func addTools(t *testing.T, s *apitest.Server, add func(string, ...any)) {
	for _, compat := range []string{"", "?compat=reference"} {
		request := s.Request("POST /mcp"+compat, apitest.J{"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
		request.Header.Set("Accept", "application/json, text/event-stream")
		request.Header.Set("Content-Type", "application/json")
		answer, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		var listed struct{ Result mcp.ListToolsResult }
		if err := errors.Join(json.NewDecoder(answer.Body).Decode(&listed), answer.Body.Close()); err != nil {
			t.Fatal(err)
		}
		for _, tool := range listed.Result.Tools {
			add("tool %s", tool.Name)
			addFields("tool "+tool.Name, tool.InputSchema, add)
		}
	}
}

// documentedNames are the Go names that docs/clients.md and its example program show.
var documentedNames = strings.Fields("api.Open api.Options api.Endpoint api.Server api.RoleHeader recall.Memory recall.Context recall.Prompt")

func addNames(name string, p *types.Package, add func(string, ...any)) {
	// Without the names of parameters, which a caller does not see.
	describe := func(o types.Object) string {
		return parameterName.ReplaceAllString(types.TypeString(o.Type(), (*types.Package).Name), "$1$2")
	}
	for _, exported := range p.Scope().Names() {
		o := p.Scope().Lookup(exported)
		if _, isType := o.(*types.TypeName); !slices.Contains(documentedNames, name+"."+exported) {
			continue
		} else if !isType {
			add("go %s.%s %s", name, exported, describe(o))
			continue
		}
		add("go %s.%s", name, exported)
		var members []types.Object
		if fields, isStruct := o.Type().Underlying().(*types.Struct); isStruct {
			for i := range fields.NumFields() {
				if fields.Tag(i) != `surface:"-"` {
					members = append(members, fields.Field(i))
				}
			}
		}
		for _, of := range []types.Type{o.Type(), types.NewPointer(o.Type())} {
			for method := range types.NewMethodSet(of).Methods() {
				if len(method.Index()) == 1 {
					members = append(members, method.Obj())
				}
			}
		}
		for _, member := range members {
			if member.Exported() {
				add("go %s.%s.%s %s", name, exported, member.Name(), describe(member))
			}
		}
	}
}

var parameterName = regexp.MustCompile(`(\(|, )[a-zA-Z_]\w* ([^ ])`)

// layers is the order in which packages may import each other. The leaves come last. A package
// is in the layer of the longest path that it starts with.
var layers = strings.Fields(`cmd clients api chat interview importer mdsync export learn recall index audience
	internal/jobs settings internal/screen internal/paging internal/reference graph language entities web data entities/labels internal`)

func TestImportsPointDown(t *testing.T) {
	t.Parallel()
	layerOf := func(importPath string) int {
		for dir := strings.TrimPrefix(importPath, module); dir != "."; dir = path.Dir(dir) {
			if i := slices.Index(layers, dir); i >= 0 {
				return i
			}
		}
		return -1
	}
	for _, p := range loadPackages(t, packages.NeedImports) {
		own := layerOf(p.PkgPath)
		if own < 0 {
			t.Fatalf("%s is in no layer", p.PkgPath)
		}
		for imported := range p.Imports {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			theirs := layerOf(imported)
			if theirs < own || layers[own] == "learn" && layers[theirs] == "recall" || p.PkgPath == module+"graph" && theirs < len(layers)-2 {
				t.Errorf("%s imports %s", p.PkgPath, imported)
			}
		}
	}
}
