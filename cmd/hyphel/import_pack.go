package main

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/importer"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

// A parcel is a path as it is sent: a file as it is, or a folder as a ZIP. The
// server never reads a path itself.
type parcel struct {
	root   string
	files  []*zip.FileHeader // of a folder
	folder bool

	passedOver []string
	unreadable []importer.Problem
}

// pack looks at a path, and adds to a request's fields what they must say of it.
// Any JSON file of an export stands for its folder.
func pack(name string, given fields) (*parcel, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	p := &parcel{root: name, folder: info.IsDir()}
	if dir := filepath.Dir(name); !p.folder && isExportFile(name) && export.Among(os.DirFS(dir)) {
		p.root, p.folder = dir, true
	}
	if p.folder {
		return p, p.list()
	}
	given.set("name", filepath.Base(name)).set("saved_at", info.ModTime().UTC().Format(time.RFC3339))
	if info.Size() > importer.MaxBytes {
		return nil, importer.ErrTooLarge
	}
	if !info.Mode().IsRegular() { // a pipe can only be opened once
		return p, nil
	}
	return p, checkFile(name)
}

func isExportFile(name string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(name), export.ManifestFile))
	return err == nil && export.Holds(filepath.Base(name))
}

// checkFile spares the upload of an archive that would be refused.
func checkFile(name string) error {
	if err := readable(name); err != nil {
		return err
	}
	var unpacked uint64
	if archive, err := zip.OpenReader(name); err == nil {
		defer archive.Close()
		for _, f := range archive.File {
			unpacked += min(f.UncompressedSize64, importer.MaxBytes+1)
		}
	}
	if unpacked > importer.MaxBytes {
		return importer.ErrTooLarge
	}
	return nil
}

func readable(name string) error {
	f, err := os.Open(name)
	if err != nil {
		return errors.Unwrap(err)
	}
	return f.Close()
}

func (p *parcel) list() error {
	var size int64
	return fs.WalkDir(os.DirFS(p.root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(p.root, name)
		switch {
		case name == ".":
			return err
		case importer.Hidden(name) && entry.IsDir():
			return fs.SkipDir
		case importer.Hidden(name) || entry.IsDir() && err == nil:
			return nil
		}
		info, statErr := os.Stat(path)
		switch {
		case err == nil && (statErr != nil || !info.Mode().IsRegular() || !importer.Wanted(name)):
			p.passedOver = append(p.passedOver, name)
		case err != nil || readable(path) != nil:
			p.unreadable = append(p.unreadable, importer.Problem{Place: intake.Place{File: name}, Reason: "cannot be opened; check its permissions"})
		default:
			p.files, size = append(p.files, &zip.FileHeader{Name: name, Modified: info.ModTime()}), size+info.Size()
		}
		if size > importer.MaxBytes {
			return importer.ErrTooLarge
		}
		return nil
	})
}

// repositories finds those that the Claude Code transcripts were begun in, since the server looks at no disk.
func (p *parcel) repositories() string {
	const startBytes = 1 << 20
	names := []string{p.root}
	for _, header := range p.files {
		names = append(names, filepath.Join(p.root, header.Name))
	}
	found := url.Values{}
	for _, name := range names {
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || filepath.Ext(name) != ".jsonl" {
			continue
		}
		f, err := os.Open(name)
		if err != nil {
			continue // the upload reports it
		}
		start, _ := io.ReadAll(io.LimitReader(f, startBytes))
		_ = f.Close()
		for folder, project := range importer.Repositories(start) {
			found.Set(folder, project)
		}
	}
	return found.Encode()
}

// report adds what was never sent to the server's report.
func (p *parcel) report(r *importer.Report) {
	for _, name := range p.passedOver {
		r.Ignore(name)
	}
	for _, problem := range p.unreadable {
		r.Skip(problem.Place, errors.New(problem.Reason))
	}
}

func (p *parcel) body() io.Reader {
	r, w := io.Pipe()
	// The request closes r when it ends, and that ends this too.
	go func() {
		if p.folder {
			w.CloseWithError(p.zip(w))
		} else {
			w.CloseWithError(copyFile(w, p.root))
		}
	}()
	return r
}

func (p *parcel) zip(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, header := range p.files {
		packed, err := archive.CreateHeader(new(*header))
		if err != nil {
			return err
		}
		if err := copyFile(packed, filepath.Join(p.root, header.Name)); err != nil {
			return err
		}
	}
	return archive.Close()
}

func copyFile(w io.Writer, name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}
