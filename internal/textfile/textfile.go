// Package textfile reads text as people really save it, and gives it back as
// UTF-8 with plain line ends.
package textfile

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Decode is [NewReader] for bytes in memory.
func Decode(raw []byte) string {
	text, _ := io.ReadAll(NewReader(bytes.NewReader(raw))) // the decoders replace what they cannot read
	return string(text)
}

// utf16Of returns the UTF-16 that a file starts in, or nil.
func utf16Of(head []byte) encoding.Encoding {
	var zeros [2]int // at even and at odd offsets
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}), zeros[1] > len(head)/4 && zeros[0] < zeros[1]/4+1:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}), zeros[0] > len(head)/4 && zeros[1] < zeros[0]/4+1:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
