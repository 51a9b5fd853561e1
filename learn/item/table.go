package item

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/markdown"
)

// namesColumns reports whether a node is the first of several rows under an empty header, and may be
// the header. A table of names and values has its names in bold, or before colons.
func namesColumns(nodes []Node, i int) bool {
	row := nodes[i]
	if row.Kind != markdown.TableRow || i == 0 || i+1 == len(nodes) || nodes[i+1].Kind != markdown.TableRow ||
		nodes[i-1].Kind != markdown.TableHeader || strings.Join(nodes[i-1].Cells, "") != "" || len(row.Cells) == 0 {
		return false
	}
	first := row.Cells[0]
	isName := emphasised.MatchString(first) && !emphasised.MatchString(row.Cells[len(row.Cells)-1]) || endsInColon(first)
	return !isName && !slices.ContainsFunc(row.Cells, func(cell string) bool { return !isShortLabel(cell) || strings.ContainsAny(cell, "0123456789`/") })
}

// columns names the cells of a row that hold something. A row whose first cell is struck has none.
func columns(header, cells []string) (row []Column) {
	for i, cell := range cells {
		value := strings.NewReplacer(`\|`, "|", "<br>", ", ", "<br/>", ", ").Replace(markdown.Visible(cell))
		if i == 0 && markdown.IsStruck(cell) {
			return nil
		}
		if value != "" && i < len(header) {
			row = append(row, Column{header[i], value})
		}
	}
	return row
}
