//go:build !purego

package encoder

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every arm64 processor has NEON, but only later ones have its dot product.
func assemblyKernels() (all []kernel) {
	rows, matmul := rowRoutines{spanNEON, codeNEON, geluNEON, softmaxNEON, addNormNEON}, tiledMatmul(4, 16, floatsNEON)
	// All Apple silicon Macs have it, though older versions of macOS may not say so.
	if cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin" {
		all = append(all, rows.kernel("neon-dot", tiledProduct(4, 16, bytesNEONDot), false, matmul))
	}
	return append(all, rows.kernel("neon", tiledProduct(4, 16, bytesNEON), false, matmul))
}

func bytesNEONDot(t byteTile)
func bytesNEON(t byteTile)
func floatsNEON(t floatTile)

func spanNEON(x *float32, n int) (low, high float32)
func codeNEON(dst *int8, x *float32, n int, centre, factor float32, flip uint32)
func geluNEON(x *float32, n int)
func softmaxNEON(x *float32, n int, scale float32)
func addNormNEON(x, y, gain, bias *float32, n int, epsilon float32)
