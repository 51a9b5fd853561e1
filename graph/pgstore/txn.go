package pgstore

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hyphel-memory/hyphel/graph"
)

const (
	maxQueued = 1000
	endWait   = 30 * time.Second
)

// records is one transaction on one user's graph. Statements that return nothing
// wait for the next that does, and go with it in one round trip. So a write's error
// may come from a later call, and at the latest from the commit.
type records struct {
	ctx  context.Context
	pool *pgxpool.Pool
	conn *pgxpool.Conn // nil until the first round trip
	user string

	batch   *pgx.Batch
	failure error

	seq                                uint64
	seqRead, written, logged, purgeDue bool
	dropped                            bool // the user was erased

	entities map[string][]byte // those read since the last write
}

func newRecords(ctx context.Context, pool *pgxpool.Pool, user string) *records {
	return &records{ctx: ctx, pool: pool, user: user, batch: &pgx.Batch{}}
}

// storable replaces a text that PostgreSQL would refuse with a unique digest.
// Only an id that is being looked up can be such a text.
func storable(text string) string {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return "\x01" + graph.Digest(text)
	}
	return text
}

func (r *records) queue(sql string, args ...any) *pgx.QueuedQuery {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = storable(text)
		}
	}
	return r.batch.Queue(sql, args...)
}

// write queues a statement whose $1 is the user.
func (r *records) write(sql string, args ...any) error {
	r.written, r.entities = true, nil
	if r.queue(sql, append([]any{r.user}, args...)...); r.batch.Len() >= maxQueued {
		return r.flush()
	}
	return r.failure
}

// erase is write for a delete.
func (r *records) erase(sql string, args ...any) error {
	r.purgeDue = true
	return r.write(sql, args...)
}

func (r *records) flush() error {
	batch, first := r.batch, r.conn == nil
	if r.batch = (&pgx.Batch{}); r.failure != nil {
		return r.failure
	}
	r.failure = r.send(batch)
	// After a restart of the database, the pool is full of dead connections.
	if first && r.conn != nil && errors.Is(r.failure, graph.ErrUnavailable) {
		r.end()
		r.pool.Reset()
		again := &pgx.Batch{}
		for _, q := range batch.QueuedQueries {
			again.Queue(q.SQL, q.Arguments...).Fn = q.Fn
		}
		r.failure = r.send(again)
	}
	if errors.Is(r.failure, errReadOnly) { // new connections may reach the new primary
		r.pool.Reset()
	}
	return r.failure
}

func (r *records) send(batch *pgx.Batch) (err error) {
	if r.conn == nil {
		if r.conn, err = r.pool.Acquire(r.ctx); err != nil {
			return unavailable(r.ctx, err)
		}
	}
	return unavailable(r.ctx, r.conn.SendBatch(r.ctx, batch).Close())
}

func queryAll[T any](r *records, scan pgx.RowToFunc[T], sql string, args ...any) (list []T, err error) {
	var unreadable error
	r.queue(sql, args...).Query(func(rows pgx.Rows) error {
		list, unreadable = pgx.CollectRows(rows, scan)
		return rows.Err()
	})
	err = r.flush()
	return list, cmp.Or(err, unreadable)
}

// read is queryAll for a query whose $1 is the user.
func read[T any](r *records, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	return queryAll(r, scan, sql, append([]any{r.user}, args...)...)
}

func (r *records) commit(instance string) error {
	if !r.dropped {
		_ = r.write(`INSERT INTO hyphel.users AS u VALUES ($1, $2) ON CONFLICT (user_name) DO UPDATE SET seq = $2 WHERE u.seq <> $2`, r.seq)
	}
	if r.logged {
		_ = r.write(`DELETE FROM hyphel.changes WHERE user_name = $1 AND seq <= $2`, int64(r.seq)-graph.LogLength)
		r.queue("SELECT pg_notify($1, $2)", channel, instance+r.user)
	}
	if r.purgeDue {
		r.queue(`INSERT INTO hyphel.purges_due AS p VALUES ($1, 1) ON CONFLICT (user_hash) DO UPDATE SET mark = p.mark + 1`, graph.Digest(r.user))
	}
	r.queue("COMMIT")
	// A commit that has begun is seen through, so that its outcome is known.
	var cancel context.CancelFunc
	r.ctx, cancel = context.WithTimeout(context.WithoutCancel(r.ctx), endWait)
	defer cancel()
	return r.flush()
}

// end rolls back what is not committed. The pool drops a connection on which that fails.
func (r *records) end() {
	if r.conn == nil {
		return
	}
	if r.conn.Conn().PgConn().TxStatus() != 'I' {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.ctx), endWait)
		defer cancel()
		_, _ = r.conn.Exec(ctx, "ROLLBACK")
	}
	r.conn.Release()
	r.conn = nil
}
