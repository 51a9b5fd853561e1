package api

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/backup"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/graph/pgstore"
)

// openStore opens a PostgreSQL database by its address, or else the store of a data directory.
func openStore(ctx context.Context, location string) (graph.Store, error) {
	if pgstore.IsURL(location) {
		return pgstore.Open(ctx, location)
	}
	return badgerstore.Open(filepath.Join(location, "store"))
}

// unfinishedState marks a store that a migration has not finished filling.
const unfinishedState = "unfinished-migration"

func unfinished(ctx context.Context, store graph.Store) (marked bool, err error) {
	err = store.View(ctx, graph.System, func(r graph.Reader) error {
		_, marked, err = graph.Lookup(r.State(unfinishedState))
		return err
	})
	return marked, err
}

// openFinished is openStore for one that is to be read.
func openFinished(ctx context.Context, location string) (graph.Store, error) {
	store, err := openStore(ctx, location)
	if err != nil {
		return nil, err
	}
	if marked, err := unfinished(ctx, store); err != nil || marked {
		return nil, errors.Join(cmp.Or(err, errors.New("a migration into this store did not finish; run hyphel migrate again")), store.Close())
	}
	return store, nil
}

// Migrate copies all of one store to another that has no users, and then checks that
// each user's export is the same from both. A location is the address of a PostgreSQL
// database, or a data directory. No server may write to either meanwhile. done is
// called for each user. The first store is left as it is. Unless data is empty, a backup
// of it is in that folder until the copy is verified.
func Migrate(ctx context.Context, from, to, data string, done func(user string)) (err error) {
	source, err := openFinished(ctx, from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := openStore(ctx, to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()

	users, err := source.Users(ctx)
	left, leftErr := target.Users(ctx)
	resuming, markErr := unfinished(ctx, target)
	if err = cmp.Or(err, leftErr, markErr); err == nil && len(left) > 0 && !resuming {
		return graph.Errorf(graph.ErrConflict, "the store to move to already has users; name an empty one")
	}
	if err == nil && data != "" {
		err = backUp(ctx, source, filepath.Join(data, migrationBackup))
	}
	if err == nil {
		err = target.Update(ctx, graph.System, func(w graph.Writer) error { return w.PutState(unfinishedState, nil) })
	}
	for _, user := range left {
		if err == nil {
			err = target.Erase(ctx, user)
		}
	}
	for _, user := range append(slices.Clip(users), graph.System) {
		if err == nil {
			err = backup.CopyUser(ctx, source, target, user)
		}
		if err == nil && user != graph.System {
			if err = compareExports(ctx, source, target, user); err == nil {
				done(user)
			}
		}
	}
	if err == nil && data != "" {
		err = os.Remove(filepath.Join(data, migrationBackup))
	}
	if err != nil {
		return err
	}
	return target.Update(ctx, graph.System, func(w graph.Writer) error { return w.DeleteState(unfinishedState) })
}

func compareExports(ctx context.Context, source, target graph.Store, user string) error {
	a, b := sha256.New(), sha256.New()
	err := errors.Join(export.Write(ctx, source, user, func(string) (io.Writer, error) { return a, nil }),
		export.Write(ctx, target, user, func(string) (io.Writer, error) { return b, nil }))
	if err == nil && !bytes.Equal(a.Sum(nil), b.Sum(nil)) {
		return fmt.Errorf("the exports of user %s differ; stop every server of both stores, and run it again", user)
	}
	return err
}
