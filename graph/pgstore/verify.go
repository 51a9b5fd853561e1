package pgstore

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/hyphel-memory/hyphel/graph"
)

const selectEntries = `SELECT concat_ws(' ', table_name, id, key) FROM hyphel.lookups WHERE user_name = $1
	UNION ALL SELECT concat_ws(' ', memory, version, entity) FROM hyphel.mentions WHERE user_name = $1`

var errOnlyLooking = errors.New("only looking")

// Verify implements [graph.Store]. It makes the user's lookups and mentions again, and
// rolls that back unless it is to repair them, so that user's writes wait. Checksums and
// PostgreSQL's own indexes are left to pg_checksums and amcheck.
func (s *Store) Verify(ctx context.Context, user string, repair bool) (wrong int, err error) {
	err = s.update(ctx, user, func(r *records) error {
		before, err := read(r, pgx.RowTo[string], selectEntries)
		if err = cmp.Or(err, r.write("DELETE FROM hyphel.lookups WHERE user_name = $1"), r.write("DELETE FROM hyphel.mentions WHERE user_name = $1"), r.deriveAll()); err != nil {
			return err
		}
		after, err := read(r, pgx.RowTo[string], selectEntries)
		counts := map[string]int{}
		for _, entry := range append(before, after...) {
			counts[entry]++
		}
		if wrong = 2*len(counts) - len(before) - len(after); err == nil && (!repair || wrong == 0) {
			return errOnlyLooking
		}
		return err
	})
	if errors.Is(err, errOnlyLooking) {
		err = nil
	}
	return wrong, err
}

func (r *records) deriveAll() error {
	return cmp.Or(
		graph.Each(r.Memories(), func(m graph.Memory) (err error) {
			var earlier []graph.Memory
			if m.Version > 1 {
				earlier, err = r.Versions(m.ID)
			}
			for _, v := range earlier {
				err = cmp.Or(err, r.setMentions(v, v.Version))
			}
			return cmp.Or(err, r.setLookups("memories", m.ID, m.Keys()), r.setMentions(m, 0))
		}),
		graph.Each(r.Entities(), func(e graph.Entity) error { return r.setLookups("entities", e.ID, e.Keys()) }),
		graph.Each(r.AllItems(), func(item graph.Item) error { return r.setLookups("items "+item.Kind, item.ID, item.Needs) }),
		graph.Each(r.Conversations(), func(c graph.Conversation) error {
			return graph.Each(r.Turns(c.ID, 0), func(t graph.Turn) error { return r.setLookups("turns", t.ID, t.Quotes) })
		}),
	)
}
