// Package learn is the way into the graph. It reads a text for its entities and
// its time, keeps secrets out, and applies the graph's rules in a transaction.
// Every door writes through it. Reading is left to package recall.
package learn

import (
	"context"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Learner writes to every user's graph. It is safe for concurrent use.
type Learner struct {
	store  graph.Store
	index  *recall.Index
	finder *entities.Finder
}

// New returns a Learner on a store and its index.
func New(store graph.Store, index *recall.Index) *Learner {
	return &Learner{store, index, entities.NewFinder()}
}

// Warm loads what the first write would otherwise wait for.
func (l *Learner) Warm() { l.finder.Warm() }

// update runs fn in a transaction, and returns its result.
func update[T any](ctx context.Context, l *Learner, f settings.Frame, fn func(graph.Writer) (T, error)) (result T, err error) {
	err = l.store.Update(ctx, f.User, func(w graph.Writer) (err error) {
		result, err = fn(w)
		return err
	})
	return result, err
}
