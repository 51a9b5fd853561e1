// Package pgstore keeps the graph in PostgreSQL, where any number of servers can
// share it. One user's updates take turns under an advisory lock, so that user's
// changes commit in the order of their numbers, and a follower misses none. The
// tables are described in migrations.
package pgstore

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hyphel-memory/hyphel/graph"
)

const defaultConnections = 16

// A Store is a [graph.Store] on a database.
type Store struct {
	pool     *pgxpool.Pool
	instance string
	turns    [256]chan struct{} // by user's hash, so that waiting writers hold no connection
	locks    locks

	mu       sync.Mutex
	closed   bool
	running  sync.WaitGroup
	watchers map[*watcher]struct{}

	endListening context.CancelFunc
	listening    sync.WaitGroup
}

// IsURL reports whether a location names a PostgreSQL database.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Open connects to a database, and creates or upgrades its schema hyphel.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil { // whose text may hold the password
		return nil, graph.Errorf(graph.ErrInvalid, "the store's address is not valid; write it as postgres://user:password@host:5432/database")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	conn := config.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, 10*time.Second)
	for name, value := range map[string]string{
		"application_name": "hyphel", "synchronous_commit": "on", "client_encoding": "UTF8",
		// Every query is a probe or a range of an index, however few rows the statistics saw.
		"enable_seqscan": "off", "jit": "off",
		// A server that vanishes gives up its locks within a minute.
		"tcp_keepalives_idle": "20", "tcp_keepalives_interval": "10", "tcp_keepalives_count": "3",
	} {
		conn.RuntimeParams[name] = cmp.Or(conn.RuntimeParams[name], value)
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, pool); err != nil {
		pool.Close()
		return nil, fmt.Errorf("open the database: %w", err)
	}
	s := &Store{pool: pool, instance: graph.NewID(), watchers: map[*watcher]struct{}{}, locks: locks{config: conn}}
	for i := range s.turns {
		s.turns[i] = make(chan struct{}, 1)
	}
	ctx, s.endListening = context.WithCancel(context.WithoutCancel(ctx))
	s.listening.Go(func() { s.listen(ctx, conn) })
	return s, nil
}

func lockKey(kind, name string) int64 {
	sum := sha256.Sum256([]byte("hyphel " + kind + " " + name))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// during runs fn unless the store is closed, and makes Close wait for it.
func (s *Store) during(ctx context.Context, fn func() error) error {
	s.mu.Lock()
	err := ctx.Err()
	if s.closed {
		err = graph.ErrClosed
	} else if err == nil {
		s.running.Add(1)
		defer s.running.Done()
	}
	s.mu.Unlock()
	if err != nil {
		return err
	}
	return fn()
}

// View implements [graph.Store].
func (s *Store) View(ctx context.Context, user string, fn func(graph.Reader) error) error {
	return s.view(ctx, user, func(r *records) error { return fn(r) })
}

func (s *Store) view(ctx context.Context, user string, fn func(*records) error) error {
	return s.during(ctx, func() error {
		r := newRecords(ctx, s.pool, user)
		defer r.end()
		r.queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
		return fn(r)
	})
}

// Update implements [graph.Store].
func (s *Store) Update(ctx context.Context, user string, fn func(graph.Writer) error) error {
	return s.update(ctx, user, func(r *records) error { return fn(r) })
}

func (s *Store) update(ctx context.Context, user string, fn func(*records) error) error {
	return s.during(ctx, func() error {
		key := lockKey("user", user)
		select {
		case s.turns[byte(key)] <- struct{}{}:
			defer func() { <-s.turns[byte(key)] }()
		case <-ctx.Done():
			return ctx.Err()
		}
		r := newRecords(ctx, s.pool, user)
		defer r.end()
		r.queue("BEGIN ISOLATION LEVEL READ COMMITTED")
		r.queue("SELECT pg_advisory_xact_lock($1)", key)
		_, err := r.Seq()
		if err == nil {
			err = fn(r)
		}
		if err = cmp.Or(err, r.failure); err != nil || !r.written {
			return err
		}
		if err := r.commit(s.instance); err != nil {
			return err
		}
		if r.logged {
			s.tell(user, true)
		}
		return nil
	})
}

// Users implements [graph.Store].
func (s *Store) Users(ctx context.Context) ([]string, error) {
	return s.names(ctx, "SELECT user_name FROM hyphel.users WHERE user_name > '' ORDER BY 1")
}

// Busy implements [graph.Store].
func (s *Store) Busy(ctx context.Context) ([]string, error) {
	return s.names(ctx, "SELECT DISTINCT user_name FROM hyphel.items WHERE kind IN ('job', 'uncompared') ORDER BY 1")
}

func (s *Store) names(ctx context.Context, sql string) (names []string, err error) {
	err = s.view(ctx, graph.System, func(r *records) error {
		names, err = queryAll(r, pgx.RowTo[string], sql)
		return err
	})
	return names, err
}

// Close implements [graph.Store].
func (s *Store) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.running.Wait()
	s.endListening()
	s.listening.Wait()
	s.locks.close()
	s.pool.Close()
	return nil
}

var errReadOnly = graph.Errorf(graph.ErrUnavailable, "the database is read-only, as after a failover or when it is full; try again soon")

// unavailable marks a failure that is no fault of the request.
func unavailable(ctx context.Context, err error) error {
	if err == nil {
		return nil
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	// A server's error can quote a value, so only its code is passed on.
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		if refused.Code == "25006" {
			return errReadOnly
		}
		switch refused.Code[:2] {
		case "08", "57", "28", "3D":
		case "53":
			return graph.Errorf(graph.ErrUnavailable, "the database is out of space or connections (SQLSTATE %s)", refused.Code)
		default:
			return fmt.Errorf("the database refused a statement (SQLSTATE %s)", refused.Code)
		}
	}
	return graph.Errorf(graph.ErrUnavailable, "the database cannot be reached; try again soon")
}
