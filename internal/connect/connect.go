// Package connect adds Hyphel to an assistant's configuration files, and takes it
// out again. Whatever else is in a file stays as it is written, comments too.
package connect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/internal/durable"
)

// BackupSuffix ends the name of a file's copy from before Hyphel was in it.
const BackupSuffix = ".hyphel-backup"

// A format edits one kind of file. Each function returns the text as it is if
// there is nothing to do, and otherwise also says what it did.
type format struct {
	add, remove func(text string) (edited, summary string, err error)
	// bare returns a text's meaning without the empty containers that add may have made.
	bare func(text string) string
}

// A Change is an edit of one file that is not yet made.
type Change struct {
	Path    string `json:"path"`
	Summary string `json:"summary"`
	Backup  string `json:"backup,omitempty"`

	before, after []byte // nil if there is no file
}

// Plan returns the changes that connect a client, or with undo disconnect it.
// command runs Hyphel: a path and any flags.
func Plan(client string, command []string, undo bool) ([]Change, error) {
	files, err := filesOf(client, command)
	changes := []Change{}
	for _, f := range files {
		c, err := f.plan(undo)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; nothing was changed", f.path, err)
		}
		if c.Summary != "" {
			changes = append(changes, c)
		}
	}
	return changes, err
}

func read(path string) ([]byte, error) {
	raw, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return raw, err
}

const byteOrderMark = "\ufeff"

func (f file) plan(undo bool) (c Change, err error) {
	c.Path = f.path
	if c.before, err = read(f.path); err != nil {
		return c, err
	}
	if !utf8.Valid(c.before) || bytes.ContainsRune(c.before, 0) {
		return c, errors.New("it is not UTF-8, so save it as that")
	}
	text, marked := strings.CutPrefix(string(c.before), byteOrderMark)
	edited, connected, err := f.remove(text)
	if c.Summary = connected; !undo && err == nil {
		edited, c.Summary, err = f.add(text)
	}
	if c.after = []byte(edited); marked {
		c.after = []byte(byteOrderMark + edited)
	}
	backup, backupErr := read(f.path + BackupSuffix)
	switch {
	case !undo && c.before != nil && (connected == "" || backup == nil):
		c.Backup = f.path + BackupSuffix
	case undo && backup == nil && f.bare(edited) == f.bare(""):
		c.after = nil
	case undo && backup != nil && f.bare(edited) == f.bare(strings.TrimPrefix(string(backup), byteOrderMark)):
		c.after = backup
	}
	return c, cmp.Or(err, backupErr)
}

// Apply makes the change, unless the file has changed since it was planned.
func (c Change) Apply() error {
	if now, err := read(c.Path); err != nil || !bytes.Equal(now, c.before) {
		return cmp.Or(err, fmt.Errorf("%s has just been changed by another program; run this again", c.Path))
	}
	if c.after == nil {
		return os.Remove(c.Path)
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o700); err != nil {
		return err
	}
	if c.Backup != "" {
		if err := durable.WriteFile(c.Backup, c.before); err != nil {
			return err
		}
	}
	path, mode := c.Path, fs.FileMode(0o600)
	if target, err := filepath.EvalSymlinks(path); err == nil { // as into a folder of dotfiles
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := durable.WriteFile(path, c.after); err != nil {
		return err
	}
	return os.Chmod(path, mode)
}

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
