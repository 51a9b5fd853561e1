package encoder

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// batchTokens is how many tokens of short texts share one pass over the
// weights. More would push their activations out of the processor's cache.
const batchTokens = 96

type (
	threadsKey struct{}
	pauseKey   struct{}
)

// WithThreads returns a context under which a model works on at most n threads. The
// default is one for each processor.
func WithThreads(ctx context.Context, n int) context.Context {
	return context.WithValue(ctx, threadsKey{}, max(n, 1))
}

// WithPause returns a context under which a model calls pause before each layer.
func WithPause(ctx context.Context, pause func()) context.Context {
	return context.WithValue(ctx, pauseKey{}, pause)
}

// run calls head for each sequence, on several goroutines if there are several batches.
func (m *Model) run(ctx context.Context, all []sequence, onlyFirst bool, head func(i int, states matrix)) error {
	starts, tokens := make([]int, 0, 8), 0
	for i, s := range all {
		if tokens += len(s.ids); i == 0 || tokens > batchTokens {
			starts, tokens = append(starts, i), len(s.ids)
		}
	}
	threads, _ := ctx.Value(threadsKey{}).(int)
	threads = min(cmp.Or(threads, runtime.NumCPU()), runtime.GOMAXPROCS(0))
	if len(starts) == 1 {
		return m.network.forward(ctx, &m.kernel, all, onlyFirst, threads > 1, head)
	}
	starts = append(starts, len(all))
	errs := make([]error, min(threads, len(starts)-1))
	var taken atomic.Int32
	var workers sync.WaitGroup
	for w := range errs {
		workers.Go(func() {
			for n := int(taken.Add(1)); n < len(starts) && errs[w] == nil; n = int(taken.Add(1)) {
				first := starts[n-1]
				errs[w] = m.network.forward(ctx, &m.kernel, all[first:starts[n]], onlyFirst, false, func(i int, states matrix) { head(first+i, states) })
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}
