package importer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxLine bounds a line of text or a row of a table.
const maxLine = 4 << 20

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
