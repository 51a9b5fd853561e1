package api

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/backup"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
)

// These are in a data directory only while a restore or a migration runs, or after it was killed.
const (
	restoringDir    = "restoring"
	migrationBackup = "before-migration.backup"
)

// BackupContents says what a backup holds.
type BackupContents = backup.Contents

// VerifyBackup reads a backup to its end, and fails unless it is whole.
func VerifyBackup(ctx context.Context, file io.Reader) (BackupContents, error) {
	return backup.Read(ctx, file, nil)
}

// Restore unpacks a backup beside the store of a data directory and checks it. If approve
// then returns nil, it takes that store's place. With the address of a database, which must
// have no users, it goes there instead. No server may have either open.
func Restore(ctx context.Context, file io.Reader, data, database string, approve func(BackupContents, Checkup) error) (err error) {
	draft := filepath.Join(data, restoringDir)
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(draft)) }()
	store, err := openStore(ctx, draft)
	if err != nil {
		return err
	}
	var checkup Checkup
	contents, err := backup.Read(ctx, file, store)
	if err == nil {
		checkup, err = checkStore(ctx, store, true)
	}
	if err = errors.Join(err, store.Close()); err == nil {
		err = approve(contents, checkup)
	}
	switch {
	case err != nil:
		return err
	case database != "":
		return Migrate(ctx, draft, database, "", func(string) {})
	}
	return badgerstore.Replace(filepath.Join(data, "store"), filepath.Join(draft, "store"))
}

// backUp writes a backup that only its owner can read.
func backUp(ctx context.Context, store graph.Store, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(backup.Write(ctx, store, file, time.Now()), file.Sync(), file.Close())
}
