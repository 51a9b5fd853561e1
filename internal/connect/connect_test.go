package connect

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var command = []string{"/opt/my tools/hyphel", "--data=/data"}

// pathOf gives the test a home of its own, and returns a client's last file in it.
func pathOf(t *testing.T, client string) string {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "AppData", "XDG_CONFIG_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR"} {
		t.Setenv(variable, home)
	}
	files, err := filesOf(client, command)
	must(t, err)
	return files[len(files)-1].path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func textOf(path string) string {
	raw, _ := os.ReadFile(path)
	return string(raw)
}

func run(t *testing.T, client string, command []string, undo bool) (changed int) {
	t.Helper()
	changes, err := Plan(client, command, undo)
	must(t, err)
	for _, c := range changes {
		must(t, c.Apply())
	}
	return len(changes)
}

// keeps reports whether a text has all of another's characters, in order.
func keeps(text, old string) bool {
	for _, r := range old {
		var found bool
		if _, text, found = strings.Cut(text, string(r)); !found {
			return false
		}
	}
	return true
}

func TestConnectKeepsTheRestAndCanBeRepeatedAndUndone(t *testing.T) {
	for client, texts := range map[string][]string{
		"cursor":         {"", "{}", `{"mcpServers":{"a":{"command":"x"}},"big":12345678901234567890}`, "\ufeff{\r\n\t\"mcpServers\": {}\r\n}\r\n"},
		"claude-desktop": {"{\n    \"globalShortcut\": \"<é>\"\n}\n"},
		"vscode":         {"// mine", "{\n  // first\n  \"servers\": { /* none */ },\n  \"inputs\": [],\n}"},
		"claude-code":    {`{"model": "opus"}`, `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "my-hyphel hook"}]}], "PostToolUse": []}}`},
		"codex":          {"", "# mine\r\nmodel = \"o3\"\r\n\r\n[mcp_servers.hyphel2]\r\nargs = [\r\n  \"a\", # why\r\n]", "[mcp_servers]\n"},
	} {
		for i, old := range texts {
			t.Run(fmt.Sprint(client, i), func(t *testing.T) {
				path := pathOf(t, client)
				write(t, path, old)
				run(t, client, command, false)
				text := textOf(path)
				if !strings.Contains(text, command[0]) || !keeps(text, old) || json.Valid([]byte(old)) && !json.Valid([]byte(text)) ||
					strings.Contains(old, "\r") && strings.Count(text, "\n") != strings.Count(text, "\r\n") {
					t.Errorf("connected, it is:\n%s", text)
				}
				if run(t, client, command, false) != 0 {
					t.Error("a second run changed something")
				}
				run(t, client, []string{"/moved/hyphel"}, false)
				if text := textOf(path); strings.Contains(text, command[0]) || textOf(path+BackupSuffix) != old {
					t.Errorf("after the program moved, the backup is %q and the file:\n%s", textOf(path+BackupSuffix), text)
				}
				if run(t, client, command, true); textOf(path) != old {
					t.Errorf("undone, it is:\n%s", textOf(path))
				}
			})
		}
	}
}

func TestUndoRemovesAFileThatConnectMade(t *testing.T) {
	for _, client := range Clients() {
		path := pathOf(t, client)
		if run(t, client, command, false) != run(t, client, command, true) || run(t, client, command, true) != 0 {
			t.Errorf("%s: undo does not match connect", client)
		}
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is left: %s", path, textOf(path))
		}
	}
}

func TestWhatTheUserAddsLaterStays(t *testing.T) {
	for _, c := range []struct{ client, text, undone string }{
		{"cursor", `{"mcpServers": {"a": {} , "hyphel": {"command": "old", "env": {"KEPT": "1"}}}}`, `{"mcpServers": {"a": {} }}`},
		{"codex", "[mcp_servers.hyphel]\ncommand = 'old'\n[mcp_servers.hyphel.env]\nKEPT = '1'\n# b's\n[b]\nc = 1\n", "# b's\n[b]\nc = 1\n"},
		{"claude-code", `{"hooks": {"Stop": [{"hooks": [{"command": "KEPT"}, {"command": "hyphel hook"}]}]}}`, `"Stop":[{"hooks":[{"command":"KEPT"}]}]`},
	} {
		path := pathOf(t, c.client)
		write(t, path, c.text)
		if run(t, c.client, command, false); !strings.Contains(textOf(path), "KEPT") {
			t.Errorf("%s, connected: %s", c.client, textOf(path))
		}
		run(t, c.client, command, true)
		tight := func(text string) string { return strings.Join(strings.Fields(text), "") }
		if text := textOf(path); !strings.Contains(tight(text), tight(c.undone)) || strings.Contains(text, name) {
			t.Errorf("%s, undone: %s", c.client, text)
		}
	}
}

func TestFileThatCannotBeEditedSafelyIsRefused(t *testing.T) {
	for _, c := range []struct{ client, text, words string }{
		{"claude-code", "{\n\"a\": 1\n\"b\": 2}", "line 3"}, {"cursor", "[]", "not a JSON object"}, {"cursor", `{"mcpServers": []}`, "mcpServers must be"},
		{"vscode", "\xff\xfe{\x00}\x00", "UTF-8"}, {"codex", "a = 1\nb =\n", "line 2"}, {"codex", "mcp_servers = { hyphel = { command = 'x' } }", "by hand"},
	} {
		write(t, pathOf(t, c.client), c.text)
		if changes, err := Plan(c.client, command, false); len(changes) > 0 || !strings.Contains(fmt.Sprint(err), c.words) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.words)
		}
	}
}

func TestLinkedFileStaysALinkAndARivalsWriteIsNotLost(t *testing.T) {
	path, target := pathOf(t, "codex"), filepath.Join(t.TempDir(), "dotfile")
	write(t, target, "a = 1\n")
	if os.Symlink(target, path) != nil {
		t.Skip("no symbolic links here")
	}
	changes, err := Plan("codex", command, false)
	must(t, err)
	write(t, target, "a = 2\n")
	if changes[0].Apply() == nil {
		t.Error("a stale change was applied")
	}
	if run(t, "codex", command, false); !strings.HasPrefix(textOf(target), "a = 2\n\n[mcp_servers.hyphel]") {
		t.Errorf("the link's target is %s", textOf(target))
	}
}
