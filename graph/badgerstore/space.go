package badgerstore

import (
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// Badger writes through memory maps, where a full disk ends the process with a
// signal. So free space is checked first.
const (
	// eraseReserve is room for one batch and a memtable's flush. Deleting is
	// allowed down to it, since that is how an owner makes room.
	eraseReserve = 64 << 20
	// writeReserve is kept free on top of room for a purge's copy.
	writeReserve = 256 << 20

	measureEvery = 2 * time.Second
)

// space guards the free space of the store's disk.
type space struct {
	dir  string
	free func(dir string) (int64, error)

	mu       sync.Mutex
	size     int64
	measured time.Time
}

// used is the space that the store's files take, as of a moment ago.
func (s *space) used() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.measured) > measureEvery {
		s.size, s.measured = 0, time.Now()
		// Files come and go during the walk, and one that is missed matters little.
		_ = filepath.WalkDir(s.dir, func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				if info, err := entry.Info(); err == nil {
					s.size += allocated(info)
				}
			}
			return nil
		})
	}
	return s.size
}

func (s *space) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.measured = time.Time{}
}

// admit says whether there is room for a transaction.
func (s *space) admit(erases bool) error {
	if erases {
		return s.check(eraseReserve)
	}
	return s.check(s.used() + writeReserve)
}

func (s *space) roomForCopy() error { return s.check(s.used() + eraseReserve) }

func (s *space) check(need int64) error {
	free, err := s.free(s.dir)
	if err == nil && free < need {
		return graph.Errorf(graph.ErrNoSpace, "the disk has %d MiB free and the store needs %d MiB; free some space, and try again", free>>20, need>>20)
	}
	return nil // a file system that cannot tell is no reason to refuse a write
}
