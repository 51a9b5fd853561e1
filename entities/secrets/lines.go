package secrets

import (
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// formWords follow "Password" in a form, a prompt or a program, on a line of their own.
var formWords = token.NewSet(`login logon signin submit cancel confirm continue register username user email name address
	phone remember forgot show hide save send done help home logout settings profile description notes example
	return break raise exit else endif sorry denied failed success thanks regards cheers welcome`)

// pointingWords say that the value comes next: "is as follows".
var pointingWords = token.NewSet(`next follows following below here this`)

// lineBreak returns the length of the line break at i, which may be escaped as in JSON, or 0.
func lineBreak(text string, i int) int {
	switch c := token.ByteAt(text, i); {
	case c == '\n' || c == '\r':
		return 1
	case c == '\\' && token.OneOf(token.ByteAt(text, i+1), "nr"):
		return 2
	}
	return 0
}

// restOfLine returns what follows i on its line, up to most bytes. An
// unescaped quote before "," or "}" ends a JSON string, and so the line.
func restOfLine(text string, i, most int) string {
	end, limit := i, min(len(text), i+most)
	for end < limit && lineBreak(text, end) == 0 && !token.HasPrefix(text[end:], `",`, `"}`, `"]`) {
		end++
	}
	return text[i:end]
}

// below reads the value on the next line that has text, if the label's own line has no value.
func (l label) below() (Secret, bool) {
	rest := restOfLine(l.text, l.end, 80)
	i := l.end + len(rest)
	if lineBreak(l.text, i) == 0 {
		return Secret{}, false
	}
	t, ok := headingBinding(rest)
	if !ok {
		return Secret{}, false
	}
	for range 8 {
		i = token.SkipAtMost(l.text, i+lineBreak(l.text, i), 40, token.IsBlank)
		line := restOfLine(l.text, i, longestValue)
		fence := token.HasPrefix(line, "```", "~~~") && strings.Count(line, line[:3]) == 1
		if line != "" && !fence {
			return l.lineValue(i, strings.TrimRight(line, " \t"), t)
		}
		if i += len(line); lineBreak(l.text, i) == 0 {
			break
		}
	}
	return Secret{}, false
}

// headingBinding says how firmly a label whose line ends in rest announces the next line.
func headingBinding(rest string) (binding, bool) {
	rest = strings.TrimFunc(rest, func(c rune) bool { return strings.ContainsRune(" \t*_`-–—", c) || unicode.IsSymbol(c) && c != '=' })
	t := adjacent
	if token.HasSuffix(rest, ":", "：", "=") {
		rest, t = strings.TrimRight(rest, " \t*_:：="), stated
	}
	words := strings.Fields(strings.ToLower(rest))
	if n := len(words); n > 0 && (copulas[words[n-1]] || words[n-1] == "below") {
		words, t = words[:n-1], stated
	}
	if len(words) == 0 || len(words) == 1 && copulas[words[0]] {
		return t, true
	}
	if copulas[words[0]] && t == stated {
		return t, hasAny(words, pointingWords)
	}
	owner := ownerPrepositions[words[0]] || words[0][0] == '('
	return t, owner && !hasAny(words, copulas) && !strings.ContainsAny(rest, ":=?[") && !token.HasSuffix(rest, ".", "!")
}

// lineValue reads the value that opens the line, which starts at i.
func (l label) lineValue(i int, line string, t binding) (Secret, bool) {
	if token.HasPrefix(line, "- ", "* ", "> ") {
		i, line = i+2, line[2:]
	}
	if token.HasPrefix(line, "```") {
		inner := strings.Trim(line, "`")
		i, line = i+token.Skip(line, 0, func(c byte) bool { return c == '`' }), inner
	}
	l.text = l.text[:i+len(line)]
	if token.AllBytes(line, token.IsDigit) && len(line) >= 8 {
		t = stated
	}
	s, ok := l.value(i, t)
	if !ok {
		return Secret{}, false
	}
	v, after := l.text[s.Start:s.End], strings.TrimLeft(l.text[s.End:], "\\\"'`*”’")
	alone := after == "" || after == "."
	switch {
	case strings.Contains(v, ":") && !token.AnyByte(v, token.IsDigit) || token.HasPrefix(after, ":", " =") || isSetting(v) || token.HasPrefix(v, "</", "--", "==", "##"):
		return Secret{}, false
	case token.AnyByte(v, token.IsDigit):
		return s, alone || t == stated && len(v) >= 6 && token.AnyByte(v, token.IsLetter)
	case strings.Contains(v, " "):
		return s, alone && v == strings.ToLower(v)
	}
	return s, alone && t == stated && len(v) >= 6 && !formWords[strings.ToLower(v)]
}

// isSetting reports whether v is written as NAME=value.
func isSetting(v string) bool {
	name, value, _ := strings.Cut(v, "=")
	return strings.Trim(value, "=") != "" && token.AllBytes(name, func(c byte) bool { return token.IsLetter(c) || c == '_' })
}
