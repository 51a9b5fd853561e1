package hub

import (
	"errors"
	"net/http"
	"testing"
	"time"
)

func TestARateLimitIsWaitedOut(t *testing.T) {
	for _, c := range []struct {
		status       int
		header, says string
		want         time.Duration
	}{
		{429, "RateLimit", `"resolvers";r=0;t=152`, 152 * time.Second},
		{429, "RateLimit", `"resolvers";r=0;t=99999999999999999999`, 5 * time.Minute},
		{503, "RateLimit", `"resolvers";r=2999;t=152`, 0},
		{503, "Retry-After", "7", 7 * time.Second},
	} {
		resp := &http.Response{StatusCode: c.status, Header: http.Header{}}
		resp.Header.Set(c.header, c.says)
		if got, ok := errors.AsType[retryableError](statusError(resp)); !ok || got.wait != c.want {
			t.Errorf("%d with %s: %s waits %s, want %s", c.status, c.header, c.says, got.wait, c.want)
		}
	}
}
