package importer

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
)

// maxRecord bounds one JSON record, such as a conversation with all its branches.
const maxRecord = 48 << 20

var (
	errCutShort  = errors.New("is cut short")
	errLongValue = fmt.Errorf("is larger than the limit of %d MiB for one record", maxRecord>>20)

	// wrapper matches the end of an object's text where its list of records starts.
	wrapper = regexp.MustCompile(`(?i)"(?:results|memories|conversations|data|items|records)"\s*:\s*\z`)
)

// A scanner finds the records of a file: the items of a list, of a list such as
// "results" in an object, or values one after another. It only matches brackets and
// quotes, so unlike a decoder it can go on after a record that is broken.
type scanner struct {
	in   *bufio.Reader
	line int
	// emit gets each record, which is valid until it returns. An object that
	// wrapped records follows them, with their list left empty.
	emit    func(line int, raw []byte, problem error) (goOn bool)
	stopped bool
	err     error
	byLine  bool // a whole record has stood on one line
}

func scan(text io.Reader, emit func(line int, raw []byte, problem error) bool) error {
	s := &scanner{in: bufio.NewReaderSize(text, 64<<10), line: 1, emit: emit}
	var buffer []byte
	for c, ok := s.start(); ok; c, ok = s.start() {
		if c == '[' {
			s.list()
		} else {
			buffer = s.record(buffer[:0], c, true)
		}
	}
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

func (s *scanner) next() (byte, bool) {
	if s.err != nil || s.stopped {
		return 0, false
	}
	c, err := s.in.ReadByte()
	if s.err = err; c == '\n' {
		s.line++
	}
	return c, err == nil
}

func (s *scanner) peek() byte {
	next, _ := s.in.Peek(1)
	if len(next) == 0 {
		return 0
	}
	return next[0]
}

// start reads the first byte of the next value, past any comment or code fence.
func (s *scanner) start() (byte, bool) {
	for aside := false; ; {
		c, ok := s.next()
		if aside = aside && c != '\n' || c == '#' || (c == '/' || c == '`') && s.peek() == c; !ok || !aside && c > ' ' && c != ',' {
			return c, ok
		}
	}
}

func (s *scanner) send(line int, raw []byte, problem error) {
	s.stopped = s.stopped || !s.emit(line, raw, problem)
}

// list reads up to the end of a list, and reports whether it has one.
func (s *scanner) list() bool {
	var buffer []byte
	for {
		c, ok := s.start()
		switch {
		case !ok:
			s.send(s.line, nil, errors.New("ends before its list does, so records may be missing"))
			return false
		case c == ']':
			return true
		}
		if buffer = s.record(buffer[:0], c, false); s.err != nil {
			return false
		}
	}
}

// record reads and emits the value that starts with a byte, and returns its buffer.
func (s *scanner) record(raw []byte, c byte, top bool) []byte {
	var (
		line            = s.line
		open            []byte // the brackets
		quoted, escaped bool
		last            byte // outside any string, and not a space
		problem         error
	)
	for ok := true; ; c, ok = s.next() {
		if !ok {
			s.send(line, nil, errCutShort)
			return raw
		}
		switch {
		case c == '\n':
			if quoted, escaped = false, false; top && s.peek() == '{' && len(open) > 0 && (s.byLine || last != ':' && open[len(open)-1] == '{') {
				s.send(line, nil, errCutShort)
				return raw
			}
		case escaped:
			escaped = false
		case quoted:
			quoted, escaped = c != '"', c == '\\'
		case c == '[' && top && len(open) == 1 && wrapper.Match(raw[max(0, len(raw)-64):]) && s.holdsObjects():
			if !s.list() {
				return raw
			}
			raw, c, last = append(raw, '['), ']', ']'
		case c > ' ':
			if quoted, last = c == '"', c; c == '{' || c == '[' {
				open = append(open, c)
			} else if (c == '}' || c == ']') && len(open) > 0 {
				open = open[:len(open)-1]
			}
		}
		if len(raw) < maxRecord {
			raw = append(raw, c)
		} else if problem = errLongValue; len(open) > maxRecord {
			s.err = problem
		}
		if len(open) == 0 && !quoted && s.ends(raw[0], top) {
			s.byLine = s.byLine || top && s.line == line && raw[0] == '{'
			s.send(line, raw, problem)
			return raw
		}
	}
}

// ends reports whether a value whose brackets are closed is over. Anything but an
// object runs to the end of its line, or of its item.
func (s *scanner) ends(first byte, top bool) bool {
	next := byte('\n')
	if first != '{' && first != '[' {
		next = s.peek()
	}
	return next == 0 || next == '\n' || !top && (next == ',' || next == ']')
}

func (s *scanner) holdsObjects() bool {
	ahead, _ := s.in.Peek(256)
	return bytes.HasPrefix(bytes.TrimSpace(ahead), []byte("{"))
}
