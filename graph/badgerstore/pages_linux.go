package badgerstore

import (
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
	badgertable "github.com/dgraph-io/badger/v4/table"
	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// mappedBytes is how much of the process's resident memory is pages of files, or 0 if
// that is unknown.
func mappedBytes() uint64 {
	self, err := procfs.Self()
	if err != nil {
		return 0
	}
	status, _ := self.NewStatus()
	return status.RssFile + status.RssShmem
}

// dropPages takes the pages of some tables, which must stay mapped meanwhile, out of the
// process. If that fails, they only stay.
func dropPages(dir string, tables []badger.TableInfo) {
	dir, _ = filepath.Abs(dir)
	dir, _ = filepath.EvalSymlinks(dir)
	paths := map[string]bool{}
	for _, t := range tables {
		paths[badgertable.NewFilename(t.ID, dir)] = true
	}
	self, err := procfs.Self()
	if err != nil {
		return
	}
	mappings, _ := self.ProcMaps()
	for _, m := range mappings {
		if paths[m.Pathname] && m.Perms.Shared {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.StartAddr, m.EndAddr-m.StartAddr, unix.MADV_DONTNEED)
		}
	}
}
