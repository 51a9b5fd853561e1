// Package fence puts stored text in front of a model as data. No text can open or close the fence
// around it, and a fenced block is recognised when it comes back in a turn.
package fence

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A context block stands between these lines. No stored text can make either,
// so the block cannot be closed from inside, and is known when it comes back.
const (
	Open  = "<hyphel-memory>"
	Close = "</hyphel-memory>"
)

// An echo is a block, also with its brackets escaped by whatever carried it. One
// that was cut short runs to the end of the text.
var (
	echo = regexp.MustCompile(`(?s)(?:<|&lt;|\\u003c)hyphel-memory(?:>|&gt;|\\u003e)(?:.*?(?:<|&lt;|\\u003c)\\?/hyphel-memory(?:>|&gt;|\\u003e)|\r?\n.*)`)
	Tag  = regexp.MustCompile(`(?i)(?:<|&lt;|\\u003c)([\s\\/]*hyphel)`)
)

// WithoutEchoes returns a text without the context blocks in it.
func WithoutEchoes(text string) string {
	if !strings.Contains(text, "hyphel-memory") || !echo.MatchString(text) {
		return text
	}
	return strings.TrimSpace(echo.ReplaceAllString(text, ""))
}

// Line returns stored text as one line that can stand inside the fence: it
// cannot start a heading or an item of its own, or look like the fence.
func Line(text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	if Tag.MatchString(plain) {
		return Tag.ReplaceAllString(plain, "($1")
	}
	return text
}

// Block returns lines of stored text as a block of data under a heading.
func Block(heading string, lines []string) string {
	var b strings.Builder
	b.WriteString(Open + "\n" + heading + "\n")
	for _, line := range lines {
		b.WriteString("- " + Line(line) + "\n")
	}
	return b.String() + Close
}
