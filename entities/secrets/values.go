package secrets

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// longestValue is how much of a value is read to decide whether it is a secret.
const longestValue = 256

// A label is a word that may announce a secret.
type label struct {
	text       string
	start, end int
	kind, last string // as labelKind gives them
}

// A binding is how firmly a value is bound to its label. The looser the binding, the
// more the value itself has to look like a secret.
type binding int

const (
	assigned binding = iota // password=x, --password x
	stated                  // the password is x, password: x
	adjacent                // with password x
)

var (
	ownerPrepositions = token.NewSet(`for to of on at in i we you`)
	copulas           = token.NewSet(`is was be remains`)
	hedges            = token.NewSet(`now still just currently actually simply always set changed reset to`)
	settingVerbs      = []string{"set ", "chang", "updat", "rotat"}
)

// secret reads the value that the label announces.
func (l label) secret() (Secret, bool) {
	text := l.text
	i := token.SkipAtMost(text, l.end, 3, func(c byte) bool { return token.OneOf(c, "\"'`]*\\") })
	i = token.SkipAtMost(text, i, 40, token.IsBlank)
	switch rest := text[i:]; {
	case token.HasPrefix(rest, "==", "::"):
		return Secret{}, false
	case token.HasPrefix(rest, ":=", "=>"):
		return l.value(i+2, assigned)
	case token.HasPrefix(rest, "="):
		return l.value(i+1, assigned)
	case token.HasPrefix(rest, ":", "- "):
		return l.value(token.SkipAtMost(text, i+1, 2, func(c byte) bool { return c == '*' }), stated)
	case token.HasPrefix(rest, "'s "), token.HasPrefix(rest, "s ") && text[i-1] == '\'':
		return l.value(i+2, stated)
	case token.HasPrefix(rest, ">") && token.ByteAt(text, l.start-1) == '<':
		end := token.SkipAtMost(text, i+1, longestValue, func(c byte) bool { return c != '<' && !token.IsSpace(c) })
		return Secret{l.kind, i + 1, end}, token.HasPrefix(text[end:], "</") && l.accepts(text[i+1:end], assigned)
	case strings.HasPrefix(text[l.start:], "--") && !token.HasPrefix(rest, "-"):
		return l.value(i, stated)
	}
	if s, ok := l.spoken(i); ok {
		return s, true
	}
	if i > l.end && token.IsBlank(text[i-1]) {
		if s, ok := l.value(i, adjacent); ok {
			return s, true
		}
	}
	return l.named()
}

// spoken reads "… for staging is x" and "… to x", which start at i.
func (l label) spoken(i int) (Secret, bool) {
	const reach = 9
	text := l.text
	for n := range reach {
		end := token.SkipAtMost(text, i, 64, func(c byte) bool { return !token.IsSpace(c) })
		word := strings.ToLower(text[i:end])
		bare := strings.TrimSuffix(word, ":")
		switch {
		case copulas[bare], l.last == "pin" && foreignCopulas[bare], word == "=", n > 0 && bare != word:
			return l.value(skipHedges(text, end), stated)
		case word == "to" && l.follows(settingVerbs):
			if s, ok := l.value(end, stated); ok {
				return s, true
			}
		case n == 0 && !ownerPrepositions[word] && word != "will" && word != "code" && word != "number",
			word == "" || token.HasSuffix(word, ".", "?", "!", ";", ",") || strings.Contains(word, "[redacted"):
			return Secret{}, false
		}
		i = token.SkipAtMost(text, end, 8, token.IsBlank)
	}
	return Secret{}, false
}

func skipHedges(text string, i int) int {
	for range 3 {
		start := token.SkipAtMost(text, i, 8, token.IsBlank)
		end := token.SkipAtMost(text, start, 16, token.IsLower)
		if !hedges[text[start:end]] || !token.OneOf(token.ByteAt(text, end), " :") {
			break
		}
		i = token.SkipAtMost(text, end, 1, func(c byte) bool { return c == ':' })
	}
	return i
}

// follows reports whether any of the words comes shortly before the label.
func (l label) follows(words []string) bool {
	before := strings.ToLower(l.text[max(0, l.start-40):l.start])
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(before, w) })
}

// named reads a password that comes first: "hunter2 is my wifi password".
func (l label) named() (Secret, bool) {
	from := max(0, l.start-80)
	for _, link := range []string{" is my ", " is the ", " is our ", " as my ", " as the "} {
		n := strings.LastIndex(l.text[from:l.start], link)
		if n < 0 || l.kind != kindPassword || strings.Count(l.text[from+n+len(link):l.start], " ") > 1 {
			continue
		}
		space := strings.LastIndexAny(l.text[from:from+n], " \t\n")
		if space < 0 && from > 0 || token.IsLetter(token.ByteAt(l.text, l.end+1)) && !ownerPrepositions[wordAt(l.text, l.end+1)] {
			continue
		}
		if s, ok := l.value(from+space+1, adjacent); ok && s.End <= from+n {
			return s, true
		}
	}
	return Secret{}, false
}

// wordAt returns the letters that start at i, in lower case.
func wordAt(text string, i int) string {
	i = min(i, len(text))
	return strings.ToLower(text[i:token.SkipAtMost(text, i, 32, token.IsLetter)])
}

var quotes = [][2]string{{`\"`, `\"`}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"**", "**"}}

// value reads the quoted or bare value at i, if it is a secret.
func (l label) value(i int, t binding) (Secret, bool) {
	text := l.text
	i = token.SkipAtMost(text, i, 40, token.IsBlank)
	for _, q := range quotes {
		if !strings.HasPrefix(text[i:], q[0]) {
			continue
		}
		i += len(q[0])
		line := text[i:token.SkipAtMost(text, i, longestValue, func(c byte) bool { return c != '\n' })]
		if v, _, closed := strings.Cut(line, q[1]); closed {
			return Secret{l.kind, i, i + len(v)}, l.acceptsQuoted(v, t)
		}
		break
	}
	inValue := func(c byte) bool { return c > ' ' && c != '"' && c != '`' }
	end := token.SkipAtMost(text, i, longestValue, inValue)
	v := text[i:end]
	if strings.Contains(v, "[redacted") || lineBreak(text, i) > 0 {
		return Secret{}, false
	}
	if len(v) == longestValue {
		if !l.accepts(v, t) {
			return Secret{}, false
		}
		end = token.Skip(text, end, func(c byte) bool { return inValue(c) && c != '[' })
		return Secret{l.kind, i, end}, true
	}
	if isPlaceholder(v) {
		return Secret{}, false
	}
	v = trimValue(v)
	if l.kind == kindPassword && t != assigned && l.last != "pin" && token.AllBytes(v, token.IsLetter) {
		end, ok := plainPassword(text, i, t)
		return Secret{l.kind, i, end}, ok
	}
	counted := token.AllBytes(v, token.IsDigit) && countedNouns[wordAt(text, i+len(v)+1)]
	return Secret{l.kind, i, i + len(v)}, !counted && l.accepts(v, t)
}

// trimValue takes off what belongs to the sentence or to the next setting.
func trimValue(v string) string {
	for i := range len(v) {
		if token.OneOf(v[i], ";&,") {
			if end := token.SkipAtMost(v, i+1, 32, isNameByte); end > i+1 && token.ByteAt(v, end) == '=' {
				v = v[:i]
				break
			}
		}
	}
	v = strings.TrimRight(v, ".,;:?'")
	if !strings.ContainsAny(v, "({[") {
		v = strings.TrimRight(v, ".,;:?')}]")
	}
	if word := strings.TrimRight(v, "!"); stateWords[strings.ToLower(word)] {
		return word
	}
	return v
}
