package export_test

import (
	"bytes"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

var update = flag.Bool("update", false, "rewrite docs/export.schema.json")

// golden is an export in format 1, with a record of every kind. People hold such
// files, so a later format adds its own beside it.
func golden(t testing.TB) fstest.MapFS {
	t.Helper()
	paths, _ := filepath.Glob("testdata/format-1/*.json")
	files := fstest.MapFS{}
	for _, path := range paths {
		raw, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = &fstest.MapFile{Data: raw}
	}
	return files
}

func restore(t *testing.T, store graph.Store, files fs.FS, o export.Options) export.Summary {
	t.Helper()
	o.Now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	summaries, err := export.Import(t.Context(), store, files, o)
	if err != nil {
		t.Fatal(err)
	}
	return summaries[0]
}

func write(t *testing.T, store graph.Store, user string) map[string]*bytes.Buffer {
	t.Helper()
	files := map[string]*bytes.Buffer{}
	err := export.Write(t.Context(), store, user, func(name string) (io.Writer, error) {
		files[name] = &bytes.Buffer{}
		return files[name], nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantGolden(t *testing.T, store graph.Store) {
	t.Helper()
	got := write(t, store, "me")
	for name, file := range golden(t) {
		// Records of format 1 are written as they were. Only the manifest's version rises.
		if got[name].String() != strings.Replace(string(file.Data), `"format_version": 1`, `"format_version": 2`, 1) {
			t.Errorf("%s differs from the golden file:\n%s", name, got[name])
		}
	}
}

func added(s export.Summary) int {
	return s.Memories.Added + s.Entities.Added + s.Links.Added + s.Relations.Added + s.Turns.Added
}

func TestARoundTripGivesTheSameBytesAndASecondAddsNothing(t *testing.T) {
	store := graphtest.Open(t)
	if first := restore(t, store, golden(t), export.Options{}); first.Memories.Added != 6 || first.Turns.Added != 2 || first.Links.Added != 1 {
		t.Errorf("the first import: %+v", first)
	}
	wantGolden(t, store)
	if second := restore(t, store, golden(t), export.Options{}); added(second) != 0 || second.Memories.Present != 6 {
		t.Errorf("the second import: %+v", second)
	}
	wantGolden(t, store)
}

func TestAnotherUserGetsACopyWithItsOwnIDs(t *testing.T) {
	store := graphtest.Open(t)
	mine, hers := restore(t, store, golden(t), export.Options{}), restore(t, store, golden(t), export.Options{User: "ana"})
	if again := restore(t, store, golden(t), export.Options{User: "ana"}); hers.User != "ana" || added(hers) != added(mine) || added(again) != 0 {
		t.Errorf("mine %+v, hers %+v, and again %+v", mine, hers, again)
	}
	wantGolden(t, store)
	for name, file := range write(t, store, "ana") {
		for _, id := range anyID.FindAll(file.Bytes(), -1) {
			if bytes.Contains(golden(t)[name].Data, id) {
				t.Errorf("%s: both users have the id %s", name, id)
			}
		}
	}
}

func TestThePublishedSchemaIsCurrentAndEveryFileFitsIt(t *testing.T) {
	const path = "../docs/export.schema.json"
	want, err := export.Schema()
	if err == nil && *update {
		err = os.WriteFile(path, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Fatalf("%s is stale; run: go test ./export -update", path)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema := compiler.MustCompile(path)
	store := graphtest.Open(t)
	restore(t, store, golden(t), export.Options{})
	for _, user := range []string{"me", "nobody"} {
		for name, file := range write(t, store, user) {
			value, err := jsonschema.UnmarshalJSON(file)
			if err == nil {
				err = schema.Validate(value)
			}
			if err != nil {
				t.Errorf("%s of %s: %v", name, user, err)
			}
		}
	}
	if schema.Validate(map[string]any{"memories": []any{map[string]any{}}}) == nil {
		t.Error("the schema lets a memory with no fields pass")
	}
}
