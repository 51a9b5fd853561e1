package importer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

const (
	// maxPart leaves room in a memory for the markers of redacted secrets.
	maxPart = graph.MaxMemoryBytes - 2<<10
	// maxLine bounds a line of text or a row of a table.
	maxLine = 4 << 20
	// wrapped is the least length of a line that an editor broke.
	wrapped = 50
)

var errLongLine = fmt.Errorf("is longer than the limit of %d MiB for one line", maxLine>>20)

// lines reads a text a line at a time, and can take lines back.
type lines struct {
	in     *bufio.Reader
	number int // of the last line that was given
	unread []string
}

func newLines(text io.Reader) *lines { return &lines{in: bufio.NewReader(text)} }

// next returns a line without its end. After errLongLine, it can go on.
func (l *lines) next() (string, error) {
	l.number++
	if len(l.unread) > 0 {
		line := l.unread[0]
		l.unread = l.unread[1:]
		return line, nil
	}
	var line []byte
	for {
		piece, err := l.in.ReadSlice('\n')
		if len(line) <= maxLine {
			line = append(line, piece...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case len(line) > maxLine:
			return "", errLongLine
		case err == nil || errors.Is(err, io.EOF) && len(line) > 0:
			return strings.TrimSuffix(string(line), "\n"), nil
		default:
			return "", err
		}
	}
}

func (l *lines) back(taken []string) {
	l.number, l.unread = l.number-len(taken), append(taken, l.unread...)
}

var bullet = regexp.MustCompile(`^(?:[-*•–]|\d{1,3}[.)])\s+`)

// readText makes a memory of each line, or of each paragraph that was wrapped.
func (r *reader) readText() error {
	return r.open(true, func(text io.Reader) error {
		var open strings.Builder
		in, start, previous, inKey, depth := newLines(text), 0, "", false, 0
		for {
			line, err := in.next()
			line = strings.TrimSpace(strings.ReplaceAll(line, "\u00a0", " "))
			switch {
			case (inKey || depth > 0) && err == nil && open.Len() < maxLine: // a key and private text are only known whole
				open.WriteString("\n" + line)
			case continues(previous, line) && open.Len() < maxLine:
				open.WriteString(" " + line)
			default:
				if hasWords(open.String()) {
					r.remember("text", start, intake.ImportedMemory{Statement: learn.Statement{Content: open.String()}})
				}
				open.Reset()
				open.WriteString(bullet.ReplaceAllString(line, ""))
				start = in.number
			}
			inKey = (inKey || strings.Contains(line, "-----BEGIN ")) && !strings.Contains(line, "-----END ")
			depth = language.PrivateDepth(line, depth)
			switch previous = line; {
			case errors.Is(err, errLongLine):
				r.skip(in.number, err)
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			}
		}
	})
}

// continues reports whether a line goes on with the sentence of the one before.
func continues(previous, line string) bool {
	last, _ := utf8.DecodeLastRuneInString(previous)
	first, _ := utf8.DecodeRuneInString(line)
	if line == "" || bullet.MatchString(line) {
		return false
	}
	// A label's value may be a secret, which is only known beside its label.
	return last == ':' || len(previous) >= wrapped && !strings.ContainsRune(".!?", last) &&
		(unicode.IsLower(first) || last == ',' || unfinished.MatchString(previous[len(previous)-8:]))
}

var unfinished = regexp.MustCompile(` (?:the|an?|and|or|of|to|in|at|with|for|from|by|my|that|is|was)$`)

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// split cuts a text into parts of at most a size, where a paragraph, a line or a
// word ends. Its secrets go first, since half of one would not be noticed.
func split(text string, size int) (parts []string) {
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\x00", "")); len(text) > size {
		text = screen.Text(text)
	}
	for len(text) > size {
		at := size
		for at > size-utf8.UTFMax && !utf8.RuneStart(text[at]) {
			at--
		}
		for _, gap := range []string{"\n\n", "\n", ". ", " "} {
			if i := strings.LastIndex(text[:at], gap); i > size/2 {
				at = i + len(gap)
				break
			}
		}
		parts, text = append(parts, strings.TrimSpace(text[:at])), strings.TrimSpace(text[at:])
	}
	if text != "" {
		parts = append(parts, text)
	}
	return parts
}

// label makes a text fit for a title, a tag or a name: one line, of a bounded length.
func label(text string) string {
	if text = oneLine(text); utf8.RuneCountInString(text) > graph.MaxNameLength {
		runes := []rune(secrets.Redact(text))
		return string(runes[:min(len(runes), graph.MaxNameLength-1)]) + "…"
	}
	return text
}

// tail is label for a path, whose end says the most.
func tail(name string) string {
	runes := []rune(oneLine(name))
	if len(runes) > graph.MaxNameLength {
		return "…" + string(runes[len(runes)-graph.MaxNameLength+1:])
	}
	return string(runes)
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
