package mdsync

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
	"github.com/hyphel-memory/hyphel/learn"
)

// A history is random work on both sides. Each text that is written is one word of its
// own, and the history notes what may become of it.
type history struct {
	*world
	t       *rapid.T
	request Request
	n       int

	written  map[string]bool   // must be in some version of a memory
	retired  map[string]bool   // was removed or replaced, so need not be active
	deleted  map[string]bool   // must be nowhere
	prose    []string          // must be in a file
	lineOf   map[string]string // the word that a word replaced in a file
	buffers  map[string]string // what an editor last saved, and may save again
	unsynced map[string]bool   // files saved since the last whole sync
}

var wordPattern = regexp.MustCompile(`W\d+X`)

func (h *history) word() string {
	h.n++
	word := fmt.Sprintf("W%dX", h.n)
	h.written[word] = true
	return word
}

func pick[T any](t *rapid.T, from []T) T {
	if len(from) == 0 {
		t.Skip("there is none")
	}
	return from[rapid.IntRange(0, len(from)-1).Draw(t, "which")]
}

func (h *history) file() string { return pick(h.t, slices.Sorted(maps.Keys(h.files()))) }

func (h *history) line() (file, word string) {
	file = h.file()
	return file, pick(h.t, wordPattern.FindAllString(h.read(file), -1))
}

func (h *history) saved(file string) { h.buffers[file], h.unsynced[file] = h.read(file), true }

// overwritten notes that a person changed a word in a file, perhaps before any sync saw it.
func (h *history) overwritten(word string) {
	if h.retired[word] = true; !h.stored()[word] {
		delete(h.written, word)
	}
}

func (h *history) versions(m graph.Memory) (all []string) {
	h.view(func(r graph.Reader) error {
		versions, err := graph.AllVersions(r, m)
		for _, v := range versions {
			all = append(all, wordPattern.FindString(v.Content))
		}
		return err
	})
	return all
}

func (h *history) stored() map[string]bool {
	stored := map[string]bool{}
	for _, m := range h.memories() {
		for _, word := range h.versions(m) {
			stored[word] = true
		}
	}
	return stored
}

func (h *history) actions() map[string]func(*rapid.T) {
	whole := func(*rapid.T) {
		h.sync(h.request)
		clear(h.unsynced)
	}
	return map[string]func(*rapid.T){
		"remember": func(t *rapid.T) {
			s := learn.Statement{Content: h.word() + pick(t, []string{"", "", "\n\n- more"})}
			if name := pick(t, []string{"", "Ana", "Bo"}); name != "" {
				s = about(name, s.Content)
			}
			h.tell(pick(t, []string{"", "atlas"}), s)
		},
		"edit a memory": func(t *rapid.T) {
			m := pick(t, h.memories())
			word := h.word()
			h.retired[wordPattern.FindString(m.Content)], h.retired[word] = true, m.Lifecycle != graph.Active
			h.patch(learn.Patch{ID: m.ID, Content: &word})
		},
		"archive": func(t *rapid.T) {
			m := pick(t, h.memories())
			h.retired[wordPattern.FindString(m.Content)] = true
			h.patch(learn.Patch{ID: m.ID, Lifecycle: graph.Archived})
		},
		"delete": func(t *rapid.T) {
			m := pick(t, h.memories())
			for _, word := range h.versions(m) {
				h.deleted[word] = true
			}
			h.forget(m.ID)
		},
		"add a line": func(*rapid.T) {
			file := h.file()
			h.add(file, "- "+h.word())
			h.saved(file)
		},
		"add prose": func(*rapid.T) {
			file := h.file()
			h.prose = append(h.prose, fmt.Sprintf("Prose %d.", len(h.prose)))
			h.add(file, h.prose[len(h.prose)-1])
			h.saved(file)
		},
		"edit a line": func(*rapid.T) {
			file, old := h.line()
			word := h.word()
			h.overwritten(old)
			h.replace(file, old, word)
			h.lineOf[word] = old
			h.saved(file)
		},
		"remove a line": func(*rapid.T) {
			file, word := h.line()
			h.overwritten(word)
			h.replace(file, regexp.MustCompile(`- `+word+`(\n\n  \\- more)?.*\n`).FindString(h.read(file)), "")
			h.saved(file)
		},
		"lose a file": func(t *rapid.T) {
			file := h.file()
			if h.unsynced[file] || strings.Contains(h.read(file), "Prose") {
				t.Skip("a person would lose their own work")
			}
			h.must(os.Remove(filepath.Join(h.dir, file)))
		},
		"save an older copy": func(t *rapid.T) {
			file := pick(t, slices.Sorted(maps.Keys(h.buffers)))
			h.save(file, h.buffers[file])
		},
		"sync": whole, "sync again": whole,
		"kill a sync": func(t *rapid.T) {
			left := rapid.IntRange(0, 5).Draw(t, "transactions")
			h.store.before = func() error {
				if left--; left < 0 {
					return errKilled
				}
				return nil
			}
			if _, err := h.try(h.request); !errors.Is(err, errKilled) {
				h.must(err)
			}
			h.store.before = nil
		},
	}
}

// withDeleted reports whether a word was deleted, or was an edit of a line that was.
func (h *history) withDeleted(word string) bool {
	return word != "" && (h.deleted[word] || h.withDeleted(h.lineOf[word]))
}

func (h *history) check() {
	h.request.Missing = Restore
	h.sync(h.request)
	h.wantSettled(h.request)
	stored, active := h.stored(), map[string]bool{}
	for _, m := range h.memories() {
		word := wordPattern.FindString(m.Content)
		if m.Lifecycle != graph.Active {
			continue
		}
		h.want(!active[word], "%s is two memories", word)
		active[word] = true
		home := map[string]string{"": globalPage, "atlas": "wiki/atlas (project).md"}[m.Project]
		h.want(strings.Count(h.read(home), word) == 1, "%s is not once on %s", word, home)
	}
	for word := range h.written {
		h.want(!h.deleted[word] || !stored[word], "%s came back", word)
		h.want(h.withDeleted(word) || stored[word] && (active[word] || h.retired[word]), "%s was lost", word)
	}
	for name, text := range h.files() {
		for _, word := range wordPattern.FindAllString(text, -1) {
			h.want(active[word], "%s has %s, which is not active", name, word)
		}
	}
	for _, prose := range h.prose {
		h.want(len(h.holding(prose)) > 0, "%q was lost", prose)
	}
}

func TestAnyEditsOnBothSidesConvergeWithNothingLost(t *testing.T) {
	fewRepeatableChecks()
	p, dir := newParts(t), t.TempDir()
	p.writer.Reader = readertest.WithoutModel(t) // which would take some of the invented words for names
	rapid.Check(t, func(t *rapid.T) {
		h := &history{
			world: p.world(t, dir), t: t, request: Request{MaxLines: pick(t, []int{12, 200})},
			written: map[string]bool{}, retired: map[string]bool{}, deleted: map[string]bool{},
			lineOf: map[string]string{}, buffers: map[string]string{}, unsynced: map[string]bool{},
		}
		h.tell("atlas", about("Ana", h.word()))
		h.tell("", about("Ana", h.word()))
		h.sync(h.request)
		t.Repeat(h.actions())
		h.check()
	})
}

// fewRepeatableChecks keeps a plain run short, since each check takes a real store and real files, and
// makes it the same every time. With -rapid.checks, a run tries new cases.
func fewRepeatableChecks() {
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = errors.Join(checks.Value.Set("20"), flag.Set("rapid.seed", "1"))
	}
}
