package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/config"
	"github.com/hyphel-memory/hyphel/internal/daemon"
)

// An app is one run of the command line.
type app struct {
	config *config.Config
	scope  graph.Scope
	json   bool
	began  bool // the arguments were understood

	server *daemon.Client
	in     *bufio.Reader
	out    io.Writer
	clock  clock
}

func newApp() *app { return &app{config: config.New(), in: bufio.NewReader(os.Stdin), out: os.Stdout} }

func (a *app) register(flags *pflag.FlagSet) {
	flags.AddFlagSet(a.config.Flags)
	flags.StringVar(&a.scope.User, "user", os.Getenv(config.Variable("user")), "whose memory (default me)")
	flags.StringVarP(&a.scope.Project, "project", "p", os.Getenv(config.Variable("project")), "the project (default: write to global, and read all)")
	flags.StringVar(&a.scope.Agent, "agent", "", "read and write as this agent")
	flags.BoolVar(&a.json, "json", false, "print JSON")
}

func (a *app) prepare(cmd *cobra.Command, _ []string) error {
	if err := cmd.ValidateFlagGroups(); err != nil {
		return err
	}
	if err := a.config.Load(); err != nil {
		return err
	}
	if _, err := graph.Zone(a.config.Timezone); err != nil {
		return err
	}
	a.began = true
	self, err := os.Executable()
	a.server = a.dir().Connect(append([]string{self, "serve", "--background"}, a.config.Args()...)...)
	return err
}

func (a *app) dir() daemon.Dir { return daemon.Dir(a.config.Data) }

// fields are those of a request.
type fields map[string]any

// set leaves out a value that is zero.
func (f fields) set(name string, value any) fields {
	if value != "" && value != 0 && value != false {
		f[name] = value
	}
	return f
}

// everywhere widens a read to all projects, unless one was named.
func (a *app) everywhere(f fields) fields {
	return f.set("project", cmp.Or(a.scope.Project, graph.AllProjects))
}

// route fills each %s of a path with a name, whatever characters it holds.
func route(pattern string, names ...any) string {
	for i, name := range names {
		names[i] = strings.ReplaceAll(url.PathEscape(fmt.Sprint(name)), ".", "%2E")
	}
	return fmt.Sprintf(pattern, names...)
}

func withQuery(path string, f fields) string {
	query := url.Values{}
	for name, value := range f {
		query.Set(name, fmt.Sprint(value))
	}
	return path + "?" + query.Encode()
}

// scoped adds what every request says of itself.
func (a *app) scoped(f fields) fields {
	all := fields{}.set("user", a.scope.User).set("agent", a.scope.Agent)
	if a.config.Flags.Changed("timezone") {
		all.set("timezone", a.config.Timezone)
	}
	maps.Copy(all, f)
	return all
}

// call makes a request, and returns its answer.
func call[T any](ctx context.Context, a *app, method, path string, f fields) (out T, err error) {
	if method == http.MethodGet || method == http.MethodDelete {
		err = a.server.Call(ctx, method, withQuery(path, a.scoped(f)), nil, &out)
	} else {
		err = a.server.Call(ctx, method, path, a.scoped(f), &out)
	}
	return out, err
}

// report makes a request, and prints its answer: as it is with --json, and
// otherwise by show.
func report[T any](ctx context.Context, a *app, method, path string, f fields, show func(T)) error {
	raw, err := call[json.RawMessage](ctx, a, method, path, f)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(raw)
	}
	var out T
	if err := json.Unmarshal(raw, &out); err != nil {
		return err
	}
	a.readClock(ctx)
	show(out)
	return nil
}

func (a *app) printJSON(v any) error {
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	if err := out.Encode(v); err != nil {
		return err
	}
	_, err := text.WriteTo(a.out)
	return err
}

// say prints the outcome of a command that has no answer of the server's to show.
func (a *app) say(asJSON any, format string, args ...any) error {
	if a.json {
		return a.printJSON(asJSON)
	}
	a.printf(format+"\n", args...)
	return nil
}

func interactive() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// ask returns the answer to a question, which is empty at the end of the input.
func (a *app) ask(question string) string {
	fmt.Fprint(os.Stderr, printable(question), " ")
	line, _ := a.readLine()
	if !interactive() {
		fmt.Fprintln(os.Stderr)
	}
	return strings.TrimSpace(line)
}

// confirm asks a question, to which anything but yes is no.
func (a *app) confirm(question string) bool {
	answer := strings.ToLower(a.ask(question + " [y/N]"))
	return answer == "y" || answer == "yes"
}
