package learn

import (
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
)

// PartSize is how many records of a long job share a transaction. Other writers
// wait for no more than that.
const PartSize = 250

// InParts writes items in as many transactions as they need, and counts those
// for which write returned true. After an error, the earlier parts stay.
func InParts[T any](ctx context.Context, store graph.Store, user string, items []T, write func(graph.Writer, T) (bool, error)) (int, error) {
	total := 0
	for size := PartSize; len(items) > 0; {
		part, count := items[:min(size, len(items))], 0
		err := store.Update(ctx, user, func(w graph.Writer) error {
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
		case errors.Is(err, graph.ErrTooLarge) && len(part) > 1:
			size = len(part) / 2
		case err != nil:
			return total, err
		default:
			total, items = total+count, items[len(part):]
		}
	}
	return total, nil
}
