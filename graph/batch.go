package graph

import (
	"context"
	"errors"
)

// BatchSize is how many records of a long job share a transaction. Other writers
// wait for no more than that.
const BatchSize = 250

// InBatches writes items in as many transactions as they need, and counts those
// for which write returned true. After an error, the earlier parts stay.
func InBatches[T any](ctx context.Context, store Store, user string, items []T, write func(Writer, T) (bool, error)) (int, error) {
	total := 0
	for size := BatchSize; len(items) > 0; {
		part, count := items[:min(size, len(items))], 0
		err := store.Update(ctx, user, func(w Writer) error {
			count = 0
			for _, item := range part {
				counted, err := write(w, item)
				if err != nil {
					return err
				}
				if counted {
					count++
				}
			}
			return nil
		})
		switch {
		case errors.Is(err, ErrTooLarge) && len(part) > 1:
			size = len(part) / 2
		case err != nil:
			return total, err
		default:
			total, items = total+count, items[len(part):]
		}
	}
	return total, nil
}

// DeleteEach calls remove for each id, in batches. It counts those that were there, and skips the rest.
func DeleteEach(ctx context.Context, store Store, user string, ids []string, remove func(Writer, string) error) (int, error) {
	return InBatches(ctx, store, user, ids, func(w Writer, id string) (bool, error) {
		_, found, err := Lookup(id, remove(w, id))
		return found, err
	})
}
