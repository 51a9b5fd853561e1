package encoder

const (
	panelCols = 16  // the columns in one panel of a linear
	group     = 4   // the bytes that one instruction multiplies and adds up
	maxCode   = 127 // not 128, so that a code can be negated
)

// A codes is a matrix in bytes. Each row has a range of its own, since a few
// tokens have values far larger than the others'.
type codes struct {
	data         []int8
	ranges       []rowRange
	rows, stride int
}

// A rowRange says that a value is scale·code + zero.
type rowRange struct{ scale, zero float32 }

func (c *codes) reshape(rows, cols int) {
	c.rows, c.stride = rows, roundUp(cols, 2*tileCols)+tileCols
	c.data, c.ranges = resize(c.data, (rows+tileRows)*c.stride), resize(c.ranges, rows+tileRows)
}

// quantise sets dst to x, in the form that the kernel's product takes.
func (k *kernel) quantise(dst *codes, x matrix) {
	dst.reshape(x.rows, x.cols)
	for i := range x.rows {
		low, high := k.span(x.row(i))
		r := rowRange{max((high-low)/(2*maxCode), 1e-20), (high + low) / 2}
		k.code(dst.data[i*dst.stride:], x.row(i), r.zero, 1/r.scale, k.unsigned)
		if k.unsigned {
			r.zero -= 128 * r.scale
		}
		dst.ranges[i] = r
	}
}

// quantiseWeights sets dst to values about zero, and returns their scale.
func (k *kernel) quantiseWeights(dst []int8, values []float32) float32 {
	low, high := k.span(values)
	scale := max(high, -low, 1e-20) / maxCode
	k.code(dst, values, 0, 1/scale, false)
	return scale
}

// A linear is the function x·W + bias, where W has in rows and out columns. It is
// kept in bytes, with a scale for each column, and padded with zeros to whole tiles.
//
// W is cut into panels of panelCols columns, so that a kernel reads it in the order
// of its addresses. A panel holds the first group of rows, column by column, then
// the second, and so on.
type linear struct {
	panels  []int8
	columns []panelColumns
	in, out int        // in is a whole number of groups
	halves  *[2]linear // its left and right columns, unless it is one tile wide
}

// panelColumns is what turns a panel's sums of codes into values.
type panelColumns struct{ sum, scale, bias [panelCols]float32 }

func newLinear(in, out int) linear {
	in, padded := roundUp(in, group), roundUp(out, tileCols)
	l := linear{panels: make([]int8, in*padded), columns: make([]panelColumns, padded/panelCols), in: in, out: out}
	if cut := padded / tileCols / 2 * tileCols; cut > 0 {
		l.halves = &[2]linear{{l.panels, l.columns, in, cut, nil}, {l.panels[cut*in:], l.columns[cut/panelCols:], in, out - cut, nil}}
	}
	return l
}

// setColumns fills the columns from first on, each from one row of weights.
//
//go:norace
func (l *linear) setColumns(k *kernel, first int, weights matrix) {
	column := make([]int8, l.in)
	for i := range weights.rows {
		panel, j := (first+i)/panelCols, (first+i)%panelCols
		scale, sum := k.quantiseWeights(column, weights.row(i)), 0
		into := l.panels[panel*panelCols*l.in+j*group:]
		for d := 0; d < l.in; d += group {
			g := [group]int8(column[d:])
			*(*[group]int8)(into[d*panelCols:]) = g
			sum += int(g[0]) + int(g[1]) + int(g[2]) + int(g[3])
		}
		c := &l.columns[panel]
		c.sum[j], c.scale[j] = float32(sum), scale
	}
}

// A table holds the word vectors in bytes, with a scale for each.
type table struct {
	codes  []int8
	scales []float32
}
