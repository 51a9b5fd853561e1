package badgerstore

import (
	"errors"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/google/btree"
)

// A write sets a key, or deletes it if its value is nil.
type write struct {
	key   string
	value []byte
}

// A txn is a snapshot, with the uncommitted writes of a batch laid over it.
// Badger's own write transactions do not serve here: they cannot undo one
// caller's part of a batch, and they sort all their writes again for each scan.
type txn struct {
	base    *badger.Txn
	overlay *btree.BTreeG[write] // nil for a reader
	writes  []write              // the current caller's, in order
}

func newOverlay() *btree.BTreeG[write] {
	return btree.NewG(16, func(a, b write) bool { return a.key < b.key })
}

func (t *txn) set(key string, value []byte) {
	if value == nil {
		value = []byte{}
	}
	t.apply(write{key, value})
}

func (t *txn) delete(key string) { t.apply(write{key: key}) }

func (t *txn) apply(w write) {
	t.overlay.ReplaceOrInsert(w)
	t.writes = append(t.writes, w)
}

func (t *txn) get(key string) (value []byte, found bool, err error) {
	if t.overlay != nil {
		if w, ok := t.overlay.Get(write{key: key}); ok {
			return w.value, w.value != nil, nil
		}
	}
	item, err := t.base.Get([]byte(key))
	if errors.Is(err, badger.ErrKeyNotFound) {
		return nil, false, nil
	}
	if err != nil {
		return nil, false, err
	}
	value, err = valueOf(item, nil)
	return value, err == nil, err
}

// valueOf copies an item's value into buf. Badger answers a failed read or a
// wrong checksum in its value log with an empty value and no error, which a
// purge would then copy over the only evidence of the damage.
func valueOf(item *badger.Item, buf []byte) ([]byte, error) {
	value, err := item.ValueCopy(buf)
	if err == nil && len(value) == 0 && item.ValueSize() > 0 {
		err = errors.New("a stored record is damaged")
	}
	return value, err
}

// scan calls fn for the keys with a prefix, in order and starting at from,
// until it returns false. A value is valid only during the call. fn may write,
// and the scan does not see those writes.
func (t *txn) scan(prefix, from string, fn func(key string, value []byte) bool) error {
	var pending []write
	if t.overlay != nil {
		t.overlay.AscendGreaterOrEqual(write{key: from}, func(w write) bool {
			if !strings.HasPrefix(w.key, prefix) {
				return false
			}
			pending = append(pending, w)
			return true
		})
	}
	it := t.base.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
	defer it.Close()
	var buf []byte
	for it.Seek([]byte(from)); it.Valid() || len(pending) > 0; {
		var next write
		if it.Valid() {
			next.key = string(it.Item().Key())
		}
		if len(pending) > 0 && (!it.Valid() || pending[0].key <= next.key) {
			if pending[0].key == next.key {
				it.Next()
			}
			if next, pending = pending[0], pending[1:]; next.value == nil {
				continue
			}
		} else {
			var err error
			if buf, err = valueOf(it.Item(), buf); err != nil {
				return err
			}
			next.value = buf
			it.Next()
		}
		if !fn(next.key, next.value) {
			break
		}
	}
	return nil
}
