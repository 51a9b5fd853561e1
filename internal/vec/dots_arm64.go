//go:build !purego

package vec

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

const (
	// lanes is how many values the assembly takes at a time.
	lanes = 16

	// rowsPerCall keeps each call short, since the scheduler and the garbage
	// collector cannot interrupt assembly.
	rowsPerCall = 1024
)

func dots(dst []int32, query, rows []int8) {
	dim := len(query)
	if dim < lanes {
		dotsPortable(dst, query, rows)
		return
	}
	whole, done := dim-dim%lanes, len(dst)&^3
	for i := 0; i < done; i += rowsPerCall {
		// All Apple silicon Macs have SDOT, though older versions of macOS may not say so.
		if count := min(rowsPerCall, done-i); cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin" {
			dotsNEONDot(&dst[i], count, &query[0], whole, &rows[i*dim], dim)
		} else {
			dotsNEON(&dst[i], count, &query[0], whole, &rows[i*dim], dim)
		}
	}
	if whole < dim {
		for i := range done {
			dst[i] += dot(query[whole:], rows[i*dim+whole:])
		}
	}
	dotsPortable(dst[done:], query, rows[done*dim:])
}

// dotsNEON multiplies the first n values of query with count rows that start
// stride bytes apart. count is a positive multiple of 4, and n of lanes.
//
//go:noescape
func dotsNEON(dst *int32, count int, query *int8, n int, rows *int8, stride int)

// dotsNEONDot is dotsNEON for processors that have SDOT.
//
//go:noescape
func dotsNEONDot(dst *int32, count int, query *int8, n int, rows *int8, stride int)
