package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each testdata/formatN.zip holds a store, a backup and an export that Hyphel made of the same
// memories in that format. None is ever made again: a later format adds a file of its own.
func TestEveryFormatOpensWhole(t *testing.T) {
	t.Parallel()
	t.Run("1", func(t *testing.T) { wantFormatOpens(t, "testdata/format1.zip", "") })
	t.Run("2", func(t *testing.T) { wantFormatOpens(t, "testdata/format2.zip", "user: I keep bees. …\n") })
}

// wantFormatOpens also checks that a block quotes one passage, or with none given, nothing.
func wantFormatOpens(t *testing.T, path, quote string) {
	t.Parallel()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	for _, kind := range []string{"store", "backup", "export"} {
		t.Run(kind, func(t *testing.T) {
			h, old, out := anotherHome(t), t.TempDir(), t.TempDir()
			if err := os.CopyFS(old, archive); err != nil {
				t.Fatal(err)
			}
			switch kind {
			case "store":
				if err := os.CopyFS(filepath.Join(string(h.Dir), "store"), os.DirFS(filepath.Join(old, "store"))); err != nil {
					t.Fatal(err)
				}
			case "backup":
				h.run("restore", filepath.Join(old, "backup"))
			case "export":
				h.run("import", filepath.Join(old, "export"))
			}
			h.run("check")
			exported := os.DirFS(strings.TrimSpace(h.run("export", "--out", out)))
			files, _ := fs.ReadDir(archive, "export")
			for _, file := range files {
				want, _ := fs.ReadFile(archive, "export/"+file.Name())
				if got, err := fs.ReadFile(exported, file.Name()); err != nil || string(got) != strings.Replace(string(want), `"format_version": 1`, `"format_version": 2`, 1) {
					t.Errorf("%s differs (error: %v)", file.Name(), err)
				}
			}
			block := h.run("context", "Do I keep bees, play the oboe, live in Ghent, own a kayak, or have an allergy to peanuts?")
			if !strings.Contains(block, quote) || strings.Count(block, "] user: ") != min(len(quote), 1) {
				t.Errorf("want only the quote %q in %s", quote, block)
			}
			wants := map[string]string{"recall employer Borel": "works at Borel", "recall peanuts --from turns": "allergic"}
			if kind != "export" {
				wants["inbox"], wants["settings"], wants["list --user ben"], wants["token list"] = "peanuts", "Europe/Lisbon", "Ben rows", "reader"
			}
			for command, want := range wants {
				if got := h.run(strings.Fields(command)...); !strings.Contains(got, want) || len(files) < 3 {
					t.Errorf("%s: got %q, want %q, and an export of %d files", command, got, want, len(files))
				}
			}
		})
	}
}

func TestANameThatFormat1IndexedWithItsMarksIsFoundWithout(t *testing.T) {
	t.Parallel()
	archive, err := zip.OpenReader("testdata/format1-names.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	h := anotherHome(t)
	if err := os.CopyFS(string(h.Dir), archive); err != nil {
		t.Fatal(err)
	}
	h.run("check")
	h.run("remember", "Lukasz Wojcik keeps bees")
	if got := h.run("entity", "person:łukasz_wojcik"); !strings.Contains(got, "keeps bees") || !strings.Contains(got, "works at Borel") {
		t.Errorf("the entity is %s", got)
	}
}
