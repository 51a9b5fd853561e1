package pgstore

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// migrations are applied in order of name. One that has been released never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings the schema up to date in one transaction. Servers that start
// together take turns.
func migrate(ctx context.Context, pool *pgxpool.Pool) error {
	files, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is valid
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		var encoding string
		var schema, begun bool
		version := 0
		_, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", lockKey("migration", ""))
		if err == nil {
			err = tx.QueryRow(ctx, `SELECT current_setting('server_encoding'), EXISTS (SELECT FROM pg_namespace WHERE nspname = 'hyphel'),
				EXISTS (SELECT FROM pg_tables WHERE schemaname = 'hyphel' AND tablename = 'migrations')`).Scan(&encoding, &schema, &begun)
		}
		if err == nil && !schema { // IF NOT EXISTS would need the right to create one, even where there is one
			_, err = tx.Exec(ctx, "CREATE SCHEMA hyphel")
		}
		switch {
		case err != nil:
			return err
		case encoding != "UTF8" && encoding != "SQL_ASCII":
			return fmt.Errorf("the database's encoding is %s; create one with ENCODING 'UTF8'", encoding)
		case begun:
			err = tx.QueryRow(ctx, "SELECT coalesce(max(version), 0) FROM hyphel.migrations").Scan(&version)
		default:
			_, err = tx.Exec(ctx, "CREATE TABLE hyphel.migrations (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())")
		}
		if version > len(files) {
			return fmt.Errorf("the database has schema version %d, and this Hyphel knows only %d; upgrade Hyphel", version, len(files))
		}
		for ; version < len(files) && err == nil; version++ {
			script, _ := migrations.ReadFile(files[version]) // it was just listed
			if _, err = tx.Exec(ctx, string(script)); err == nil {
				_, err = tx.Exec(ctx, "INSERT INTO hyphel.migrations (version) VALUES ($1)", version+1)
			}
		}
		return err
	})
}
