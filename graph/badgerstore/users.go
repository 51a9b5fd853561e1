package badgerstore

import (
	"context"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// eraseBatch keeps one transaction of an erasure within Badger's limit.
const eraseBatch = 2000

// Peers implements [graph.Store]. Badger locks its directory, so there are none.
func (s *Store) Peers() graph.Peers { return nil }

// Busy implements [graph.Store].
func (s *Store) Busy(ctx context.Context) (busy []string, err error) {
	users, err := s.Users(ctx)
	if err != nil {
		return nil, err
	}
	err = s.snapshot(ctx, func(t *txn) error {
		for _, user := range users {
			found := false
			for _, kind := range []string{graph.JobKind, graph.UncomparedKind} {
				prefix := graphPrefix + hashed(user) + items + itemID(kind, "")
				if err := t.scan(prefix, prefix, func(string, []byte) bool { found = true; return false }); err != nil {
					return err
				}
			}
			if found {
				busy = append(busy, user)
			}
		}
		return nil
	})
	return busy, err
}

// Erase implements [graph.Store].
func (s *Store) Erase(ctx context.Context, user string) (err error) {
	for more := true; more && err == nil; {
		err = s.Update(ctx, user, func(w graph.Writer) error {
			r, n := w.(*records), 0
			head, err := r.Seq()
			if err != nil {
				return err
			}
			err = r.txn.scan(r.prefix, r.prefix, func(key string, _ []byte) bool {
				if key = strings.TrimPrefix(key, r.prefix); key != changeHead {
					r.erase(key)
					n++
				}
				return n < eraseBatch
			})
			// A number with no change to it tells each follower to read again.
			more = n == eraseBatch
			r.head, r.logged, r.erased, r.dropped = head+1, true, true, !more
			return err
		})
	}
	return err
}
