// Package num has small helpers for scores.
package num

import "math"

// Round keeps a derived figure readable.
func Round[F float32 | float64](x F) float64 { return math.Round(float64(x)*1e4) / 1e4 }

// Bool is 1 for true, and 0 for false.
func Bool(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
