package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// An argument is one word of a command line.
type argument struct {
	text       string
	start, end int // without quotes
	next       int // after the closing quote
	quoted     bool
}

func (a argument) value() string { return a.text[a.start:a.end] }

// nextArgument returns where the next argument starts after one that ends at
// i, or i if nothing separates them. In a list such as ["-p", "x"], that is at its quote.
func nextArgument(text string, i int) int {
	for _, quote := range []string{`"`, `'`, `\"`} {
		if strings.HasPrefix(text[i:], quote+",") {
			next := token.SkipAtMost(text, i+len(quote)+1, 16, token.IsSpace)
			if strings.HasPrefix(text[next:], quote) && !isJSONKey(text, next) {
				return next
			}
		}
	}
	i = token.SkipAtMost(text, i, 16, token.IsBlank)
	if strings.HasPrefix(text[i:], "\\\n") {
		return token.SkipAtMost(text, i+2, 16, token.IsBlank)
	}
	return i
}

// isJSONKey reports whether a quoted name and a colon start at i.
func isJSONKey(text string, i int) bool {
	end := token.SkipAtMost(text, i, 64, func(c byte) bool { return isNameByte(c) || token.OneOf(c, `"'\`) })
	return token.ByteAt(text, end) == ':' && token.OneOf(token.ByteAt(text, end-1), `"'`)
}

// readArgument reads the quoted or bare argument at i.
func readArgument(text string, i int) (argument, bool) {
	for _, quote := range []string{`\"`, `\'`, `"`, `'`} {
		if !strings.HasPrefix(text[i:], quote) {
			continue
		}
		start := i + len(quote)
		v, _, closed := strings.Cut(text[start:min(len(text), start+longestValue)], quote)
		// A quote with punctuation after it closes the string that holds the command.
		ok := closed && v != "" && !token.OneOf(v[0], " ,.:;)]}") && !strings.Contains(v, "\n")
		return argument{text, start, start + len(v), start + len(v) + len(quote), true}, ok
	}
	end := i
	for end < min(len(text), i+4*longestValue) && text[end] > ' ' && !token.OneOf(text[end], "\"'`") {
		if text[end] == '\\' && token.OneOf(token.ByteAt(text, end+1), `nrt"'`) {
			break
		}
		end++
	}
	v := strings.TrimRight(text[i:end], ".,;:")
	if !strings.ContainsAny(v, "([{") {
		v = strings.TrimRight(v, ".,;:)]}")
	}
	return argument{text, i, i + len(v), end, false}, v != "" && !token.OneOf(v[0], "|&>")
}

// readArguments reads the first few flags and other arguments after i.
func readArguments(text string, i int) (flags []string, args []argument) {
	for range 8 {
		start := nextArgument(text, i)
		a, ok := readArgument(text, start)
		if start == i || !ok {
			break
		}
		if v := a.value(); v[0] == '-' {
			flags = append(flags, v)
		} else {
			args = append(args, a)
		}
		if i = a.next; a.quoted && token.ByteAt(text, i) == ',' {
			i = a.end
		}
	}
	return flags, args
}

// before returns the part of the argument that comes before the last separator, if it has one.
func (a argument) before(separator string) argument {
	if n := strings.LastIndex(a.value(), separator); n > 0 {
		a.end = a.start + len(strings.TrimRight(a.value()[:n], separator))
	}
	return a
}

// password returns the argument, or what follows after in it, unless that only stands for a password.
func (a argument) password(after string) (Secret, bool) {
	user, v, ok := strings.Cut(a.value(), after)
	if !ok || v == "" || strings.HasPrefix(user, "$(") {
		return Secret{}, false
	}
	s := Secret{kindPassword, a.end - len(v), a.end}
	lower := strings.ToLower(v)
	switch {
	case lower == "secret":
		return s, true // too common a password to pass for a placeholder
	case isPlaceholder(v), v[0] == '-', token.HasPrefix(v, "//", "$env:", `\$`):
		return Secret{}, false
	case after != "" || a.quoted:
		return s, true
	}
	// A sentence about the flag: "the -p option", "-p takes a password".
	prose := token.FunctionWords[lower] || stateWords[lower] || formWords[lower] && lower != "welcome" ||
		token.AllBytes(v, token.IsLower) && token.HasSuffix(v, "s") && token.FunctionWords[wordAt(a.text, a.end+1)]
	return s, len(v) >= 3 && !prose && !isPortMapping(v) && v != mongoPort
}

// mongoPort follows "-p" more often than any password does.
const mongoPort = "27017"

// isPortMapping reports whether v is written as "8080:80" is.
func isPortMapping(v string) bool {
	return strings.Contains(v, ":") && token.AllBytes(strings.TrimSuffix(v, "/tcp"), func(c byte) bool { return token.IsDigit(c) || token.OneOf(c, ":.") })
}
