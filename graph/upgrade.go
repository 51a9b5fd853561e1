package graph

import (
	"context"
	"slices"
	"time"
)

// Upgrade brings a store of format 1 up to date. Each step is done once, and is marked as done by
// a system state of its name.
func Upgrade(ctx context.Context, store Store, now time.Time) error {
	err := upgradeOnce(ctx, store, "folded-names", func(user string) error { return reindexNames(ctx, store, user) })
	if err != nil {
		return err
	}
	return upgradeOnce(ctx, store, "concealed-conflicts", func(user string) error { return concealConflicts(ctx, store, user, now) })
}

func upgradeOnce(ctx context.Context, store Store, step string, upgrade func(string) error) error {
	_, done, err := Lookup(View(ctx, store, System, func(r Reader) ([]byte, error) { return r.State(step) }))
	if done || err != nil {
		return err
	}
	users, err := store.Users(ctx)
	if err != nil {
		return err
	}
	for _, user := range users {
		if err := upgrade(user); err != nil {
			return err
		}
	}
	return store.Update(ctx, System, func(w Writer) error { return w.PutState(step, []byte("1")) })
}

// concealConflicts applies [ApplyConcealment] to a user's open conflicts.
func concealConflicts(ctx context.Context, store Store, user string, now time.Time) error {
	open, err := View(ctx, store, user, func(r Reader) (ids []string, err error) {
		err = Each(r.Links(), func(l Link) error {
			if l.IsOpenConflict() {
				ids = append(ids, l.ID)
			}
			return nil
		})
		return ids, err
	})
	if err != nil {
		return err
	}
	_, err = InBatches(ctx, store, user, open, func(w Writer, id string) (bool, error) { return true, ApplyConcealment(w, id, now) })
	return err
}

// reindexNames indexes a user again who has a name such as Łukasz, which format 1 indexed with its
// marks. It changes no record.
func reindexNames(ctx context.Context, store Store, user string) error {
	stale, err := View(ctx, store, user, hasFoldedName)
	if err == nil && stale {
		_, err = store.Verify(ctx, user, true)
	}
	return err
}

func hasFoldedName(r Reader) (bool, error) {
	for e, err := range r.Entities() {
		if err != nil || slices.ContainsFunc(append(e.Aliases, e.Name), func(name string) bool { return NameKey(name) != HandleKey(name) }) {
			return true, err
		}
	}
	return false, nil
}
