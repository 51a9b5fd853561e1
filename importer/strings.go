package importer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
)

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
