package pgstore

import (
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/hyphel-memory/hyphel/graph"
)

// A notification on this channel is a store's instance, and then a user who has changed.
const channel = "hyphel"

const reconnectWait = 500 * time.Millisecond

type watcher struct {
	fn      func(user string)
	ownOnly bool
}

// Peers implements [graph.Store].
func (s *Store) Peers() graph.Peers { return s }

// Watch implements [graph.Store].
func (s *Store) Watch(fn func(user string)) (stop func()) { return s.watch(&watcher{fn, false}) }

// WatchOwn implements [graph.Peers].
func (s *Store) WatchOwn(fn func(user string)) (stop func()) { return s.watch(&watcher{fn, true}) }

func (s *Store) watch(w *watcher) func() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchers[w] = struct{}{}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.watchers, w)
	}
}

func (s *Store) tell(user string, own bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for w := range s.watchers {
		if own || !w.ownOnly {
			w.fn(user)
		}
	}
}

// listen passes on what other servers commit, until ctx ends. What it misses while
// it reconnects, followers find by polling.
func (s *Store) listen(ctx context.Context, config *pgx.ConnConfig) {
	for ctx.Err() == nil {
		if conn, err := pgx.ConnectConfig(ctx, config); err == nil {
			for _, err = conn.Exec(ctx, "LISTEN "+channel); err == nil; {
				var n *pgconn.Notification
				if n, err = conn.WaitForNotification(ctx); err == nil && len(n.Payload) >= len(s.instance) && n.Payload[:len(s.instance)] != s.instance {
					s.tell(n.Payload[len(s.instance):], false)
				}
			}
			hangUp(conn)
		}
		select {
		case <-ctx.Done():
		case <-time.After(reconnectWait):
		}
	}
}

func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx)
}

// locks are advisory locks on a connection of their own, so the database lets go
// of them when this server dies.
type locks struct {
	config *pgx.ConnConfig

	mu   sync.Mutex
	conn *pgx.Conn
}

// ask runs a query on the connection. Were the caller's context to end it midway,
// every lock would go.
func (l *locks) ask(sql string, key int64) (yes bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), endWait)
	defer cancel()
	if l.conn == nil {
		if l.conn, err = pgx.ConnectConfig(ctx, l.config); err != nil {
			return false, unavailable(ctx, err)
		}
	}
	if err = l.conn.QueryRow(ctx, sql, key).Scan(&yes); err != nil {
		hangUp(l.conn)
		l.conn = nil
	}
	return yes, unavailable(ctx, err)
}

// TryLock implements [graph.Peers].
func (s *Store) TryLock(ctx context.Context, name string) (release func(), err error) {
	l, key := &s.locks, lockKey("work", name)
	err = s.during(ctx, func() error {
		l.mu.Lock()
		defer l.mu.Unlock()
		const try = "SELECT pg_try_advisory_lock($1)"
		got, err := l.ask(try, key)
		if err != nil { // on a connection from before a restart
			got, err = l.ask(try, key)
		}
		if holder := l.conn; got {
			release = func() {
				l.mu.Lock()
				defer l.mu.Unlock()
				if l.conn == holder {
					_, _ = l.ask("SELECT pg_advisory_unlock($1)", key) // a failure drops the connection, and so the lock
				}
			}
		}
		return err
	})
	return release, err
}

func (l *locks) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.conn != nil {
		hangUp(l.conn)
		l.conn = nil
	}
}
