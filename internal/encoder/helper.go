package encoder

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A helper does half of each product of one pass, on another processor. It spins
// between them, since waking a thread takes longer than a product does. The pass does
// any half that the helper has not begun, so a helper that gets no processor costs nothing.
//
// Neither spins for much longer than a wait should take, since the system may have put
// both on one processor. The helper then leaves, and the pass sleeps.
type helper struct {
	state    atomic.Int32
	working  sync.Mutex // held by the helper while it has a half
	patience time.Duration

	// The half on offer. These change only while the state is idle.
	kernel *kernel
	dst    matrix
	x      *codes
	l      *linear
}

const (
	dismissed = iota
	idle
	offered
	taken
)

func (h *helper) begin(k *kernel, tokens int) {
	patience := time.Duration(100+10*tokens) * time.Microsecond
	h.kernel, h.patience = k, patience
	h.state.Store(idle)
	go func() {
		for h.leaves(patience, idle, taken) && h.state.Load() != dismissed {
			h.working.Lock()
			h.take()
			h.working.Unlock()
		}
	}()
}

func (h *helper) end() { h.state.Store(dismissed) }

// leaves spins until the state is none of some, and reports whether that came in time.
func (h *helper) leaves(patience time.Duration, states ...int32) bool {
	began := time.Now()
	for spins := 1; slices.Contains(states, h.state.Load()); spins++ {
		if spins%4096 == 0 && time.Since(began) > patience {
			return false
		}
	}
	return true
}

// take does the half that is on offer, if there is one.
func (h *helper) take() {
	if h.state.CompareAndSwap(offered, taken) {
		h.kernel.product(h.dst, h.x, h.l)
		h.state.Store(idle)
	}
}

// product is k's, in halves if the helper has begun.
func (h *helper) product(k *kernel, dst matrix, x *codes, l *linear) {
	if l.halves == nil || h.state.Load() == dismissed {
		k.product(dst, x, l)
		return
	}
	left, right := &l.halves[0], &l.halves[1]
	h.dst, h.x, h.l = dst.view(0, dst.rows, left.out, right.out), x, right
	h.state.Store(offered)
	k.product(dst, x, left)
	if h.take(); !h.leaves(h.patience, taken) {
		h.working.Lock() // sleeps until the half is done
		defer h.working.Unlock()
	}
}
