package encoder

import (
	"runtime"
	"sync/atomic"
)

// A helper does half of each product of one pass, on another processor. It spins
// between them, since waking a thread takes longer than a product does. The pass does
// any half that the helper has not begun, so a helper that gets no processor costs nothing.
type helper struct {
	state atomic.Int32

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

func (h *helper) begin(k *kernel) {
	h.kernel = k
	h.state.Store(idle)
	go func() {
		for spins := 1; h.state.Load() != dismissed; spins++ {
			if h.take() {
				spins = 0
			} else {
				relax(spins)
			}
		}
	}()
}

func (h *helper) end() { h.state.Store(dismissed) }

// take does the half that is on offer, if there is one.
func (h *helper) take() bool {
	if h.state.Load() != offered || !h.state.CompareAndSwap(offered, taken) {
		return false
	}
	h.kernel.product(h.dst, h.x, h.l)
	h.state.CompareAndSwap(taken, idle)
	return true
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
	for spins := 1; !h.take() && h.state.Load() != idle; spins++ {
		relax(spins)
	}
}

// relax lets other goroutines run, when a wait has been far longer than is usual.
func relax(spins int) {
	if spins%(1<<18) == 0 {
		runtime.Gosched()
	}
}
