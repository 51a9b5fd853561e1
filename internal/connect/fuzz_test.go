package connect

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// fuzzEdits checks that adding is done in one go, and that removing then leaves
// what removing alone would have.
func fuzzEdits(f *testing.F, kind format, meaning func(string) string, seeds ...string) {
	for _, seed := range append(seeds, "") {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			return
		}
		without, _, removeErr := kind.remove(text)
		added, _, err := kind.add(text)
		if removeErr != nil || err != nil {
			return
		}
		if _, summary, err := kind.add(added); summary != "" || err != nil {
			t.Fatalf("adding again to %q: %q, %v", added, summary, err)
		}
		removed, summary, err := kind.remove(added)
		if summary == "" || err != nil || meaning(removed) != meaning(without) {
			t.Errorf("removing from %q left %q and %v, want the same as %q", added, removed, err, without)
		}
	})
}

func someServer() map[string]any {
	return map[string]any{"command": "/bin/hyphel", "args": []string{"mcp"}}
}

func FuzzJSONServer(f *testing.F) {
	fuzzEdits(f, jsonServer("servers", someServer()), bareJSON,
		"// mine\r\n{\r\n\t\"servers\": {\"a\": {}, /* b */ \"hyphel\": {\"env\": {}},},\r\n}", `{"servers":null,"n":1e3} // end`)
}

func FuzzJSONHooks(f *testing.F) {
	fuzzEdits(f, jsonHooks("/bin/hyphel hook"), bareJSON,
		`{"hooks":{"Stop":[/* a */{"hooks":[{"command":"say"},{"command":"hyphel hook"}]},],"SessionStart":[]}}`, `{"hooks":null} // end`)
}

func FuzzTOMLServer(f *testing.F) {
	meaning := func(text string) string {
		_, rest, _ := readTOML(text)
		return rest
	}
	fuzzEdits(f, tomlServer(someServer()), meaning,
		"model = 'a' # b\r\n[mcp_servers.\"hyphel\"]\r\ncommand = 'x'\r\n[mcp_servers.hyphel.env]\r\nA = 'b'\n[c]\nd = [1]")
}
