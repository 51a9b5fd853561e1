package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/recall"
)

const (
	soakClients, soakSockets, soakUsers = 64, 200, 8
	// soakKept is how many memories a client keeps, so that the store stops growing.
	soakKept = 15
)

// A soak counts what its clients have done.
type soak struct {
	server                     *daemon.Client
	pause                      time.Duration
	requests, events, failures atomic.Int64
}

func soakCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "soak", Short: "Run mixed load from 64 clients and 200 websockets, and watch for errors and growth", Args: cobra.NoArgs}
	length := cmd.Flags().Duration("for", 30*time.Minute, "how long")
	pause := cmd.Flags().Duration("pause", 1500*time.Millisecond, "a client's mean wait between requests")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withBinary(cmd.Context(), func(_ string, data daemon.Dir, server *daemon.Client) error {
			return (&soak{server: server, pause: *pause}).run(cmd.Context(), data, *length)
		})
	}
	return cmd
}

func (s *soak) fail(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && s.failures.Add(1) <= 20 {
		fmt.Println("failed:", err)
	}
}

func (s *soak) run(ctx context.Context, data daemon.Dir, length time.Duration) error {
	url, err := s.server.URL(ctx)
	token, tokenErr := os.ReadFile(filepath.Join(string(data), "token"))
	if err = cmp.Or(err, tokenErr); err != nil {
		return err
	}
	first, _ := data.Find(ctx)
	loaded, stop := context.WithCancel(ctx)
	defer stop()
	var all sync.WaitGroup
	for i := range soakSockets {
		all.Go(func() {
			s.listen(loaded, "ws"+strings.TrimPrefix(url, "http")+"/v1/events?user="+userOf(i%soakUsers), strings.TrimSpace(string(token)))
		})
	}
	for i := range soakClients {
		all.Go(func() { s.work(loaded, i) })
	}
	t := &timer{ctx: ctx, server: s.server}
	fmt.Println("minutes  requests    events  failures  goroutines  heap goal MB  resident MB")
	for step := 1; step <= 10 && ctx.Err() == nil; step++ {
		time.Sleep(length / 10)
		fmt.Printf("%7.1f %9d %9d %9d %11.0f %13.0f %12.0f\n", length.Minutes()*float64(step)/10, s.requests.Load(), s.events.Load(), s.failures.Load(),
			t.metric("go_goroutines"), t.metric("go_memstats_next_gc_bytes")/1e6, t.metric("process_resident_memory_bytes")/1e6)
	}
	stop()
	all.Wait()
	var found api.Checkup
	t.call(http.MethodPost, "/v1/check", nil, &found)
	if last, _ := data.Find(ctx); last.Instance != first.Instance {
		return errors.New("the server ended, and another was started")
	} else if s.failures.Load() > 0 || found.Left > 0 {
		return fmt.Errorf("%d failures, and %d faults in the store", s.failures.Load(), found.Left)
	}
	return t.err
}

func (s *soak) listen(ctx context.Context, url, token string) {
	conn, answer, err := websocket.DefaultDialer.DialContext(ctx, url, http.Header{"Authorization": {"Bearer " + token}})
	if err == nil {
		answer.Body.Close()
		defer context.AfterFunc(ctx, func() { conn.Close() })()
	}
	for ; err == nil; s.events.Add(1) {
		_, _, err = conn.ReadMessage()
	}
	s.fail(ctx, err)
}

// work is one client, which stores, asks, talks, edits and deletes.
func (s *soak) work(ctx context.Context, client int) {
	l, user := newLife(uint64(100+client)), userOf(client%soakUsers)
	call := func(method, path string, body fields, out any) {
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(2 * l.Float64() * float64(s.pause))):
		}
		var in any
		if body != nil {
			in = body
		}
		s.requests.Add(1)
		s.fail(ctx, s.server.Call(ctx, method, path+"?user="+user, in, out))
	}
	var kept []string
	for round := 0; ctx.Err() == nil; round++ {
		clear(l.seen)
		question, conversation := l.questions(1, 1000)[0], fmt.Sprint(client, "-", round/5)
		var m recall.Memory
		call(http.MethodPost, "/v1/memories", fields{"content": fmt.Sprintf("%s (%d.%d)", l.more(1, 1000)[0].Text, client, round)}, &m)
		call(http.MethodPost, "/v1/recall", fields{"query": question, "from": "all", "reinforce": true, "mode": map[bool]string{true: "deep", false: "fast"}[l.IntN(10) == 0]}, nil)
		call(http.MethodPost, "/v1/context", fields{"message": question}, nil)
		call(http.MethodPatch, "/v1/memories/"+m.ID, fields{"importance": l.Float64()}, nil)
		call(http.MethodPost, "/v1/chat", fields{"conversation": conversation, "message": question}, nil)
		call(http.MethodGet, l.one([]string{"/v1/memories", "/v1/entities", "/v1/status", "/v1/inbox", "/v1/export"}), nil, nil)
		if kept = append(kept, m.ID); len(kept) > soakKept {
			call(http.MethodDelete, "/v1/memories/"+kept[0], nil, nil)
			kept = kept[1:]
		}
		if round%5 == 4 {
			call(http.MethodDelete, "/v1/conversations/"+conversation, nil, nil)
		}
	}
}
