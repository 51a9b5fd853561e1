package badgerstore

import (
	"cmp"
	"context"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/pb"
	"github.com/dgraph-io/ristretto/v2/z"
)

const (
	// copyPart is how many bytes of records are handed over at once.
	copyPart = tableSize / 8
	// A stream must end before it fills a table. If Badger begins the next by itself, it
	// panics at a failure to write an earlier one.
	partsInStream = 6
)

// copyLive writes tables straight into an empty database. The records come in order, so
// there is nothing to log or compact.
func copyLive(ctx context.Context, from *badger.Txn, to *badger.DB) (err error) {
	tables, part := to.NewStreamWriter(), z.NewBuffer(2*copyPart, "purge")
	defer tables.Cancel() // waits for the tables that a failed Flush leaves half written
	// Flush also stops the writer's goroutines, so it runs after a failure too.
	defer func() { err = cmp.Or(err, tables.Flush(), part.Release()) }()
	if err := tables.PrepareIncremental(); err != nil {
		return err
	}
	it := from.NewIterator(badger.IteratorOptions{})
	defer it.Close()
	record, parts := &pb.KV{Version: 1}, 0
	for it.Rewind(); it.Valid(); it.Next() {
		if record.Key = it.Item().Key(); string(record.Key) == purgeDueKey {
			continue
		}
		if record.Value, err = valueOf(it.Item(), record.Value); err != nil {
			return err
		}
		if badger.KVToBuffer(record, part); part.LenNoPadding() < copyPart {
			continue
		}
		if parts++; parts%partsInStream == 0 {
			badger.KVToBuffer(&pb.KV{StreamId: record.StreamId, StreamDone: true}, part)
			record.StreamId++
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := tables.Write(part); err != nil {
			return err
		}
		part.Reset()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return tables.Write(part)
}
