package auth

import (
	"crypto/rand"
	"maps"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// tickets stand in for the token on a browser's command line, which every user of
// a machine can read.
type tickets struct {
	mu      sync.Mutex
	expires map[string]time.Time // by digest
}

// IssueTicket returns a ticket that is valid once, for a minute.
func (a *Authenticator) IssueTicket(now time.Time) string {
	a.tickets.mu.Lock()
	defer a.tickets.mu.Unlock()
	if a.tickets.expires == nil {
		a.tickets.expires = map[string]time.Time{}
	}
	maps.DeleteFunc(a.tickets.expires, func(_ string, end time.Time) bool { return end.Before(now) })
	t := rand.Text()
	a.tickets.expires[graph.Digest(t)] = now.Add(time.Minute)
	return t
}

// Redeem uses a ticket up.
func (a *Authenticator) Redeem(t string, now time.Time) error {
	a.tickets.mu.Lock()
	end := a.tickets.expires[graph.Digest(t)]
	delete(a.tickets.expires, graph.Digest(t))
	a.tickets.mu.Unlock()
	if end.Before(now) {
		return graph.Errorf(ErrUnauthorized, "this link has been used or has expired; for another, run: hyphel open")
	}
	return nil
}
