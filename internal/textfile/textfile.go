// Package textfile reads text as people really save it, and gives it back as
// UTF-8 with plain line ends.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode reads UTF-8 or UTF-16, with or without a byte-order mark, and takes
// anything else for Windows-1252.
func Decode(raw []byte) string {
	if from := encodingOf(raw); from != nil {
		raw, _ = from.NewDecoder().Bytes(raw) // these replace what they cannot read
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(raw), "\ufeff"))
}

// encodingOf returns nil for UTF-8.
func encodingOf(raw []byte) encoding.Encoding {
	var zeros [2]int // at even and at odd offsets
	head := raw[:min(len(raw), 1024)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}), zeros[1] > len(head)/4 && zeros[0] < zeros[1]/4+1:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(raw, []byte{0xfe, 0xff}), zeros[0] > len(head)/4 && zeros[1] < zeros[0]/4+1:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(raw):
		return charmap.Windows1252
	}
	return nil
}
