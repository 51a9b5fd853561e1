//go:build !purego

package encoder

import "golang.org/x/sys/cpu"

func assemblyKernels() []kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := kernel{"avx2", matmulAVX2, geluAVX2, softmaxAVX2, addNormAVX2}
	if !cpu.X86.HasAVX512F {
		return []kernel{avx2}
	}
	avx512 := avx2
	avx512.name, avx512.matmul = "avx512", matmulAVX512
	return []kernel{avx512, avx2}
}

// A tile is the operands of one block of a product, as the assembly reads them.
type tile struct {
	dst, x, panel, bias *float32
	dstStride, xStride  int // in values
	depth               int // the columns of x

	// The weights come from main memory and do not fit in any cache, so the
	// tiles of one panel share the job of fetching the next. Each starts at
	// ahead bytes past panel, and moves on by step for each column of x.
	ahead, step int
}

// set aims t at the block whose corner is row i and column j, and checks that the
// block lies inside its matrices: the assembly checks nothing.
func (t *tile) set(dst, x *matrix, l *linear, i, j, rows, cols int) {
	t.dst = &dst.data[i*dst.stride+j:][:(rows-1)*dst.stride+cols][0]
	t.x = &x.data[i*x.stride:][:(rows-1)*x.stride+l.in][0]
	t.panel = &l.panels[j*l.in:][:cols*l.in][0]
	t.bias = &l.bias[j:][:cols][0]
	t.dstStride, t.xStride, t.depth = dst.stride, x.stride, l.in
}

func matmulAVX2(dst, x matrix, l *linear) {
	const rowBytes = 4 * panelCols
	tiles := (x.rows + 5) / 6
	t := tile{step: (rowBytes + tiles - 1) / tiles}
	for j := 0; j < l.out; j += panelCols {
		t.ahead = rowBytes * l.in
		for i := 0; i < x.rows; t.ahead += t.step * l.in {
			// Seven or eight rows are two tiles of four, not two of six.
			if left := x.rows - i; left <= 4 || left == 7 || left == 8 {
				t.set(&dst, &x, l, i, j, 4, panelCols)
				tile4x16(&t)
				i += 4
			} else {
				t.set(&dst, &x, l, i, j, 6, panelCols)
				tile6x16(&t)
				i += 6
			}
		}
	}
}

func matmulAVX512(dst, x matrix, l *linear) {
	const rowBytes = 4 * panelCols
	tiles := (x.rows + tileRows - 1) / tileRows
	t := tile{step: (rowBytes + tiles - 1) / tiles}
	for j := 0; j < l.out; j += tileCols {
		t.ahead = 2 * rowBytes * l.in
		for i := 0; i < x.rows; i += tileRows {
			t.set(&dst, &x, l, i, j, tileRows, tileCols)
			tile8x32(&t)
			t.ahead += t.step * l.in
		}
	}
}

// fillsRegisters reports whether the assembly can take x. The sizes of real
// models always pass.
func fillsRegisters(x []float32) bool { return len(x) > 0 && len(x)%lanes == 0 }

func geluAVX2(x []float32) {
	if !fillsRegisters(x) {
		geluPortable(x)
		return
	}
	geluRow(&x[0], len(x))
}

func softmaxAVX2(x []float32, scale float32) {
	if !fillsRegisters(x) {
		softmaxPortable(x, scale)
		return
	}
	softmaxRow(&x[0], len(x), scale)
}

func addNormAVX2(x, y []float32, n *layerNorm) {
	if !fillsRegisters(x) {
		addNormPortable(x, y, n)
		return
	}
	addNormRow(&x[0], &y[:len(x)][0], &n.gain[:len(x)][0], &n.bias[:len(x)][0], len(x), n.epsilon)
}

//go:noescape
func tile4x16(t *tile)

//go:noescape
func tile6x16(t *tile)

//go:noescape
func tile8x32(t *tile)

//go:noescape
func geluRow(x *float32, n int)

//go:noescape
func softmaxRow(x *float32, n int, scale float32)

//go:noescape
func addNormRow(x, y, gain, bias *float32, n int, epsilon float32)
