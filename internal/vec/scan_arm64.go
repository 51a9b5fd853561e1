//go:build !purego

package vec

func dotOne(a, b []int8) int32 {
	whole := len(a) &^ 15
	if whole == 0 {
		return dot(a, b)
	}
	return dotNEON(&a[0], &b[:whole][0], whole) + dot(a[whole:], b[whole:])
}

func addScores(sums *[BlockRows]uint16, signs, tables []byte, _ *byte, least uint16) (reached uint32) {
	addScoresNEON(sums, &signs[0], &tables[:len(signs)][0], len(signs))
	for i, sum := range sums {
		reached |= uint32(int32(least)-1-int32(sum)) >> 31 << i
	}
	return reached
}

// dotNEON takes a positive multiple of 16 values.
//
//go:noescape
func dotNEON(a, b *int8, n int) int32

//go:noescape
func addScoresNEON(sums *[BlockRows]uint16, signs, tables *byte, n int)

//go:noescape
func prefetch(at *int8, n int)
