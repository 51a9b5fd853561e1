package export_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

var anyID = regexp.MustCompile(`"[0-9a-z]{26}"`)

// edited is the golden export with one file changed, or left out if that leaves
// it empty.
func edited(t *testing.T, name string, change func(string) string) fstest.MapFS {
	t.Helper()
	files := golden(t)
	text := change(string(files[name].Data))
	if text == string(files[name].Data) {
		t.Fatalf("the edit leaves %s as it is", name)
	}
	if files[name].Data = []byte(text); text == "" {
		delete(files, name)
	}
	return files
}

func replacing(old, next string) func(string) string {
	return func(text string) string { return strings.Replace(text, old, next, 1) }
}

func TestADamagedExportIsRefusedWhole(t *testing.T) {
	store := graphtest.Open(t)
	for _, c := range []struct {
		file    string
		change  func(string) string
		trusted bool
		want    string
	}{
		{"manifest.json", replacing(`"format_version": 1`, `"format_version": 999`), true, "upgrade Hyphel"},
		{"manifest.json", replacing("hyphel-export", "other"), true, "not the manifest"},
		{"manifest.json", func(string) string { return "" }, true, "found no manifest.json"},
		{"goals.json", func(string) string { return "" }, true, "goals.json: is missing"},
		{"facts.json", replacing("kayak", "canoe"), false, "--ignore-checksums"},
		{"facts.json", replacing("kayak", "k\xffyak"), true, "UTF-8"},
		{"facts.json", replacing(`"layer": "people"`, `"layer": "folk"`), true, "layer"},
		{"facts.json", replacing(`"version": 2`, `"version": 5`), true, "versions"},
		{"facts.json", replacing(`"pinned": false`, `"pinned": "no"`), true, "]: pinned has the wrong type"},
		{"facts.json", replacing("2026-06-15T", "2026-06-15 "), true, "RFC 3339"},
		{"facts.json", func(text string) string { return text + text }, true, "facts.json"},
		{"graph.json", replacing(`"entities"`, `"things"`), true, "no list called"},
		{"conversations.json", func(text string) string { return text[:len(text)/2] }, true, "ends too soon"},
		{"conversations.json", replacing(`"assistant"`, `"robot"`), true, "turns[1]: role"},
	} {
		_, err := export.Import(t.Context(), store, edited(t, c.file, c.change), export.Options{IgnoreChecksums: c.trusted})
		if !errors.Is(err, graph.ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.file, err, c.want)
		}
		if users, _ := store.Users(t.Context()); len(users) > 0 {
			t.Fatalf("%s (%s): part of it was stored", c.file, c.want)
		}
	}
}

func TestTwoEntitiesCannotShareAHandle(t *testing.T) {
	files := edited(t, "graph.json", replacing(`"name": "Inês"`, `"name": "Sarah Chen"`))
	_, err := export.Import(t.Context(), graphtest.Open(t), files, export.Options{IgnoreChecksums: true})
	if !errors.Is(err, graph.ErrInvalid) {
		t.Errorf("got %v, want it refused", err)
	}
}

func TestHowAnEditorSavesAFileIsNoDamage(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(golden(t)["facts.json"].Data)
	files := edited(t, "graph.json", func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n") + "\r\n" })
	files["facts.json"].Data = utf16
	nested := fstest.MapFS{"__MACOSX/backup/._manifest.json": {}}
	for name, file := range files {
		nested["backup/"+name] = file
	}
	store := graphtest.Open(t)
	restore(t, store, nested, export.Options{})
	wantGolden(t, store)
}

func TestAnExportCanBeEditedOnPurpose(t *testing.T) {
	const key = "R8x2LmQ7vT4nB9cK1dF6hJ3sW5yZ0aPuE2gN" // made up
	files := edited(t, "facts.json", replacing("owns a kayak", "has the token ghp_"+key))
	files["projects.json"].Data = []byte(`{"memories":[]}`)
	store := graphtest.Open(t)
	if got := restore(t, store, files, export.Options{IgnoreChecksums: true}); got.Memories.Added != 4 || got.Links.Added != 0 || got.Redacted != 1 {
		t.Errorf("the import: %+v", got)
	}
	for name, file := range write(t, store, "me") {
		if text := file.String(); strings.Contains(text, key) || strings.Contains(text, "React") {
			t.Errorf("%s holds the secret, or an entity of a memory that was taken out", name)
		}
	}
}

// FuzzImport holds that a file is either refused as the caller's fault, or gives
// a sound graph.
func FuzzImport(f *testing.F) {
	var names []string
	for name := range golden(f) {
		names = append(names, name)
	}
	slices.Sort(names)
	for i, name := range names {
		var compact bytes.Buffer
		_ = json.Compact(&compact, golden(f)[name].Data)
		f.Add(uint8(i), compact.Bytes())
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		files := golden(t)
		files[names[int(which)%len(names)]].Data = content
		_, err := export.Import(t.Context(), graphtest.Open(t), files, export.Options{IgnoreChecksums: true})
		if err != nil && !errors.Is(err, graph.ErrInvalid) && !errors.Is(err, graph.ErrTooLarge) && !errors.Is(err, graph.ErrSecret) {
			t.Error(err)
		}
	})
}
