package importer

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/learn/item"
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
	separator   byte
	line        int      // of the header
	names, keys []string // of the columns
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
				cells[k] = label(cell) // which each row will repeat
				if keys[k], wordy = keyOf(cells[k]), wordy || len(strings.Fields(cell)) > 3; slices.Contains(knownKeys, keys[k]) {
					known++
				}
			}
			if len(cells) == 1 && cells[0] == "content" && i == 0 || len(cells) > 1 && !wordy && i+1 < len(rows) && len(splitRow(rows[i+1], separator)) == len(cells) {
				known++
			}
			hasContent := slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(contentKeys, key) })
			if slices.Contains(keys, "message") && slices.ContainsFunc(keys, func(key string) bool { return key == "role" || key == "speaker" || key == "sender" }) {
				hasContent, known = true, known+1
			}
			if hasContent && known > most && (named || known > 1 && line[0] != '|') {
				best, most = table{separator, i + 1, cells, keys}, known
			}
			if found = most > 0; most > 2 && separator == '|' {
				return best, true
			}
		}
	}
	return best, found
}

func (r *reader) readTable(t table) error {
	s, messages := r.survey(), 0
	// The second pass meets any error again, after the rows that can be read.
	_ = r.open(false, func(text io.Reader) error {
		return t.each(text, func(_ int, rec record, _ error) {
			if s.see(rec); rec.isMessage() {
				messages++
			}
		})
	})
	if err := r.checkUsers(s); err != nil {
		return err
	}
	var chats chats
	defer r.endChats(&chats)
	return r.open(true, func(text io.Reader) error {
		return t.each(text, func(line int, rec record, problem error) {
			switch {
			case problem != nil:
				r.skip(line, problem)
			case 2*messages > s.rows:
				r.tableMessage(line, rec, s, &chats)
			default:
				r.record("csv", line, rec, s)
			}
		})
	})
}

// each calls fn for the rows under the header that are not empty.
func (t table) each(text io.Reader, fn func(line int, rec record, problem error)) error {
	for in := newLines(text); ; {
		first, err := in.next()
		line := in.number
		switch {
		case errors.Is(err, errLongLine):
			fn(line, record{}, err)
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
			fn(line, record{}, errOpenQuote)
		} else if rec, problem := t.record(cells); len(rec.row) > 0 || problem != nil {
			fn(line, rec, problem)
		}
	}
}

// record returns nothing for an empty row, a row of totals, or the header again.
func (t table) record(cells []string) (record, error) {
	for len(cells) > len(t.keys) && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	if len(t.keys) == 1 {
		cells = []string{strings.Join(cells, string(t.separator))}
	}
	if len(cells) > len(t.keys) {
		return record{}, fmt.Errorf("has %d cells, and the header %d; put a text that holds %q in quotes", len(cells), len(t.keys), t.separator)
	}
	rec := record{row: row{}}
	if !slices.EqualFunc(cells, t.keys, func(cell, key string) bool { return keyOf(cell) == key }) {
		for i, cell := range cells {
			rec.add(t.keys[i], cell)
			if t.keys[i] != "" || i > 0 || strings.Trim(cell, "0123456789") != "" { // or it is the row's number
				rec.fields = append(rec.fields, item.Column{Name: t.names[i], Value: strings.TrimSpace(cell)})
			}
		}
	}
	if keyOf(rec.get(contentKeys...)) == "total" && rec.get(saidKeys...) == "" {
		return record{}, nil
	}
	return rec, nil
}
