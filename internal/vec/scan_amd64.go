//go:build !purego

package vec

import "golang.org/x/sys/cpu"

func dotOne(a, b []int8) int32 {
	whole := len(a) &^ 31
	if !cpu.X86.HasAVX2 || whole == 0 {
		return dot(a, b)
	}
	return dotAVX2(&a[0], &b[:whole][0], whole) + dot(a[whole:], b[whole:])
}

func addScores(sums *[BlockRows]uint16, signs, tables []byte, ahead *byte, least uint16) uint32 {
	if !cpu.X86.HasAVX2 {
		return addScoresPortable(sums, signs, tables, least)
	}
	return addScoresAVX2(sums, &signs[0], &tables[:len(signs)][0], ahead, len(signs), uint32(least))
}

// dotAVX2 takes a positive multiple of 32 values.
//
//go:noescape
func dotAVX2(a, b *int8, n int) int32

//go:noescape
func addScoresAVX2(sums *[BlockRows]uint16, signs, tables, ahead *byte, n int, least uint32) uint32

//go:noescape
func prefetch(at *int8, n int)
