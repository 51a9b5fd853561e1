package connect

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// name is what a client knows the server by.
const name = "hyphel"

// Clients lists the assistants that can be connected.
func Clients() []string {
	return []string{"claude-code", "claude-desktop", "cursor", "codex", "vscode"}
}

type file struct {
	path string
	format
}

// filesOf returns a client's configuration for all of the user's projects.
func filesOf(client string, command []string) ([]file, error) {
	home, homeErr := os.UserHomeDir()
	config, configErr := os.UserConfigDir()
	if err := cmp.Or(homeErr, configErr); err != nil {
		return nil, err
	}
	flags := slices.Concat(command[1:], []string{"--agent", client})
	server := map[string]any{"type": "stdio", "command": command[0], "args": slices.Concat([]string{"mcp"}, flags)}
	switch client {
	case "claude-code":
		dir := os.Getenv("CLAUDE_CONFIG_DIR")
		return []file{
			{filepath.Join(cmp.Or(dir, home), ".claude.json"), jsonServer("mcpServers", server)},
			{filepath.Join(cmp.Or(dir, filepath.Join(home, ".claude")), "settings.json"), jsonHooks(forShell(slices.Concat([]string{command[0], "hook"}, flags)))},
		}, nil
	case "claude-desktop":
		delete(server, "type")
		return []file{{filepath.Join(config, "Claude", "claude_desktop_config.json"), jsonServer("mcpServers", server)}}, nil
	case "cursor": // which need not start a server in the workspace
		server["args"] = slices.Concat([]string{"mcp"}, flags, []string{"--dir", "${workspaceFolder}"})
		return []file{{filepath.Join(home, ".cursor", "mcp.json"), jsonServer("mcpServers", server)}}, nil
	case "codex":
		delete(server, "type")
		return []file{{filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")), "config.toml"), tomlServer(server)}}, nil
	case "vscode":
		return []file{{filepath.Join(config, "Code", "User", "mcp.json"), jsonServer("servers", server)}}, nil
	}
	return nil, fmt.Errorf("the client must be one of %s", strings.Join(Clients(), ", "))
}

func forShell(words []string) string {
	for i, word := range words {
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/=:._-") != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
