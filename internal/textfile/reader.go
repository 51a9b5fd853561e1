package textfile

import (
	"bufio"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// A Reader reads UTF-8 or UTF-16, with or without a byte-order mark. It takes each
// byte that is not UTF-8 for Windows-1252.
type Reader struct {
	io.Reader
	normaliser normaliser
}

// NewReader returns a Reader of a file's bytes.
func NewReader(raw io.Reader) *Reader {
	buffered := bufio.NewReader(raw)
	head, _ := buffered.Peek(1024) // the next read meets the same error
	r, text := &Reader{}, io.Reader(buffered)
	if from := utf16Of(head); from != nil {
		text = from.NewDecoder().Reader(text)
	}
	r.Reader = transform.NewReader(text, &r.normaliser)
	return r
}

// Guessed reports whether any byte so far was taken for Windows-1252.
func (r *Reader) Guessed() bool { return r.normaliser.guessed }

// A normaliser gives valid UTF-8 with plain line ends. It drops a byte-order mark at
// the start of any line, since files get joined end to end.
type normaliser struct {
	transform.NopResetter
	midLine, afterCR, guessed bool
}

func (t *normaliser) Transform(dst, src []byte, atEOF bool) (written, read int, _ error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		r, size := rune(src[read]), 1
		if r >= utf8.RuneSelf {
			if !atEOF && !utf8.FullRune(src[read:]) {
				return written, read, transform.ErrShortSrc
			}
			if r, size = utf8.DecodeRune(src[read:]); size == 1 {
				r, t.guessed = charmap.Windows1252.DecodeByte(src[read]), true
			}
		}
		switch {
		case r == '\n' && t.afterCR, r == '\ufeff' && !t.midLine:
		case r == '\r' || r == '\n':
			dst[written], t.midLine = '\n', false
			written++
		default:
			written, t.midLine = written+utf8.EncodeRune(dst[written:], r), true
		}
		read, t.afterCR = read+size, r == '\r'
	}
	return written, read, nil
}
