package badgerstore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// marker is in lower case, so that slugs and handles would hold it too.
const marker = "xyzzyplugh"

// filesWith returns the files under dir that hold a text, as grep would.
func filesWith(t *testing.T, dir, text string) (paths []string) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		found, err := holds(path, []byte(text))
		if found {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// holds reads in overlapping pieces, since an open store's logs are mostly holes
// and would take much memory.
func holds(path string, text []byte) (bool, error) {
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	piece := make([]byte, 1<<20)
	for offset := int64(0); ; offset += int64(len(piece) - len(text)) {
		n, err := f.ReadAt(piece, offset)
		switch {
		case bytes.Contains(piece[:n], text):
			return true, nil
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		}
	}
}

func wantErased(t *testing.T, dir string) {
	t.Helper()
	if paths := filesWith(t, dir, marker); len(paths) > 0 {
		t.Errorf("deleted text is still in %q", paths)
	}
}

func purgeDue(t *testing.T, s *Store) bool {
	t.Helper()
	usage, err := s.Usage(t.Context())
	must(t, err)
	return usage.PurgeDue
}

func TestPurgeLeavesDeletedTextInNoFile(t *testing.T) {
	s := open(t, t.TempDir())
	kept := add(t, s, large("Ines stays"), graph.Name{Name: "Ines", Type: "person"})
	inTable := add(t, s, "Early "+marker)
	must(t, s.Close()) // which moves the log into a table
	s = open(t, s.dir)

	inValueLog := add(t, s, large("Long "+marker))
	edited := add(t, s, "Ines "+marker+" was here", graph.Name{Name: "Ines " + marker, Type: "person"}, graph.Name{Name: marker, Type: "place"})
	turn := graph.Turn{ID: graph.NewID(), Conversation: "chat", Role: graph.RoleUser, Content: marker, SaidAt: time.Now()}
	must(t, s.Update(t.Context(), user, func(w graph.Writer) error {
		next := edited
		next.Content = "Nothing to see"
		_, editErr := graph.Edit(w, next, &graph.Reading{}, time.Now())
		_, _, linkErr := graph.Connect(w, edited.ID, graph.Supersedes, kept.ID, time.Now())
		_, turnErr := graph.Append(w, "", []graph.Turn{turn}, time.Now())
		return errors.Join(editErr, linkErr, turnErr)
	}))
	for _, m := range []graph.Memory{inTable, inValueLog, edited} {
		remove(t, s, m)
	}
	must(t, s.Update(t.Context(), user, func(w graph.Writer) error { return graph.DeleteTurn(w, turn.ID) }))
	if paths := filesWith(t, s.dir, marker); len(paths) < 3 {
		t.Fatalf("before the purge the text is in %q, not in a table, a log and a value log", paths)
	}

	must(t, s.Purge(t.Context()))
	wantErased(t, s.dir)
	if texts := contents(t, s); len(texts) != 1 || !texts[kept.Content] {
		t.Errorf("the store holds %d memories, or not the one that was kept", len(texts))
	}
}

func TestWritesAtEachStepOfAPurgeSurviveIt(t *testing.T) {
	s := open(t, t.TempDir())
	late := add(t, s, marker)
	var steps []string
	s.reached = func(step string) {
		steps = append(steps, step)
		contents(t, s)
		if step != "replayed" { // the one step that holds writes up
			add(t, s, step)
		}
		if step == "copied" {
			remove(t, s, late)
		}
	}
	must(t, s.Purge(t.Context()))
	if texts := contents(t, s); len(steps) != len(purgeSteps()) || len(texts) != len(steps)-1 || texts[marker] {
		t.Errorf("after the steps %q, the store holds %v", steps, texts)
	}
	if !purgeDue(t, s) {
		t.Fatal("the text was deleted after it was copied, yet no purge is due")
	}
	s.reached = func(string) {}
	must(t, s.Purge(t.Context()))
	wantErased(t, s.dir)
}

func TestReaderOutlivesTheSwap(t *testing.T) {
	s := open(t, t.TempDir())
	m := add(t, s, large("Read slowly"))
	swapped, done := make(chan struct{}), make(chan error, 1)
	s.reached = func(step string) {
		if step == "swapped" {
			close(swapped)
		}
	}
	must(t, s.View(t.Context(), user, func(r graph.Reader) error {
		go func() { done <- s.Purge(t.Context()) }()
		select {
		case <-swapped:
		case err := <-done:
			t.Fatalf("the purge ended under a reader: %v", err)
		}
		if !purgeDue(t, s) {
			t.Error("no purge is due, though the old files are still there")
		}
		_, err := r.Memory(m.ID)
		return err
	}))
	must(t, <-done)
}

func TestCancelledPurgeChangesNothing(t *testing.T) {
	s := open(t, t.TempDir())
	remove(t, s, add(t, s, marker))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.reached = func(string) { cancel() }
	if err := s.Purge(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("error = %v", err)
	}
	add(t, s, "Life goes on")
	if names, err := generations(s.dir); err != nil || len(names) != 1 || !purgeDue(t, s) {
		t.Errorf("generations = %q, %v; purge due = %t", names, err, purgeDue(t, s))
	}
}

const stateSize = 1500

func putStates(t *testing.T, s *Store, n int) {
	t.Helper()
	for first := 0; first < n; first += 1000 {
		must(t, s.Update(t.Context(), "ana", func(w graph.Writer) (err error) {
			for i := first; i < first+1000 && err == nil; i++ {
				err = w.PutState(fmt.Sprint(i), bytes.Repeat([]byte{byte(i)}, stateSize))
			}
			return err
		}))
	}
}

func wantStates(t *testing.T, s *Store, n int) {
	t.Helper()
	must(t, s.View(t.Context(), "ana", func(r graph.Reader) error {
		for i := range n {
			if got, err := r.State(fmt.Sprint(i)); !bytes.Equal(got, bytes.Repeat([]byte{byte(i)}, stateSize)) {
				t.Fatalf("record %d has changed: %v", i, err)
			}
		}
		return nil
	}))
}

func TestAPurgeOfManyTablesThatCannotWriteOneFailsAndTheNextSucceeds(t *testing.T) {
	const records = 5 * tableSize / stateSize
	dir := t.TempDir()
	s := open(t, dir)
	putStates(t, s, records)
	s.reached = func(step string) {
		if step == "opened" {
			must(t, os.Mkdir(filepath.Join(dir, generationName(2), "000001.sst"), 0o700))
		}
	}
	wantError(t, s.Purge(t.Context()), "000001.sst")
	s.reached = func(string) {}
	must(t, s.Purge(t.Context()))
	must(t, s.Close())
	wantStates(t, open(t, dir), records)
}
