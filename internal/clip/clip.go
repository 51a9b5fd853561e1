// Package clip shortens texts.
package clip

import "strings"

// Line returns a text as one line of at most 300 bytes.
func Line(text string) string {
	return Bytes(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0xa0 }), " "), 300)
}

// Bytes cuts a text to a size, and marks the cut with an ellipsis.
func Bytes(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}
