package badgerstore

import (
	"context"
	"slices"

	"github.com/dgraph-io/badger/v4"
)

// unmapPages leaves the tables' pages to the system's cache, from which the next read
// takes them again. Badger maps its tables, and opening a store reads them all.
func (s *Store) unmapPages() {
	_ = s.pinned(context.Background(), func(g *generation) error {
		return g.db.View(func(t *badger.Txn) error {
			// An address must not be put to another use meanwhile. An iterator keeps its
			// tables mapped, and it has those that were there both before and after it.
			before := g.db.Tables()
			it := t.NewIterator(badger.IteratorOptions{})
			defer it.Close()
			held := slices.DeleteFunc(g.db.Tables(), func(a badger.TableInfo) bool {
				return !slices.ContainsFunc(before, func(b badger.TableInfo) bool { return a.ID == b.ID })
			})
			dropPages(g.db.Opts().Dir, held)
			return nil
		})
	})
}
