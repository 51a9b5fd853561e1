package badgerstore

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	fastjson "github.com/segmentio/encoding/json" // decodes four times as fast; it lacks omitzero, so it does not encode

	"github.com/hyphel-memory/hyphel/graph"
)

// records is one user's graph in a transaction: a [graph.Reader], and in a batch
// a [graph.Writer].
type records struct {
	txn    *txn
	user   string
	prefix string

	head    uint64 // the newest seq, once logged is set
	logged  bool
	erased  bool
	dropped bool // the user is gone
}

func newRecords(t *txn, user string) *records {
	return &records{txn: t, user: user, prefix: graphPrefix + hashed(user)}
}

// finish writes what every transaction needs only once.
func (r *records) finish() error {
	if r.logged {
		r.txn.set(r.prefix+changeHead, []byte(numberKey(r.head)))
	}
	if r.erased {
		r.txn.set(purgeDueKey, nil)
	}
	key := usersPrefix + hashed(r.user)
	_, known, err := r.txn.get(key)
	if r.dropped {
		r.txn.delete(key)
	} else if !known && r.user != graph.System {
		r.txn.set(key, []byte(r.user))
	}
	return err
}

func (r *records) Scrub() error {
	r.erased = true
	return nil
}

// read returns the JSON record at a key. what names it for a person.
func read[T any](r *records, what, key string) (record T, err error) {
	raw, found, err := r.txn.get(r.prefix + key)
	if err != nil {
		return record, fmt.Errorf("read a %s: %w", what, err)
	}
	if !found {
		return record, graph.Errorf(graph.ErrNotFound, "no %s has that id", what)
	}
	err = fastjson.Unmarshal(raw, &record)
	return record, err
}

// put stores a record as JSON, with its text unescaped so that grep finds it.
func (r *records) put(key string, record any) error {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(record); err != nil {
		return err
	}
	return r.putRaw(key, buf.Bytes())
}

func (r *records) putRaw(key string, value []byte) error {
	if len(value) > maxValue {
		return graph.Errorf(graph.ErrTooLarge, "a record is over the limit of %d MiB", maxValue>>20)
	}
	r.txn.set(r.prefix+key, value)
	return nil
}

// each yields what decode makes of the keys with a prefix, starting at
// prefix+from. decode gets a key without the prefix.
func each[T any](r *records, prefix, from string, decode func(rest string, value []byte) (T, error)) iter.Seq2[T, error] {
	prefix = r.prefix + prefix
	return func(yield func(T, error) bool) {
		err := r.txn.scan(prefix, prefix+from, func(key string, value []byte) bool {
			item, err := decode(key[len(prefix):], value)
			return yield(item, err) && err == nil
		})
		if err != nil {
			var none T
			yield(none, err)
		}
	}
}

// all yields the JSON records with a prefix.
func all[T any](r *records, prefix, from string) iter.Seq2[T, error] {
	return each(r, prefix, from, func(_ string, value []byte) (record T, err error) {
		err = fastjson.Unmarshal(value, &record)
		return record, err
	})
}

// indexed yields what load makes of the ids that an index has under a prefix.
func indexed[T any](r *records, prefix string, load func(id string) (T, error)) iter.Seq2[T, error] {
	return each(r, prefix, "", func(rest string, _ []byte) (T, error) {
		return load(strings.TrimSuffix(rest, "\x00"))
	})
}

// reindex moves a record's index entries from one set of prefixes to another.
func (r *records) reindex(id string, before, after []string) {
	for _, prefix := range before {
		if !slices.Contains(after, prefix) {
			r.txn.delete(r.prefix + prefix + idKey(id))
		}
	}
	for _, prefix := range after {
		if !slices.Contains(before, prefix) {
			r.txn.set(r.prefix+prefix+idKey(id), nil)
		}
	}
}

// A table holds JSON records by id, with index entries that follow them.
type table[T any] struct {
	what    string
	prefix  string
	entries func(T) []string
}

func (t table[T]) get(r *records, id string) (T, error) {
	return read[T](r, t.what, t.prefix+idKey(id))
}

func (t table[T]) entriesOf(r *records, id string) ([]string, error) {
	old, found, err := graph.Lookup(t.get(r, id))
	if !found {
		return nil, err
	}
	return t.entries(old), nil
}

func (t table[T]) put(r *records, id string, record T) error {
	before, err := t.entriesOf(r, id)
	if err != nil {
		return err
	}
	r.reindex(id, before, t.entries(record))
	return r.put(t.prefix+idKey(id), record)
}

func (t table[T]) delete(r *records, id string) error {
	before, err := t.entriesOf(r, id)
	r.reindex(id, before, nil)
	r.erase(t.prefix + idKey(id))
	return err
}

func (r *records) erase(key string) {
	r.txn.delete(r.prefix + key)
	r.erased = true
}

func (r *records) eraseAll(prefix string) error {
	return r.txn.scan(r.prefix+prefix, r.prefix+prefix, func(key string, _ []byte) bool {
		r.erase(key[len(r.prefix):])
		return true
	})
}

// under puts each of a list's non-empty items, encoded, behind a table's letter.
func under(table string, encode func(string) string, items ...string) []string {
	var prefixes []string
	for _, item := range items {
		if item != "" {
			prefixes = append(prefixes, table+encode(item))
		}
	}
	return prefixes
}
