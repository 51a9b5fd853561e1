package language

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

// PrivateMark stands in a turn where its private text was.
const PrivateMark = "[private]"

var privateTag = lazy.Compile(`(?i)<\s*(/?)\s*private\s*>`)

// CutPrivate replaces each <private>…</private> of a text with a mark, and also returns
// what those held. Tags may nest, and one that is not closed runs to the end.
func CutPrivate(text, mark string) (rest string, private []string) {
	if !strings.Contains(text, "<") {
		return text, nil
	}
	var kept strings.Builder
	depth, from := 0, 0
	for _, tag := range privateTag.FindAllStringSubmatchIndex(text, -1) {
		switch closes := tag[2] < tag[3]; {
		case !closes:
			if depth++; depth == 1 {
				kept.WriteString(text[from:tag[0]] + mark)
				from = tag[1]
			}
		case depth > 0:
			if depth--; depth == 0 {
				private, from = append(private, text[from:tag[0]]), tag[1]
			}
		}
	}
	if depth > 0 {
		private, from = append(private, text[from:]), len(text)
	}
	if private == nil {
		return text, nil
	}
	return strings.TrimSpace(kept.String() + text[from:]), private
}

// WithoutPrivate returns a text with nothing in place of its private parts.
func WithoutPrivate(text string) string {
	rest, _ := CutPrivate(text, "")
	return rest
}

// PrivateDepth returns how many <private> tags are open after a line, given how many were before it.
func PrivateDepth(line string, depth int) int {
	if !strings.Contains(line, "<") {
		return depth
	}
	for _, tag := range privateTag.FindAllStringSubmatchIndex(line, -1) {
		if tag[2] == tag[3] {
			depth++
		} else {
			depth = max(0, depth-1)
		}
	}
	return depth
}
