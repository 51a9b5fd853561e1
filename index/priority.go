package index

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/hyphel-memory/hyphel/internal/encoder"
)

const (
	// Background embedding leaves a processor free for this long after a query.
	reserveAfterQuery = 3 * time.Second
	// It stands still for at most this long at each layer, so that it never starves.
	longestPause = 4 * time.Millisecond
)

// priority lets queries go ahead of background embedding.
type priority struct {
	running atomic.Int32
	last    atomic.Int64 // when one last began, in Unix nanoseconds
}

// query marks one as running, until done is called.
func (p *priority) query() (done func()) {
	p.running.Add(1)
	p.last.Store(time.Now().UnixNano())
	return func() { p.running.Add(-1) }
}

func (p *priority) background(ctx context.Context) context.Context {
	if time.Since(time.Unix(0, p.last.Load())).Abs() < reserveAfterQuery {
		ctx = encoder.WithThreads(ctx, runtime.NumCPU()-1)
	}
	return encoder.WithPause(ctx, func() {
		for began := time.Now(); p.running.Load() > 0 && time.Since(began) < longestPause; {
			time.Sleep(longestPause / 8)
		}
	})
}
