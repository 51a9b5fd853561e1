package pgstore

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/hyphel-memory/hyphel/graph"
)

const selectEntries = `SELECT concat_ws(' ', table_name, id, key) FROM hyphel.lookups WHERE user_name = $1
	UNION ALL SELECT concat_ws(' ', memory, version, entity) FROM hyphel.mentions WHERE user_name = $1`

var errRollback = errors.New("roll back the check")

// Verify implements [graph.Store]. It makes the user's lookups and mentions again, and
// rolls that back unless it is to repair them, so that user's writes wait. Checksums and
// PostgreSQL's own indexes are left to pg_checksums and amcheck.
func (s *Store) Verify(ctx context.Context, user string, repair bool) (wrong int, err error) {
	err = s.update(ctx, user, func(r *records) error {
		before, err := read(r, pgx.RowTo[string], selectEntries)
		if err != nil {
			return err
		}
		if err := r.rebuildIndexes(); err != nil {
			return err
		}
		after, err := read(r, pgx.RowTo[string], selectEntries)
		counts := map[string]int{}
		for _, entry := range append(before, after...) {
			counts[entry]++
		}
		if wrong = 2*len(counts) - len(before) - len(after); err == nil && (!repair || wrong == 0) {
			return errRollback
		}
		return err
	})
	if errors.Is(err, errRollback) {
		err = nil
	}
	return wrong, err
}

func (r *records) rebuildIndexes() error {
	if err := r.write("DELETE FROM hyphel.lookups WHERE user_name = $1"); err != nil {
		return err
	}
	if err := r.write("DELETE FROM hyphel.mentions WHERE user_name = $1"); err != nil {
		return err
	}
	if err := graph.Each(r.Memories(), r.indexMemory); err != nil {
		return err
	}
	if err := graph.Each(r.Entities(), func(e graph.Entity) error { return r.setLookups("entities", e.ID, e.Keys()) }); err != nil {
		return err
	}
	if err := graph.Each(r.AllItems(), func(item graph.Item) error { return r.setLookups("items "+item.Kind, item.ID, item.Needs) }); err != nil {
		return err
	}
	return graph.Each(r.Conversations(), func(c graph.Conversation) error {
		return graph.Each(r.Turns(c.ID, 0), func(t graph.Turn) error { return r.setLookups("turns", t.ID, t.Quotes) })
	})
}

func (r *records) indexMemory(m graph.Memory) error {
	if m.Version > 1 {
		earlier, err := r.Versions(m.ID)
		if err != nil {
			return err
		}
		for _, v := range earlier {
			if err := r.setMentions(v, v.Version); err != nil {
				return err
			}
		}
	}
	if err := r.setLookups("memories", m.ID, m.Keys()); err != nil {
		return err
	}
	return r.setMentions(m, 0)
}
