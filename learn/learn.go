// Package learn is the way into the graph. Every memory, from whichever door, passes these stages:
//
//	screen     secrets and private text are kept out    [Writer.Draft]
//	read       package language says what it states     [Writer.Draft]
//	resolve    its names become entities                [Add]
//	store      in one transaction                       [Add]
//	judge      it is compared with its neighbours       package reconcile
//	link       it supersedes, supports or conflicts     package reconcile
//
// This package also edits and links memories, and decides which writes of an agent wait for the
// owner. The packages beneath it build on that: conversation logs turns, extract and summary learn
// from them, inbox holds what waits, and erase deletes. Reading is left to package recall.
package learn

import (
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Writer stores, edits and links memories. Set its fields before the first call. It is then
// safe for concurrent use.
type Writer struct {
	Store  graph.Store
	Index  *index.Index
	Reader language.Reader
	// CatchUp finishes a user's waiting comparisons, if they are few.
	CatchUp func(ctx context.Context, user string)
	// Encode, which may be nil, gives a draft its emotion and strength.
	Encode func(ctx context.Context, f settings.Frame, d *graph.Draft, given *graph.Affect) error
}

// Update runs fn in a transaction, and returns its result. If that is a
// [Deferred], the inbox gets its proposal in place of the writes.
func Update[T any](ctx context.Context, store graph.Store, f settings.Frame, fn func(graph.Writer) (T, error)) (result T, err error) {
	if err := f.Role.Require(settings.RoleAgent); err != nil {
		return result, err
	}
	err = store.Update(ctx, f.User, func(w graph.Writer) (err error) {
		result, err = fn(w)
		return err
	})
	if deferred, ok := errors.AsType[*Deferred](err); ok {
		return *new(T), submit(ctx, store, f, deferred)
	}
	return result, err
}

// AsOwner is update for what only the owner may do.
func AsOwner[T any](ctx context.Context, store graph.Store, f settings.Frame, fn func(graph.Writer) (T, error)) (result T, err error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return result, err
	}
	return Update(ctx, store, f, fn)
}

// IsBadInput reports whether an error is about what was to be stored.
func IsBadInput(err error) bool {
	return errors.Is(err, graph.ErrInvalid) || errors.Is(err, graph.ErrTooLarge) || errors.Is(err, graph.ErrSecret) || errors.Is(err, graph.ErrQuota)
}
