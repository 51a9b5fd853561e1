package llm

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func TestRetryWaitsAsAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // on a clock that is not real
		for _, c := range []struct {
			header string
			want   time.Duration
		}{
			{time.Now().Add(9 * time.Second).UTC().Format(http.TimeFormat), 9 * time.Second},
			{"30", time.Minute},
			{"1e300", 0},
			{"", 3 * firstPause},
			{"-1", 3 * firstPause},
			{"NaN", 3 * firstPause},
		} {
			start := time.Now()
			err := retry(t.Context(), func() error { return &retryableError{err: errCutOff, retryAfter: c.header} })
			if waited := time.Since(start); !errors.Is(err, errCutOff) || waited != c.want {
				t.Errorf("Retry-After %q: %v after %s, want %s", c.header, err, waited, c.want)
			}
		}
	})
}

func TestCancellingEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := retry(ctx, func() error { return &retryableError{err: errCutOff, retryAfter: "30"} })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}
