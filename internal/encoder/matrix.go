package encoder

// Kernels work on whole tiles and have no code for edges. Matrices are padded
// instead, and what a kernel leaves in the padding never reaches a real value.
const (
	tileCols = 64 // the widest tile
	tileRows = 8  // the tallest tile
	lanes    = 16 // the values in the widest register
)

// A matrix is row-major, and its rows start stride values apart.
type matrix struct {
	data               []float32
	rows, cols, stride int
}

// reshape gives m a shape with room for whole tiles, reusing its memory where it
// can. The values are then arbitrary.
func (m *matrix) reshape(rows, cols int) {
	// The extra takes a tile that starts at any column. Being an odd number of cache
	// lines, it also keeps a column from falling into one set of the cache.
	m.rows, m.cols, m.stride = rows, cols, roundUp(cols, tileCols)+3*lanes
	m.data = resize(m.data, (rows+tileRows)*m.stride)
}

func (m *matrix) row(i int) []float32 { return m.data[i*m.stride:][:m.cols] }

// view returns a part of m, which shares its memory.
func (m *matrix) view(row, rows, col, cols int) matrix {
	return matrix{m.data[row*m.stride+col:], rows, cols, m.stride}
}

// transpose sets m to the transpose of w.
//
//go:norace
func (m *matrix) transpose(w matrix) {
	m.reshape(w.cols, w.rows)
	i := 0
	for ; i+4 <= w.rows; i += 4 {
		a := w.row(i)
		b, c, d := w.row(i + 1)[:len(a)], w.row(i + 2)[:len(a)], w.row(i + 3)[:len(a)]
		for j := range a {
			*(*[4]float32)(m.data[j*m.stride+i:]) = [4]float32{a[j], b[j], c[j], d[j]}
		}
	}
	for ; i < w.rows; i++ {
		for j, x := range w.row(i) {
			m.data[j*m.stride+i] = x
		}
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// resize returns n arbitrary values, in s if they fit.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
