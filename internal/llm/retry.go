package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

const (
	maxTries      = 3
	firstPause    = 200 * time.Millisecond
	maxRetryAfter = 30 * time.Second
)

// A retryableError is a failure that is worth retrying.
type retryableError struct {
	err        error
	retryAfter string // the header, if the server sent one
}

func (e *retryableError) Error() string { return e.err.Error() }
func (e *retryableError) Unwrap() error { return e.err }

// final keeps err from being retried.
func final(err error) error {
	if retryable, ok := errors.AsType[*retryableError](err); ok {
		return retryable.err
	}
	return err
}

// retry runs try until it succeeds, fails for good, or has run maxTries times.
func retry(ctx context.Context, try func() error) error {
	for n := 1; ; n++ {
		err := try()
		retryable, ok := errors.AsType[*retryableError](err)
		if !ok {
			return err
		}
		pause, asked := retryAfter(retryable.retryAfter, time.Now())
		switch {
		case pause > maxRetryAfter:
			return fmt.Errorf("%w (it asks for a wait of %s; try again then)", retryable.err, pause.Round(time.Second))
		case n == maxTries:
			return fmt.Errorf("%w (tried %d times)", retryable.err, n)
		case !asked:
			pause = firstPause << (n - 1)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return fmt.Errorf("%w, while waiting to retry after: %w", context.Cause(ctx), retryable.err)
		}
	}
}

// retryAfter reads a Retry-After header, which holds seconds or a date.
func retryAfter(header string, now time.Time) (time.Duration, bool) {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds >= 0 {
		const year = 365 * 24 * 3600 // a cap, so that the product cannot overflow
		return time.Duration(min(seconds, year) * float64(time.Second)), true
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(date.Sub(now), 0), true
	}
	return 0, false
}
