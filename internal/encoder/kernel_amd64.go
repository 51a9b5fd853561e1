//go:build !purego

package encoder

import "golang.org/x/sys/cpu"

func assemblyKernels() (all []kernel) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512DQ {
		wide := rowRoutines{span512, code512, gelu512, softmax512, addNorm512}
		all = append(all, wide.kernel("avx512-vnni", tiledProduct(6, 64, bytes6x64), true, tiledMatmul(8, 32, floats8x32)))
	}
	narrow, matmul := rowRoutines{span256, code256, gelu256, softmax256, addNorm256}, tiledMatmul(6, 16, floats6x16)
	if cpu.X86.HasAVXVNNI {
		all = append(all, narrow.kernel("avx-vnni", tiledProduct(6, 16, bytes6x16), true, matmul))
	}
	return append(all, narrow.kernel("avx2", tiledProduct(4, 16, bytes4x16), false, matmul))
}

func bytes6x64(t byteTile)
func bytes6x16(t byteTile)
func bytes4x16(t byteTile)
func floats8x32(t floatTile)
func floats6x16(t floatTile)

func span256(x *float32, n int) (low, high float32)
func code256(dst *int8, x *float32, n int, centre, factor float32, flip uint32)
func gelu256(x *float32, n int)
func softmax256(x *float32, n int, scale float32)
func addNorm256(x, y, gain, bias *float32, n int, epsilon float32)

func span512(x *float32, n int) (low, high float32)
func code512(dst *int8, x *float32, n int, centre, factor float32, flip uint32)
func gelu512(x *float32, n int)
func softmax512(x *float32, n int, scale float32)
func addNorm512(x, y, gain, bias *float32, n int, epsilon float32)
