package badgerstore

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
)

// damage changes one byte of the marker in the file with the given extension,
// in place, as a failing disk would.
func damage(t *testing.T, dir, extension string) {
	t.Helper()
	for _, path := range filesWith(t, dir, marker) {
		if filepath.Ext(path) == extension {
			content, err := os.ReadFile(path)
			must(t, err)
			f, err := os.OpenFile(path, os.O_WRONLY, 0)
			must(t, err)
			_, err = f.WriteAt([]byte{'#'}, int64(bytes.Index(content, []byte(marker))))
			must(t, errors.Join(err, f.Close()))
			return
		}
	}
	t.Fatalf("no %s file holds the marker", extension)
}

func TestDamagedValueIsAnErrorAndIsNotPurgedAway(t *testing.T) {
	s := open(t, t.TempDir())
	bad, good := add(t, s, large(marker)), add(t, s, large("Sound"))
	must(t, s.Close())
	s = open(t, s.dir)
	damage(t, s.dir, ".vlog")

	must(t, s.View(t.Context(), user, func(r graph.Reader) error {
		_, err := r.Memory(bad.ID)
		wantError(t, err, "damaged")
		_, err = graph.Collect(r.Memories())
		wantError(t, err, "damaged")
		_, err = r.Memory(good.ID)
		return err
	}))
	wantError(t, s.Purge(t.Context()), "damaged")
	_, err := s.Verify(t.Context(), user, true)
	wantError(t, err, "damaged")
}

func TestDamagedTableIsAnErrorAndIsNotPurgedAway(t *testing.T) {
	s := open(t, t.TempDir())
	for i := range 60 { // enough for the marker to lie in a block of the middle
		if add(t, s, fmt.Sprint("Note ", i)); i == 30 {
			add(t, s, "First line\n"+marker)
		}
	}
	must(t, s.Close())
	s = open(t, s.dir)
	damage(t, s.dir, ".sst")

	wantError(t, s.Purge(t.Context()), "damaged")
	_, err := s.Verify(t.Context(), graph.System, false)
	wantError(t, err, "damaged")
	must(t, s.Close())
	_, err = Open(s.dir)
	wantError(t, err, "damaged")
}

func TestVerifyFindsAndRepairsIndexEntries(t *testing.T) {
	s := open(t, t.TempDir())
	m := add(t, s, "Ferns like shade")
	must(t, s.Update(t.Context(), user, func(w graph.Writer) error {
		r := w.(*records)
		r.reindex(m.ID, memoryTable().entries(m), []string{mentions + idKey("nobody")})
		return nil
	}))
	for _, step := range []struct {
		repair bool
		want   int
	}{{false, len(m.Keys()) + 1}, {true, len(m.Keys()) + 1}, {false, 0}} {
		if wrong, err := s.Verify(t.Context(), user, step.repair); err != nil || wrong != step.want {
			t.Fatalf("with repair %v, got %d and %v, want %d", step.repair, wrong, err, step.want)
		}
	}
	must(t, s.View(t.Context(), user, graph.Check))
}
