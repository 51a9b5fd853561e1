package pgstore

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/hyphel-memory/hyphel/graph"
)

// tables are all that have a user_name.
var tables = strings.Fields(`hyphel.users hyphel.changes hyphel.memories hyphel.memory_versions hyphel.mentions hyphel.links hyphel.entities
	hyphel.relations hyphel.conversations hyphel.turns hyphel.items hyphel.lookups hyphel.vectors hyphel.states`)

// Erase implements [graph.Store].
func (s *Store) Erase(ctx context.Context, user string) error {
	return s.update(ctx, user, func(r *records) (err error) {
		for _, table := range tables {
			err = r.erase("DELETE FROM " + table + " WHERE user_name = $1")
		}
		r.seq, r.logged, r.dropped = r.seq+1, true, true
		r.queue("INSERT INTO hyphel.erased_users VALUES ($1, $2) ON CONFLICT (user_hash) DO UPDATE SET seq = $2", graph.Digest(user), r.seq)
		return err
	})
}

// Purge implements [graph.Store] as far as PostgreSQL can without blocking: a
// vacuum frees the deleted rows, and their bytes stay until the space is used again.
func (s *Store) Purge(ctx context.Context) error {
	return s.during(ctx, func() error {
		var users []string
		var marks []int64
		err := s.pool.QueryRow(ctx, "SELECT array_agg(user_hash), array_agg(mark) FROM hyphel.purges_due").Scan(&users, &marks)
		if err == nil {
			_, err = s.pool.Exec(ctx, "VACUUM (TRUNCATE false) "+strings.Join(tables, ", "))
		}
		if err == nil { // a mark that has moved on stands for a later delete
			_, err = s.pool.Exec(ctx, "DELETE FROM hyphel.purges_due WHERE (user_hash, mark) IN (SELECT * FROM unnest($1::text[], $2::bigint[]))", users, marks)
		}
		return unavailable(ctx, err)
	})
}

// Usage implements [graph.Store].
func (s *Store) Usage(ctx context.Context) (usage graph.Usage, err error) {
	err = s.view(ctx, graph.System, func(r *records) error {
		found, err := queryAll(r, pgx.RowToStructByPos[graph.Usage],
			"SELECT (SELECT sum(pg_total_relation_size(t::regclass))::bigint FROM unnest($1::text[]) t), EXISTS (SELECT FROM hyphel.purges_due)", tables)
		if err == nil {
			usage = found[0]
		}
		return err
	})
	return usage, err
}
