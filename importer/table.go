package importer

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	// mostTitleRows is how far down a table's header may be.
	mostTitleRows = 30
	// mostRowLines bounds the search for the end of a quoted cell.
	mostRowLines = 2000
)

var (
	errNoColumn  = errors.New("has no column called content, memory or text; name the one that holds the memories in a header row")
	errOpenQuote = errors.New("has a quote that is never closed; close it, and write a quote inside a cell as two")
)

// A table is the shape of a CSV file.
type table struct {
	separator byte
	line      int // of the header
	keys      []string
}

// findTable looks for the row and the separator that give the most known columns.
// A file that is not named as a table has to look like one beyond doubt.
func findTable(head string, named bool) (best table, found bool) {
	rows, most := strings.SplitN(head, "\n", mostTitleRows+1), 0
	for i, line := range rows[:min(len(rows), mostTitleRows)] {
		for _, separator := range []byte(",;\t|") {
			cells := splitRow(line, separator)
			keys, known, wordy := make([]string, len(cells)), 0, false
			for k, cell := range cells {
				if keys[k], wordy = keyOf(cell), wordy || len(strings.Fields(cell)) > 3; slices.Contains(knownKeys, keys[k]) {
					known++
				}
			}
			if len(cells) == 1 && cells[0] == "content" && i == 0 || len(cells) > 1 && !wordy && i+1 < len(rows) && len(splitRow(rows[i+1], separator)) == len(cells) {
				known++
			}
			hasContent := slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(contentKeys, key) })
			if hasContent && known > most && (named || known > 1 && line[0] != '|') {
				best, most = table{separator, i + 1, keys}, known
			}
			if found = most > 0; most > 2 && separator == '|' {
				return best, true
			}
		}
	}
	return best, found
}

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

func (r *reader) readTable(t table) error {
	s := r.survey()
	// The second pass meets any error again, after the rows that can be read.
	_ = r.open(false, func(text io.Reader) error {
		return t.each(text, func(_ int, w row, _ error) { s.see(w) })
	})
	if err := r.checkUsers(s); err != nil {
		return err
	}
	return r.open(true, func(text io.Reader) error {
		return t.each(text, func(line int, w row, problem error) {
			if problem != nil {
				r.skip(line, problem)
			} else {
				r.row("csv", line, w, s)
			}
		})
	})
}

// each calls fn for the rows under the header that are not empty.
func (t table) each(text io.Reader, fn func(line int, w row, problem error)) error {
	for in := newLines(text); ; {
		first, err := in.next()
		line := in.number
		switch {
		case errors.Is(err, errLongLine):
			fn(line, nil, err)
			continue
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case line <= t.line || strings.HasPrefix(first, "```"): // as it is copied from a chat
			continue
		}
		var taken []string
		size := 0
		cells, ok := cutCells(first, t.separator, func() (string, bool) {
			next, err := in.next()
			if err != nil {
				in.number--
				return "", false
			}
			taken, size = append(taken, next), size+len(next)
			return next, len(taken) < mostRowLines && size < maxLine
		})
		if !ok {
			in.back(taken)
			fn(line, nil, errOpenQuote)
		} else if w, problem := t.row(cells); len(w) > 0 || problem != nil {
			fn(line, w, problem)
		}
	}
}

// row returns nothing for an empty row, a row of totals, or the header again.
func (t table) row(cells []string) (row, error) {
	for len(cells) > len(t.keys) && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	if len(t.keys) == 1 {
		cells = []string{strings.Join(cells, string(t.separator))}
	}
	if len(cells) > len(t.keys) {
		return nil, fmt.Errorf("has %d cells, and the header %d; put a text that holds %q in quotes", len(cells), len(t.keys), t.separator)
	}
	w := row{}
	if !slices.EqualFunc(cells, t.keys, func(cell, key string) bool { return keyOf(cell) == key }) {
		for i, cell := range cells {
			w.add(t.keys[i], cell)
		}
	}
	if keyOf(w.get(contentKeys...)) == "total" && w.get(saidKeys...) == "" {
		return nil, nil
	}
	return w, nil
}
