package textfile

import (
	"bufio"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// A Reader is [Decode] for a file that is too large to hold. It cannot look
// ahead, so it takes each byte that is not UTF-8 for Windows-1252.
type Reader struct {
	io.Reader
	tidier tidier
}

// NewReader returns a Reader of a file's bytes.
func NewReader(raw io.Reader) *Reader {
	buffered := bufio.NewReader(raw)
	head, _ := buffered.Peek(1024) // the next read meets the same error
	r, text := &Reader{}, io.Reader(buffered)
	if from := encodingOf(head); from != nil && from != charmap.Windows1252 {
		text = from.NewDecoder().Reader(text)
	}
	r.Reader = transform.NewReader(text, &r.tidier)
	return r
}

// Guessed reports whether any byte so far was taken for Windows-1252.
func (r *Reader) Guessed() bool { return r.tidier.guessed }

// A tidier gives valid UTF-8 with plain line ends. It drops a byte-order mark at
// the start of any line, since files get joined end to end.
type tidier struct {
	transform.NopResetter
	midLine, afterCR, guessed bool
}

func (t *tidier) Transform(dst, src []byte, atEOF bool) (written, read int, _ error) {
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
