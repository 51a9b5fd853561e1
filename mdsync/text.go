package mdsync

import (
	"regexp"
	"strings"
	"unicode"
)

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

var (
	// startsBlock finds the character that makes a line a heading, a list, a quote,
	// a rule or a fence.
	startsBlock = regexp.MustCompile("^\\s*(?:(#)#*(?:\\s|$)|([-+*])(?:\\s|$)|([-=*_+])[-=*_+\\s]*$|([>\\[])|(`)``|(~)~~|(\\$)\\$|\\d+([.)])(?:\\s|$))")
	// special is an escape, or a wiki link with the words that it shows.
	special = regexp.MustCompile(`\\[[:punct:]]|!?\[\[(?:[^\[\]|\n]+\|)?([^\[\]|\n]+)\]\]`)
)

// escape returns a text as lines of Markdown that only show it. They hold no
// marker, link or HTML, and start no block.
func escape(text string) []string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) && !strings.ContainsRune("\n\t\u00a0\u3000", r) {
			return ' '
		}
		return r
	}, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = escapeLine(strings.TrimRightFunc(line, unicode.IsSpace))
	}
	return lines
}

func escapeLine(line string) string {
	opener := -1
	for i, at := range startsBlock.FindStringSubmatchIndex(line) {
		if i >= 2 && i%2 == 0 {
			opener = max(opener, at)
		}
	}
	var out strings.Builder
	padded := " " + line + " "
	for i := range len(line) {
		before, c, after := padded[i], line[i], padded[i+2]
		if i == opener || c == '\\' && strings.IndexByte(punctuation, after) >= 0 ||
			(c == '[' || c == '%') && (before == c || after == c) || (c == '(' || c == '[') && before == ']' ||
			c == '<' && after != ' ' && after != '=' || c == '!' && before == '<' {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

// unescape returns the text that Markdown shows, as far as [escape] and a wiki
// link change it.
func unescape(markdown string) string {
	return special.ReplaceAllStringFunc(markdown, func(found string) string {
		switch found[0] {
		case '\\':
			return found[1:]
		case '!':
			return found // an embed shows a file, not words
		}
		return special.FindStringSubmatch(found)[1]
	})
}

// inline returns a name as Markdown for the middle of a line.
func inline(name string) string { return escapeLine(words(name)) }

// words is a text without its layout, which editors and formatters change.
func words(text string) string { return strings.Join(strings.Fields(text), " ") }
