package api

import (
	"context"
	"sync"
	"time"
)

// activity counts the requests that are being served, websockets among them.
type activity struct {
	mu      sync.Mutex
	open    int
	last    time.Time
	closing bool
	running sync.WaitGroup
}

// begin admits a request unless the server is closing.
func (a *activity) begin() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.closing {
		a.open++
		a.running.Add(1)
	}
	return !a.closing
}

func (a *activity) end() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.open, a.last = a.open-1, time.Now()
	a.running.Done()
}

func (a *activity) touch() {
	if a.begin() {
		a.end()
	}
}

func (a *activity) drain() {
	a.mu.Lock()
	a.closing = true
	a.mu.Unlock()
	a.running.Wait()
}

func (a *activity) count() int64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	return int64(a.open)
}

func (a *activity) quietFor() time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.open > 0 {
		return 0
	}
	return time.Since(a.last)
}

// Idle reports whether the server has had no client for a while, and has no
// work left that it can do.
func (s *Server) Idle(ctx context.Context, while time.Duration) bool {
	if s.activity.quietFor() < while || s.embedder.Status().Coming() {
		return false
	}
	due, soon, err := s.pending(ctx)
	return err == nil && due+soon == 0
}
