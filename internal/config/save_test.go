package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSaveKeepsTheRestOfTheFile(t *testing.T) {
	for _, old := range []string{"", "# mine", "# mine\nidle: 1m # short\n", "embed_model: other\r\nidle: 1m\r\n", "\ufeffidle: 1m"} {
		c := New()
		c.Data = t.TempDir()
		path := filepath.Join(c.Data, "hyphel.yaml")
		if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := c.Save("embed_model", "a/b"); err != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(path)
		keys, err := readFile(path)
		if err != nil || keys["embed_model"] != "a/b" || (keys["idle"] == "1m") != strings.Contains(old, "idle") || strings.Count(string(text), "#") != strings.Count(old, "#") {
			t.Errorf("%q became %q: %v", old, text, err)
		}
	}
}
