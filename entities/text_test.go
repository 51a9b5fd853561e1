package entities

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// awkwardTexts seed every fuzz target.
func awkwardTexts() []string {
	return []string{"", "\x00", "a\x00B \xff\xfe C", "ȺȺȺȺn't", "İ'S", strings.Repeat("(", 300), "'s 's ’s", "...--::", "東京で会議をした"}
}

// checkBounds fails unless start and end bound whole characters of text, at or
// after at. It returns end.
func checkBounds(t *testing.T, text string, at, start, end int) int {
	t.Helper()
	if start < at || end <= start || end > len(text) {
		t.Fatalf("bounds %d:%d after %d in %q", start, end, at, text)
	}
	if utf8.ValidString(text) && !utf8.ValidString(text[start:end]) {
		t.Fatalf("bounds %d:%d split a character of %q", start, end, text)
	}
	return end
}
