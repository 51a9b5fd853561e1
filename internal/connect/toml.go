package connect

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const serversTable = "mcp_servers"

// readTOML returns Hyphel's entry, or nil, and all the rest in one spelling.
func readTOML(text string) (own map[string]any, rest string, err error) {
	all := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &all); err != nil {
		where := ""
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			where = fmt.Sprintf("line %d: ", line)
		}
		return nil, "", fmt.Errorf("it is not valid TOML (%s%s)", where, strings.TrimPrefix(err.Error(), "toml: "))
	}
	if servers, ok := all[serversTable].(map[string]any); ok {
		own, _ = servers[name].(map[string]any)
		if delete(servers, name); len(servers) == 0 {
			delete(all, serversTable)
		}
	}
	return own, fmt.Sprint(all), nil
}

// withoutTable takes out Hyphel's table and those inside it. Comments stay.
func withoutTable(text string) string {
	var kept strings.Builder
	inside := false
	for line := range strings.Lines(text) {
		plain := strings.NewReplacer(" ", "", "\t", "", `"`, "", "'", "").Replace(strings.TrimSpace(line))
		if strings.HasPrefix(plain, "[") {
			after, ours := strings.CutPrefix(plain, "["+serversTable+"."+name)
			inside = ours && (strings.HasPrefix(after, "]") || strings.HasPrefix(after, "."))
		}
		if !inside || strings.HasPrefix(plain, "#") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// withEntry returns a text with Hyphel's entry replaced, or with nil removed. It
// edits lines, since the library keeps no comments, and then checks the result.
func withEntry(text, rest string, entry map[string]any) (string, error) {
	newline := newlineOf(text)
	edited := strings.TrimRight(withoutTable(text), "\r\n")
	if edited != "" {
		edited += newline
	}
	if entry != nil {
		table, err := toml.Marshal(map[string]any{serversTable: map[string]any{name: entry}})
		if err != nil {
			return "", err
		}
		if edited != "" {
			edited += newline
		}
		edited += strings.ReplaceAll(strings.TrimPrefix(string(table), "["+serversTable+"]\n"), "\n", newline)
	}
	if own, after, err := readTOML(edited); err != nil || after != rest || fmt.Sprint(own) != fmt.Sprint(entry) {
		return "", fmt.Errorf("its servers are not written as [%s.NAME] tables, so edit it by hand", serversTable)
	}
	return edited, nil
}

// tomlServer is Codex's configuration.
func tomlServer(server map[string]any) format {
	add := func(text string) (string, string, error) {
		own, rest, err := readTOML(text)
		entry := map[string]any{}
		maps.Copy(entry, own)
		if maps.Copy(entry, server); err != nil || fmt.Sprint(entry) == fmt.Sprint(own) {
			return text, "", err
		}
		text, err = withEntry(text, rest, entry)
		return text, fmt.Sprintf("+ %s.%s: %s", serversTable, name, encoded(server, "", "")), err
	}
	remove := func(text string) (string, string, error) {
		own, rest, err := readTOML(text)
		if own == nil {
			return text, "", err
		}
		text, err = withEntry(text, rest, nil)
		return text, fmt.Sprintf("- %s.%s", serversTable, name), err
	}
	return format{add, remove, strings.TrimSpace}
}
