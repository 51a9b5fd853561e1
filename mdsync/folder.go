package mdsync

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/durable"
	"github.com/hyphel-memory/hyphel/internal/textfile"
)

const (
	indexFile = "MEMORY.md"
	wikiDir   = "wiki"
	// tempFile has one name, so that the next sync removes what a kill left.
	tempFile     = ".hyphel.tmp"
	maxFileBytes = 64 << 20
)

// errMoved says that a file changed between being read and being written.
var errMoved = errors.New("it was saved during the sync, and is left for the next")

// A folder reaches no file outside itself, and follows no symbolic link.
type folder struct {
	*os.Root
	path string
}

// A file is one that was read.
type file struct {
	name string // from the folder, with slashes
	info fs.FileInfo
	raw  []byte
	text string
}

// openFolder creates a folder if need be. It must not be in the data directory.
func openFolder(dir, data string) (folder, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(dir), "~/"); ok {
		home, _ := os.UserHomeDir() // without one, the path is refused as relative
		dir = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(dir) {
		return folder{}, graph.Errorf(graph.ErrInvalid, "dir: must be a full path on the server's machine, such as ~/notes/memory")
	}
	dir = resolve(filepath.Clean(dir))
	data, _ = filepath.Abs(data) // the store is open there
	if rel, err := filepath.Rel(resolve(data), dir); err == nil && filepath.IsLocal(rel) {
		return folder{}, graph.Errorf(graph.ErrInvalid, "dir: is in Hyphel's data directory; choose a folder outside it")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return folder{}, unusable(err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return folder{}, unusable(err)
	}
	return folder{root, dir}, nil
}

// resolve follows the links in as much of a path as exists.
func resolve(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	if parent := filepath.Dir(dir); parent != dir {
		return filepath.Join(resolve(parent), filepath.Base(dir))
	}
	return dir
}

func unusable(err error) error { return graph.Errorf(graph.ErrInvalid, "dir: cannot be used: %v", err) }

// list returns MEMORY.md and all that is in the wiki's folder, unread.
func (d folder) list() (files []*file, err error) {
	for name, kind := range map[string]fs.FileMode{indexFile: 0, wikiDir: fs.ModeDir} {
		switch info, err := d.Lstat(name); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, unusable(err)
		case info.Mode().Type() != kind:
			return nil, unusable(fmt.Errorf("%s is a symbolic link, or not what its name says; move it, or choose another folder", name))
		case name == indexFile:
			files = append(files, &file{name: name, info: info})
		}
	}
	entries, err := fs.ReadDir(d.FS(), wikiDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, unusable(err)
	}
	for _, e := range entries {
		if info, err := d.Lstat(path.Join(wikiDir, e.Name())); err == nil { // or it has just gone
			files = append(files, &file{name: path.Join(wikiDir, e.Name()), info: info})
		}
	}
	return files, nil
}

func (f *file) isMarkdown() bool {
	return f.info.Mode().IsRegular() && strings.EqualFold(path.Ext(f.name), ".md")
}

func (d folder) read(f *file) (err error) {
	if f.info.Size() > maxFileBytes {
		return fmt.Errorf("%s is over the limit of %d MiB", f.name, maxFileBytes>>20)
	}
	if f.raw, err = d.ReadFile(f.name); err != nil {
		return err
	}
	f.text = strings.ReplaceAll(textfile.Decode(f.raw), "\x00", "") // PowerShell appends UTF-16 to any file
	return nil
}

// unchanged fails unless a name still holds what was read, or with nil, nothing.
func (d folder) unchanged(name string, was *file) error {
	info, err := d.Lstat(name)
	if was == nil && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if was != nil && err == nil && info.Mode().IsRegular() {
		if raw, err := d.ReadFile(name); err != nil || bytes.Equal(raw, was.raw) {
			return err
		}
	}
	return errMoved
}

// write replaces a file whole, in UTF-8, and keeps its mode and its line ends.
func (d folder) write(name, text string, was *file) error {
	mode := fs.FileMode(0o600)
	if was != nil {
		mode = was.info.Mode().Perm()
		if bytes.Contains(was.raw, []byte("\r\n")) || bytes.Contains(was.raw, []byte("\r\x00\n")) {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
	}
	if err := d.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	defer func() { _ = d.Remove(tempFile) }() // if it was not renamed; or the next sync does
	if err := d.writeTemp(text, mode); err != nil {
		return err
	}
	if err := d.unchanged(name, was); err != nil {
		return err
	}
	return d.Rename(tempFile, name)
}

func (d folder) writeTemp(text string, mode fs.FileMode) (err error) {
	temp, err := d.OpenFile(tempFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, temp.Close()) }()
	if _, err := temp.WriteString(text); err != nil {
		return err
	}
	if err := temp.Chmod(mode); err != nil {
		return err
	}
	return temp.Sync()
}

func (d folder) rename(f *file, to string) error {
	if fold(f.name) != fold(to) {
		if err := d.unchanged(to, nil); err != nil {
			return err
		}
	} else if other, err := d.Lstat(to); err == nil && !os.SameFile(other, f.info) {
		return errMoved
	}
	return d.Rename(f.name, to)
}

func (d folder) remove(f *file) error {
	if err := d.unchanged(f.name, f); err != nil {
		return err
	}
	return d.Remove(f.name)
}

// flush puts the names of the files on disk.
func (d folder) flush() error {
	if err := durable.SyncDir(filepath.Join(d.path, wikiDir)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return durable.SyncDir(d.path)
}

// glance describes the files without reading them, and reports whether one is so
// new that someone may still be typing.
func glance(files []*file) (look string, busy bool) {
	const quiet = 2 * time.Second
	var b strings.Builder
	for _, f := range files {
		fmt.Fprintln(&b, f.name, f.info.Size(), f.info.ModTime().UnixNano())
		busy = busy || time.Since(f.info.ModTime()).Abs() < quiet
	}
	return b.String(), busy
}
