package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/mcptools"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/internal/workspace"
	"github.com/hyphel-memory/hyphel/settings"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "mcp", Short: "Serve MCP on standard input and output, as an agent", Args: cobra.NoArgs,
		Long: "Serve MCP on standard input and output, as an agent. An assistant runs this; hyphel connect sets that up.\n\n" +
			"The project is --project, else the git repository that it runs in, else the default_project setting.",
	}
	compat := cmd.Flags().String("compat", "", "with reference, offer the tools of the MCP reference memory server")
	dir := cmd.Flags().String("dir", ".", "the folder whose git repository is the project")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a.actAsAgent(*dir)
		server, err := mcptools.New(mcptools.Options{Call: a.callRoute, Scope: a.scope, Compat: *compat, Version: api.Version()})
		if err != nil {
			return usageError{err}
		}
		return server.Run(cmd.Context(), mcptools.Patient(&mcp.StdioTransport{}))
	}
	return cmd
}

// actAsAgent gives up the owner's rights, and takes a folder's project.
func (a *app) actAsAgent(dir string) {
	a.server.Header = http.Header{api.RoleHeader: {string(settings.RoleAgent)}}
	a.scope.Project = cmp.Or(a.scope.Project, workspace.Name(dir))
}

// callRoute runs an operation that is named as in /openapi.json.
func (a *app) callRoute(ctx context.Context, pattern string, given map[string]any) (json.RawMessage, error) {
	method, path, _ := strings.Cut(pattern, " ")
	if strings.Contains(path, "{id}") {
		path = route(strings.Replace(path, "{id}", "%s", 1), given["id"])
		delete(given, "id")
	}
	raw, err := call[json.RawMessage](ctx, a, method, path, given)
	if refusal, ok := errors.AsType[*daemon.Error](err); ok && refusal.Status == http.StatusNotFound {
		err = graph.Errorf(graph.ErrNotFound, "%s", refusal.Message)
	}
	return raw, err
}
