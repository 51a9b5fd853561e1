//go:build !purego

package vec

import "golang.org/x/sys/cpu"

const (
	// lanes is how many values the assembly takes at a time.
	lanes = 16

	// rowsPerCall keeps each call short, since the scheduler and the garbage
	// collector cannot interrupt assembly.
	rowsPerCall = 1024
)

func dots(dst []int32, query, rows []int8) {
	dim := len(query)
	if !cpu.X86.HasAVX2 || dim < lanes {
		dotsPortable(dst, query, rows)
		return
	}
	whole, done := dim-dim%lanes, len(dst)&^3
	for i := 0; i < done; i += rowsPerCall {
		dotsAVX2(&dst[i], min(rowsPerCall, done-i), &query[0], whole, &rows[i*dim], dim)
	}
	if whole < dim {
		for i := range done {
			dst[i] += dot(query[whole:], rows[i*dim+whole:])
		}
	}
	dotsPortable(dst[done:], query, rows[done*dim:])
}

// dotsAVX2 multiplies the first n values of query with count rows that start
// stride bytes apart. count is a positive multiple of 4, and n of lanes.
//
//go:noescape
func dotsAVX2(dst *int32, count int, query *int8, n int, rows *int8, stride int)
