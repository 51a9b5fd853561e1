package importer

import "strings"

// splitRow splits one line, or returns nothing if a quoted cell goes on past it.
func splitRow(line string, separator byte) []string {
	cells, _ := cutCells(line, separator, func() (string, bool) { return "", false })
	return cells
}

// cutCells reads a row that starts with a line, and asks for more while a quoted
// cell is open. Unlike encoding/csv, it takes a stray quote as text without letting
// one that is never closed swallow the rows after it.
func cutCells(line string, separator byte, more func() (string, bool)) (cells []string, ok bool) {
	for {
		cell, rest, goesOn := strings.Cut(line, string(separator))
		if quoted, isQuoted := strings.CutPrefix(strings.TrimLeft(line, " "), `"`); isQuoted {
			text, after, spans, closed := cutQuoted(quoted, more)
			switch after = strings.TrimLeft(after, " "); {
			case closed && (after == "" || after[0] == separator):
				cell, rest, goesOn = text, after[min(1, len(after)):], after != ""
			case !closed || spans:
				return nil, false
			}
		}
		if cells, line = append(cells, cell), rest; !goesOn {
			return cells, true
		}
	}
}

func cutQuoted(line string, more func() (string, bool)) (text, after string, spans, closed bool) {
	var cell strings.Builder
	for {
		before, rest, found := strings.Cut(line, `"`)
		cell.WriteString(before)
		switch {
		case found && !strings.HasPrefix(rest, `"`):
			return cell.String(), rest, spans, true
		case found:
			cell.WriteByte('"')
			line = rest[1:]
		default:
			if line, spans = more(); !spans {
				return "", "", false, false
			}
			cell.WriteByte('\n')
		}
	}
}
