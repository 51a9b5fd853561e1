package encoder

// Kernels work on whole tiles and have no code for edges. Matrices are padded
// instead, and what a kernel leaves in the padding never reaches a real value.
const (
	panelCols = 16            // the columns in one panel of a linear
	tileCols  = 2 * panelCols // the widest tile
	tileRows  = 8             // the tallest tile
	lanes     = 8             // the values in an AVX2 register
)

// A matrix is row-major, and its rows start stride values apart.
type matrix struct {
	data               []float32
	rows, cols, stride int
}

// reshape gives m a shape with room for whole tiles, reusing its memory where it
// can. The values are then arbitrary.
func (m *matrix) reshape(rows, cols int) {
	m.rows, m.cols, m.stride = rows, cols, roundUp(cols, tileCols)
	m.data = resize(m.data, (rows+tileRows)*m.stride)
}

func (m matrix) row(i int) []float32 { return m.data[i*m.stride:][:m.cols] }

// view returns a part of m, which shares its memory.
func (m matrix) view(row, rows, col, cols int) matrix {
	return matrix{m.data[row*m.stride+col:], rows, cols, m.stride}
}

// A linear is the function x·W + bias, where W has in rows and out columns.
//
// W is cut into panels of panelCols columns, each stored row by row, so that a
// kernel reads it in the order of its addresses: W[k][j] is at
// panels[j/panelCols*panelCols*in + k*panelCols + j%panelCols].
type linear struct {
	panels, bias []float32
	in, out      int
}

// reset makes l a zero function of the given shape, padded to whole tiles.
func (l *linear) reset(in, out int) {
	padded := roundUp(out, tileCols)
	l.in, l.out = in, out
	l.panels, l.bias = resize(l.panels, in*padded), resize(l.bias, padded)
	clear(l.panels)
	clear(l.bias)
}

// pack sets W to w, and the bias to zero.
func (l *linear) pack(w matrix) {
	l.reset(w.rows, w.cols)
	for j := 0; j < w.cols; j += panelCols {
		for k := range w.rows {
			copy(l.panels[j*l.in+k*panelCols:][:panelCols], w.row(k)[j:])
		}
	}
}

// packTransposed sets W to the transpose of w, and the bias to zero.
//
//go:norace
func (l *linear) packTransposed(w matrix) {
	l.reset(w.cols, w.rows)
	for j := range w.rows {
		column := l.panels[j/panelCols*panelCols*l.in+j%panelCols:]
		for k, x := range w.row(j) {
			column[k*panelCols] = x
		}
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// resize returns n arbitrary values, in s if they fit.
func resize(s []float32, n int) []float32 {
	if cap(s) < n {
		return make([]float32, n)
	}
	return s[:n]
}
