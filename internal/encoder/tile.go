//go:build (amd64 || arm64) && !purego

package encoder

// A byteTile is the operands of one block of a product, as the assembly reads them.
type byteTile struct {
	dst                *float32
	x, panel           *int8
	ranges             *rowRange
	columns            *panelColumns
	dstStride, xStride int // in bytes
	depth              int // the columns of x

	// The weights are in no near cache, so the tiles of one panel share the job of
	// fetching the next. Each starts at ahead bytes past panel, and moves on by step
	// for each group of columns of x.
	ahead, step int
}

// tiledProduct makes a product of the assembly for one tile. It checks that each
// tile lies inside its matrices: the assembly checks nothing.
func tiledProduct(rows, cols int, tile func(byteTile)) func(matrix, *codes, *linear) {
	return func(dst matrix, x *codes, l *linear) {
		tiles := (x.rows + rows - 1) / rows
		t := byteTile{dstStride: 4 * dst.stride, xStride: x.stride, depth: l.in, step: (group*panelCols + tiles - 1) / tiles}
		for j := 0; j < l.out; j += cols {
			t.panel, t.columns = &l.panels[j*l.in:][:cols*l.in][0], &l.columns[j/panelCols:][:cols/panelCols][0]
			t.ahead = cols * l.in
			for i := 0; i < x.rows; i += rows {
				t.dst = &dst.data[i*dst.stride+j:][:(rows-1)*dst.stride+cols][0]
				t.x, t.ranges = &x.data[i*x.stride:][:(rows-1)*x.stride+l.in][0], &x.ranges[i:][:rows][0]
				tile(t)
				t.ahead += t.step * l.in / group
			}
		}
	}
}

// A floatTile is a byteTile for two matrices of floats.
type floatTile struct {
	dst, x, w                   *float32
	dstStride, xStride, wStride int // in bytes
	depth                       int
}

func tiledMatmul(rows, cols int, tile func(floatTile)) func(dst, x, w matrix) {
	return func(dst, x, w matrix) {
		t := floatTile{dstStride: 4 * dst.stride, xStride: 4 * x.stride, wStride: 4 * w.stride, depth: x.cols}
		for j := 0; j < w.cols; j += cols {
			t.w = &w.data[j:][:(x.cols-1)*w.stride+cols][0]
			for i := 0; i < x.rows; i += rows {
				t.dst = &dst.data[i*dst.stride+j:][:(rows-1)*dst.stride+cols][0]
				t.x = &x.data[i*x.stride:][:(rows-1)*x.stride+x.cols][0]
				tile(t)
			}
		}
	}
}
