package auth

import (
	"cmp"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// QuotaRetry is the Retry-After of a quota, which only a delete or the owner lifts.
const QuotaRetry = time.Hour

// RateError is a request past a rate limit.
type RateError struct {
	error
	Wait time.Duration
}

func (e RateError) Unwrap() error { return e.error }

// Limits count each user's requests on this server.
type Limits struct {
	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

// Take counts a request against the token's user, or else the one that it names.
func (l *Limits) Take(who settings.Caller, f settings.Frame) error {
	perMinute, now := f.RequestsPerMinute, f.Clock
	if perMinute == 0 {
		return nil
	}
	user := f.User
	if who.User != settings.AnyUser {
		user = who.User
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.swept).Abs() > time.Minute { // a full bucket is the same as none
		maps.DeleteFunc(l.buckets, func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(b.Burst()) })
		l.swept = now
	}
	if l.buckets == nil {
		l.buckets = map[string]*rate.Limiter{}
	}
	bucket := l.buckets[user]
	if bucket == nil || bucket.Burst() != perMinute {
		bucket = rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)
		l.buckets[user] = bucket
	}
	if bucket.AllowN(now, 1) {
		return nil
	}
	wait := time.Duration((1 - bucket.TokensAt(now)) / float64(bucket.Limit()) * float64(time.Second))
	return RateError{graph.Errorf(ErrRate, "this user may make %d requests a minute; wait as Retry-After says", perMinute), cmp.Or(wait, time.Second)}
}
