package graph

import (
	"context"
	"slices"
)

// foldedNamesState marks a store whose entities are indexed by today's [NameKey].
const foldedNamesState = "folded-names"

// Upgrade indexes again the users who have a name such as Łukasz, which format 1 indexed with its
// marks. It changes no record, and does its work once.
func Upgrade(ctx context.Context, store Store) error {
	_, done, err := Lookup(View(ctx, store, System, func(r Reader) ([]byte, error) { return r.State(foldedNamesState) }))
	if done || err != nil {
		return err
	}
	users, err := store.Users(ctx)
	if err != nil {
		return err
	}
	for _, user := range users {
		stale, err := View(ctx, store, user, hasFoldedName)
		if err == nil && stale {
			_, err = store.Verify(ctx, user, true)
		}
		if err != nil {
			return err
		}
	}
	return store.Update(ctx, System, func(w Writer) error { return w.PutState(foldedNamesState, []byte("1")) })
}

func hasFoldedName(r Reader) (bool, error) {
	for e, err := range r.Entities() {
		if err != nil || slices.ContainsFunc(append(e.Aliases, e.Name), func(name string) bool { return NameKey(name) != HandleKey(name) }) {
			return true, err
		}
	}
	return false, nil
}
