package main

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/export"
)

func (a *app) importCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "import PATH", Short: "Restore an export, from its folder or a ZIP of it", Args: cobra.ExactArgs(1),
		Long: "Restore an export, to the user that it came from unless --user names another.\n" +
			"What the store already has stays as it is, so importing again adds nothing.",
	})
	f.toggle("ignore-checksums", "ignore_checksums", "accept an export that was edited on purpose")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		body, err := archiveOf(args[0])
		if err != nil {
			return err
		}
		answer, err := a.server.Send(ctx, http.MethodPost, withQuery("/v1/import", a.scoped(given)), "application/zip", body)
		if err != nil {
			// The file is at fault, not the way that the command was used.
			return fmt.Errorf("%s: %s", args[0], err.Error())
		}
		defer answer.Close()
		var result struct {
			Imports []export.Summary `json:"imports"`
		}
		if err := json.NewDecoder(answer).Decode(&result); err != nil {
			return err
		}
		if a.json {
			return a.printJSON(result)
		}
		for _, s := range result.Imports {
			a.printImport(s)
		}
		return nil
	})
}

func (a *app) printImport(s export.Summary) {
	a.printf("Imported for user %s:\n", s.User)
	for _, row := range []struct {
		name string
		export.Tally
	}{{"memories", s.Memories}, {"entities", s.Entities}, {"links", s.Links}, {"relations", s.Relations}, {"turns", s.Turns}} {
		a.printField(row.name, fmt.Sprintf("%d added, %d already there", row.Added, row.Present))
	}
	if s.Redacted > 0 {
		a.printField("secrets", "redacted from "+count(s.Redacted, "record", "records"))
	}
}

// archiveOf returns a way to read a path as a ZIP. Any JSON file of an export
// stands for its folder.
func archiveOf(name string) (func() io.Reader, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	folder := name
	if !info.IsDir() {
		folder = filepath.Dir(name)
		if _, err := os.Stat(filepath.Join(folder, export.ManifestFile)); err != nil || filepath.Ext(name) != ".json" {
			folder = ""
		}
	}
	return func() io.Reader {
		r, w := io.Pipe()
		// The request closes r when it ends, and that ends this too.
		go func() {
			if folder != "" {
				w.CloseWithError(zipExports(w, os.DirFS(folder)))
			} else {
				w.CloseWithError(copyFile(w, os.DirFS(filepath.Dir(name)), filepath.Base(name)))
			}
		}()
		return r
	}, nil
}

// zipExports packs the JSON files that are beside a manifest, and no others.
func zipExports(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	for _, folder := range export.Find(files) {
		entries, err := fs.ReadDir(files, folder)
		for _, entry := range entries {
			if name := path.Join(folder, entry.Name()); err == nil && path.Ext(name) == ".json" {
				var packed io.Writer
				if packed, err = archive.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
					err = copyFile(packed, files, name)
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func copyFile(w io.Writer, files fs.FS, name string) error {
	f, err := files.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}
