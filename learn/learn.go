// Package learn is the way into the graph. It reads a text for its entities and
// its time, keeps secrets out, and applies the graph's rules in a transaction.
// Every door writes through it. In the background it links facts that changed,
// learns from conversations, and consolidates. Reading is left to package recall.
package learn

import (
	"context"
	"errors"
	"log/slog"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Learner writes to every user's graph. It is safe for concurrent use.
type Learner struct {
	store    graph.Store
	index    *recall.Index
	settings *settings.Source
	llm      llm.Client // with no URL, there is no LLM
	log      *slog.Logger
	finder   *entities.Finder

	agenda, comparing *agenda
	private           privateWords

	// Folders, if set before the first call, lets a delete reach the folders that are synced.
	Folders Folders
}

// New returns a Learner on a store and its index. Its background work is done by
// [Learner.Run].
func New(store graph.Store, index *recall.Index, source *settings.Source, model llm.Client, log *slog.Logger) *Learner {
	return &Learner{
		store: store, index: index, settings: source, llm: model, log: log, finder: entities.NewFinder(),
		agenda: newAgenda(store.Peers(), "job "), comparing: newAgenda(store.Peers(), "compare "),
	}
}

// Warm loads what the first write would otherwise wait for.
func (l *Learner) Warm() { l.finder.Warm() }

// update runs fn in a transaction, and returns its result. If that is a
// [Deferred], the inbox gets its proposal in place of the writes.
func update[T any](ctx context.Context, l *Learner, f settings.Frame, fn func(graph.Writer) (T, error)) (result T, err error) {
	if err := f.Role.Require(settings.RoleAgent); err != nil {
		return result, err
	}
	err = l.store.Update(ctx, f.User, func(w graph.Writer) (err error) {
		result, err = fn(w)
		return err
	})
	if deferred, ok := errors.AsType[*Deferred](err); ok {
		return *new(T), l.file(ctx, f, deferred)
	}
	return result, err
}

// asOwner is update for what only the owner may do.
func asOwner[T any](ctx context.Context, l *Learner, f settings.Frame, fn func(graph.Writer) (T, error)) (result T, err error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return result, err
	}
	return update(ctx, l, f, fn)
}

// isCallersFault reports whether an error is about what was to be stored.
func isCallersFault(err error) bool {
	return errors.Is(err, graph.ErrInvalid) || errors.Is(err, graph.ErrTooLarge) || errors.Is(err, graph.ErrSecret) || errors.Is(err, graph.ErrQuota)
}
