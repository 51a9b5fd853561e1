package badgerstore

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"

	"github.com/hyphel-memory/hyphel/internal/durable"
)

// Format is the version of the store's layout that this code writes, and the newest that
// it reads. Format 2 adds what turns withhold, which a reader of format 1 would show.
const Format = 2

const (
	pointerFile      = "CURRENT"
	generationPrefix = "gen-"
	// A table is built in memory, and syncing a large one holds up writes.
	tableSize = 8 << 20
)

// A pointer is the content of CURRENT. Replacing that file is the one step that
// makes a new generation the store.
type pointer struct {
	Format     int `json:"format"`
	Generation int `json:"generation"`
}

// A generation is one Badger database.
type generation struct {
	number  int
	db      *badger.DB
	rest    *rest
	readers sync.WaitGroup
}

func generationName(number int) string { return fmt.Sprintf("%s%06d", generationPrefix, number) }

// openCurrent opens the generation that CURRENT names. Any other is what a
// purge left when it was killed, before or after its swap, and is removed.
func openCurrent(dir string) (*generation, error) {
	path := filepath.Join(dir, pointerFile)
	raw, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return create(dir)
	}
	if err != nil {
		return nil, err
	}
	var p pointer
	if err := json.Unmarshal(raw, &p); err != nil || p.Format < 1 {
		return nil, fmt.Errorf(`%s is damaged; it should read {"format":%d,"generation":N}, where N numbers the oldest %s folder beside it`, path, Format, generationPrefix)
	}
	if p.Format > Format {
		return nil, fmt.Errorf("the store in %s has format %d, and this Hyphel reads up to format %d; upgrade Hyphel", dir, p.Format, Format)
	}
	if _, err := os.Stat(filepath.Join(dir, generationName(p.Generation), badger.ManifestFilename)); err != nil {
		return nil, fmt.Errorf("the store's data is missing: %w", err)
	}
	g, err := openGeneration(dir, p.Generation)
	if err != nil {
		return nil, err
	}
	if err = g.verify(); err == nil {
		err = removeOthers(dir, g.number)
	}
	if err == nil && p.Format < Format { // the records of format 1 are valid as they are
		err = point(dir, g.number)
	}
	if err != nil {
		return nil, errors.Join(err, g.db.Close())
	}
	return g, nil
}

// verify checks every block of every table. Badger takes a block with a wrong
// checksum for the end of its table, so without this the records in and after
// it would seem never to have been written, and a purge would leave them behind.
func (g *generation) verify() error {
	sound := false
	func() {
		defer func() { _ = recover() }() // Badger panics while describing a bad block
		sound = g.db.VerifyChecksum() == nil
	}()
	if !sound {
		return fmt.Errorf("a table in %s is damaged; restore the store from a backup or an export", g.db.Opts().Dir)
	}
	return nil
}

// create starts a store, or finishes starting one. It never starts afresh
// beside data that has only lost its pointer.
func create(dir string) (*generation, error) {
	found, err := generations(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range found {
		if name != generationName(1) {
			return nil, fmt.Errorf(`%s is missing; write {"format":%d,"generation":N} to it, where N is the number of %s`,
				filepath.Join(dir, pointerFile), Format, name)
		}
	}
	g, err := openGeneration(dir, 1)
	if err != nil {
		return nil, err
	}
	if err := point(dir, 1); err != nil {
		return nil, errors.Join(err, g.db.Close())
	}
	return g, nil
}

func point(dir string, number int) error {
	raw, err := json.Marshal(pointer{Format, number})
	if err != nil {
		return err
	}
	return durable.WriteFile(filepath.Join(dir, pointerFile), append(raw, '\n'))
}

func generations(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), generationPrefix) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func removeOthers(dir string, keep int) error {
	names, err := generations(dir)
	for _, name := range names {
		if name != generationName(keep) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
		}
	}
	return errors.Join(err, durable.SyncDir(dir))
}

func openGeneration(dir string, number int) (*generation, error) {
	path, r := filepath.Join(dir, generationName(number)), &rest{}
	opts := badger.DefaultOptions(path).
		WithLogger(r).
		WithMetricsEnabled(false).
		WithSyncWrites(true).
		WithChecksumVerificationMode(options.OnBlockRead).
		WithVerifyValueChecksum(true).
		WithCompression(options.None). // so that grep can check an erasure
		WithDetectConflicts(false).    // there is one writer
		WithMemTableSize(32 << 20).
		WithNumMemtables(3).
		WithNumCompactors(2).
		WithBlockCacheSize(0). // a cached block still points into its file, but is not checked again
		WithValueLogFileSize(32 << 20).
		WithValueThreshold(valueThreshold)
	opts.BaseTableSize, opts.TableSizeMultiplier = tableSize, 1

	// A kill can leave an empty log file. Open fails on each, after giving it
	// the header that the next Open needs.
	var err error
	for range 5 {
		var db *badger.DB
		if db, err = badger.Open(opts); err == nil {
			return &generation{number: number, db: db, rest: r}, nil
		}
	}
	return nil, fmt.Errorf("open %s: %w", path, err)
}
