package mdsync

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/learntest"
	"github.com/hyphel-memory/hyphel/settings"
)

const globalPage = "wiki/Global memories.md"

var errKilled = errors.New("killed")

// A hookedStore lets a test act before each of a sync's transactions, or fail it.
type hookedStore struct {
	graph.Store
	before func() error
}

func (s *hookedStore) Update(ctx context.Context, user string, fn func(graph.Writer) error) error {
	if s.before != nil {
		if err := s.before(); err != nil {
			return err
		}
	}
	return s.Store.Update(ctx, user, fn)
}

type tester interface {
	Helper()
	Fatalf(string, ...any)
	Context() context.Context
}

// A world is one user and one folder.
type world struct {
	*parts
	t         tester
	user, dir string
	now       time.Time
}

type parts struct {
	store    *hookedStore
	writer   *learn.Writer
	eraser   *erase.Eraser
	settings *settings.Source
	syncer   *Syncer
}

func newParts(t *testing.T) *parts {
	store := &hookedStore{Store: graphtest.Open(t)}
	p := learntest.On(t, store)
	return &parts{store, p.Writer, p.Eraser, p.Settings, New(p.Writer, t.TempDir())}
}

var start = learntest.Now

func (p *parts) world(t tester, under string) *world {
	user := graph.NewID()
	p.store.before = nil
	return &world{p, t, user, filepath.Join(under, user), start}
}

// each runs behaviours on one store, with a user for each.
func each(t *testing.T, groups ...map[string]func(*world)) {
	p := newParts(t)
	for _, behaviours := range groups {
		for name, behaviour := range behaviours {
			t.Run(name, func(t *testing.T) { behaviour(p.world(t, t.TempDir())) })
		}
	}
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

func (w *world) want(ok bool, format string, args ...any) {
	w.t.Helper()
	if !ok {
		w.t.Fatalf(format+"\nin %q", append(args, w.files())...)
	}
}

func (w *world) frame(project string) settings.Frame {
	f, err := w.settings.Frame(w.t.Context(), settings.Call{Scope: graph.Scope{User: w.user, Project: project}, Now: w.now})
	w.must(err)
	return f
}

func (w *world) tell(project string, s learn.Statement) graph.Memory {
	w.t.Helper()
	m, _, err := w.writer.Remember(w.t.Context(), w.frame(project), s)
	w.must(err)
	return m
}

func (w *world) remember(content string) graph.Memory {
	return w.tell("", learn.Statement{Content: content})
}

func (w *world) patch(p learn.Patch) {
	w.t.Helper()
	_, err := w.writer.Edit(w.t.Context(), w.frame(""), p)
	w.must(err)
}

func (w *world) forget(id string) {
	w.t.Helper()
	_, err := w.eraser.Memory(w.t.Context(), w.frame(""), erase.Deletion{ID: id})
	w.must(err)
}

func (w *world) try(req Request) (Report, error) {
	req.Dir = w.dir
	return w.syncer.Sync(w.t.Context(), w.frame(graph.AllProjects), req)
}

func (w *world) sync(req ...Request) Report {
	w.t.Helper()
	r, err := w.try(append(req, Request{})[0])
	w.must(err)
	return r
}

func (w *world) view(fn func(graph.Reader) error) { w.must(w.store.View(w.t.Context(), w.user, fn)) }

func (w *world) memories() (all []graph.Memory) {
	w.view(func(r graph.Reader) (err error) {
		all, err = graph.Collect(r.Memories())
		return err
	})
	return all
}

func (w *world) find(content string) graph.Memory {
	w.t.Helper()
	all := w.memories()
	i := slices.IndexFunc(all, func(m graph.Memory) bool { return m.Content == content })
	w.want(i >= 0, "no memory says %q", content)
	return all[i]
}

func (w *world) wantActive(contents ...string) {
	w.t.Helper()
	var got []string
	for _, m := range w.memories() {
		if m.Lifecycle == graph.Active {
			got = append(got, m.Content)
		}
	}
	slices.Sort(got)
	w.want(slices.Equal(got, slices.Sorted(slices.Values(contents))), "active: got %q, want %q", got, contents)
}

func (w *world) files() map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(w.dir), ".", func(name string, e fs.DirEntry, err error) error { // it may be missing
		if err == nil && e.Type().IsRegular() {
			files[name] = w.read(name)
		}
		return err
	})
	return files
}

// holding lists the files that have a text in them or in their name.
func (w *world) holding(text string) (names []string) {
	for name, content := range w.files() {
		if strings.Contains(name+content, text) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (w *world) wantIn(text string, names ...string) {
	w.t.Helper()
	w.want(slices.Equal(w.holding(text), names), "%q is in %q, want %q", text, w.holding(text), names)
}

func (w *world) read(name string) string {
	raw, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(raw)
}

func (w *world) save(name, text string) {
	w.must(os.MkdirAll(filepath.Dir(filepath.Join(w.dir, name)), 0o700))
	w.must(os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600))
}

func (w *world) add(name, line string) { w.save(name, w.read(name)+line+"\n") }

func (w *world) replace(name, old, with string) {
	w.t.Helper()
	w.want(strings.Contains(w.read(name), old), "%s lacks %q", name, old)
	w.save(name, strings.Replace(w.read(name), old, with, 1))
}

// cut removes the line that has a text, and returns it.
func (w *world) cut(name, text string) string {
	w.t.Helper()
	line := regexp.MustCompile(`(?m)^.*` + regexp.QuoteMeta(text) + `.*\n`).FindString(w.read(name))
	w.want(line != "", "%s lacks %q", name, text)
	w.replace(name, line, "")
	return strings.TrimSuffix(line, "\n")
}

// wantSettled checks that another sync has nothing to do.
func (w *world) wantSettled(req ...Request) {
	w.t.Helper()
	r := w.sync(req...)
	w.want(r.Added+r.Edited+r.Archived+r.Restored+r.Conflicts+len(r.Written)+len(r.Removed) == 0, "another sync did %+v", r)
}
