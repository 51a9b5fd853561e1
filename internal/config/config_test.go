package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/internal/config"
)

// load reads a hyphel.yaml and flags, with only the given variables set.
func load(t *testing.T, file string, variables map[string]string, args ...string) (*config.Config, error) {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "HYPHEL_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range variables {
		t.Setenv(name, value)
	}
	data, c := t.TempDir(), config.New()
	if err := os.WriteFile(filepath.Join(data, "hyphel.yaml"), []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := c.Flags.Parse(append(args, "--data", data)); err != nil {
		t.Fatal(err)
	}
	return c, c.Load()
}

func TestFlagsComeBeforeVariablesAndThoseBeforeTheFile(t *testing.T) {
	c, err := load(t, "addr: file\ntimezone: file\nidle: 2m\nmodels: mine\nembed_key: hidden\n",
		map[string]string{"HYPHEL_ADDR": "variable", "HYPHEL_TIMEZONE": "variable"}, "--addr", "flag")
	if err != nil || c.Addr != "flag" || c.Timezone != "variable" || c.Idle != 2*time.Minute || c.EmbedKey != "hidden" || c.Models != filepath.Join(c.Data, "mine") {
		t.Errorf("got %+v, %v", c, err)
	}
	if args := c.Args(); !slices.Contains(args, "--addr=flag") || strings.Contains(strings.Join(args, " "), "hidden") {
		t.Errorf("Args() = %q, want the flags and no key", args)
	}
}

func TestAFileIsReadAsPeopleWriteIt(t *testing.T) {
	for _, file := range []string{"offline: true", "offline\u00a0: true", "\ufeffOffline: yes\r\n", "---\n# a note\noffline: 'On' \nidle:\n"} {
		if c, err := load(t, file, nil); err != nil || !c.Offline || c.Addr != config.DefaultAddr {
			t.Errorf("%q: got %+v, %v", file, c, err)
		}
	}
}

func TestAFaultNamesItsKeyAndTheWayOut(t *testing.T) {
	for file, want := range map[string]string{
		"ofline: true":                     "ofline is not known; the keys are",
		"offline: perhaps":                 "offline: must be true or false",
		"idle: 15":                         "idle: must be a duration with its unit",
		"embed_url: localhost:11434":       "--embed-url",
		"embed_url: http://localhost:1/v1": "--embed-model",
		"addr: [":                          "hyphel.yaml",
	} {
		if _, err := load(t, file, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}
