//go:build !(amd64 || arm64) || purego

package vec

func dotOne(a, b []int8) int32 { return dot(a, b) }

func addScores(sums *[BlockRows]uint16, signs, tables []byte, _ *byte, least uint16) uint32 {
	return addScoresPortable(sums, signs, tables, least)
}

func prefetch(*int8, int) {}
