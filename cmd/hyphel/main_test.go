package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
)

// TestMain puts this binary on the PATH as hyphel, where it also serves as the
// background server.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"hyphel": main}) }

// isolated is the environment of a Hyphel that keeps to one folder and a free port.
func isolated(dir string) []string {
	return []string{
		"HYPHEL_DATA=" + filepath.Join(dir, "home"), "HYPHEL_MODELS=" + filepath.Join(dir, "models"),
		"HYPHEL_ADDR=127.0.0.1:0", "HYPHEL_OFFLINE=true", "HYPHEL_IDLE=2m", "TZ=UTC",
		"GORACE=atexit_sleep_ms=0", // or each command lingers for a second
	}
}

// withReader is what gives an isolated Hyphel the reader's and the judge's models, and no other.
func withReader(t *testing.T) []string {
	models := t.TempDir()
	for name, dir := range map[string]string{hub.DefaultEmbedder: modeltest.Dir(t), hub.Judge: modeltest.JudgeDir(t)} {
		if err := os.Symlink(dir, filepath.Join(models, filepath.Base(name))); err != nil {
			t.Fatal(err)
		}
	}
	return []string{"HYPHEL_MODELS=" + models, "HYPHEL_EMBED_MODEL=none", "HYPHEL_RERANK_MODEL=none"}
}

func TestScripts(t *testing.T) {
	reader := withReader(t)
	model := llmtest.New(t)
	model.Respond(parrot)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, isolated(env.WorkDir)...)
			env.Defer(func() {
				for _, name := range []string{"home", "second"} {
					if _, err := daemon.Dir(filepath.Join(env.WorkDir, name)).Stop(t.Context()); err != nil {
						t.Error(err)
					}
				}
			})
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "capture": capture, "private": private,
			"reader": func(ts *testscript.TestScript, _ bool, _ []string) {
				for _, variable := range reader {
					name, value, _ := strings.Cut(variable, "=")
					ts.Setenv(name, value)
				}
			},
			"llm": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Setenv("HYPHEL_LLM_URL", model.URL)
				ts.Setenv("HYPHEL_LLM_MODEL", "scripted")
			},
		},
	})
}

// parrot is the model of the scripts. It repeats what it was sent, unless the last
// message is "fail now" or "call TOOL ARGUMENTS".
func parrot(r llm.Request) llmtest.Step {
	switch words := strings.SplitN(r.Messages[len(r.Messages)-1].Content, " ", 3); words[0] {
	case "fail":
		return llmtest.Step{Status: 400, Text: "no such model"}
	case "call":
		return llmtest.Step{Calls: []llm.ToolCall{{ID: "1", Name: words[1], Arguments: words[2]}}}
	}
	text := ""
	for _, m := range r.Messages {
		text += m.Role + ": " + m.Content + "\n"
	}
	text += "tools:"
	for _, tool := range r.Tools {
		text += " " + tool.Name
	}
	return llmtest.Step{Text: text}
}

// exits STATUS ARGS... runs hyphel, which has to fail with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	var exit *exec.ExitError
	if err := ts.Exec("hyphel", args[1:]...); !errors.As(err, &exit) || fmt.Sprint(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// capture NAME PATTERN sets a variable to the pattern's group in the last output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], strings.TrimSpace(match[1]))
}

// private PATH... checks that only the owner can read these, and all inside them.
func private(ts *testscript.TestScript, _ bool, args []string) {
	for _, root := range args {
		ts.Check(filepath.WalkDir(ts.MkAbs(root), func(path string, _ fs.DirEntry, err error) error {
			if info, statErr := os.Stat(path); statErr == nil && info.Mode().Perm()&0o077 != 0 {
				return fmt.Errorf("%s has mode %v", path, info.Mode())
			}
			return err
		}))
	}
}
