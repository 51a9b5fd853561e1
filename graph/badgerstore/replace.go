package badgerstore

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/durable"
)

// Replace moves the closed store in the folder with to dir, and removes the store that was
// there, which may be damaged or missing. Both must be on one file system. After a crash,
// dir holds the whole of one store or the other.
func Replace(dir, with string) error {
	var p pointer
	raw, err := os.ReadFile(filepath.Join(with, pointerFile))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(raw, &p); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "LOCK"))
	if locked, err := lock.TryLock(); !locked {
		return cmp.Or(err, graph.Errorf(graph.ErrConflict, "another process has the store in %s open; stop it first", dir))
	}
	defer lock.Close()
	names, err := generations(dir)
	if err != nil {
		return err
	}
	next := 1
	for _, name := range names {
		var number int
		if _, err := fmt.Sscanf(name, generationPrefix+"%d", &number); err == nil {
			next = max(next, number+1)
		}
	}
	if err := os.Rename(filepath.Join(with, generationName(p.Generation)), filepath.Join(dir, generationName(next))); err != nil {
		return err
	}
	if err := durable.SyncDir(dir); err != nil {
		return err
	}
	if err := point(dir, next); err != nil {
		return err
	}
	return removeOthers(dir, next)
}

// FreeBytes is the space left on the disk of a folder.
func FreeBytes(dir string) (int64, error) { return freeBytes(dir) }
