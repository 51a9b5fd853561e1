package secrets

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// foreignSecrets finds the passwords that are given in languages other than English.
func foreignSecrets(text string) []Secret {
	var found []Secret
	for i := 0; i+4 <= len(text); i++ {
		for _, word := range spellingsByHash[spellingHash(text[i:])] {
			if !strings.HasPrefix(text[i:], word.text) {
				continue
			}
			if s, ok := word.secret(text, i); ok {
				found = append(found, s)
				i = s.End - 1
				break
			}
		}
	}
	return found
}

// secret reads the password that the label at i announces.
func (w spelling) secret(text string, i int) (Secret, bool) {
	const longestEnding, shortestInCompounds = 4, 7
	if len(w.text) < shortestInCompounds && text[i] < utf8.RuneSelf && token.IsLetter(token.ByteAt(text, i-1)) ||
		strings.HasSuffix(text[:i], redactedMark) {
		return Secret{}, false
	}
	end := i + len(strings.TrimSpace(w.text))
	stop := token.SkipRunes(text[:min(len(text), end+32)], end, token.IsSpacedLetter)
	l := label{text, i, stop, kindPassword, borrowedLabel}
	if first, _ := utf8.DecodeRuneInString(w.text); token.IsUnspaced(first) {
		l.end = end
		if s, ok := l.below(); ok {
			return s, true
		}
		return unspacedPassword(text, end)
	}
	ending := text[end:stop]
	if utf8.RuneCountInString(ending) > longestEnding || ending == "s" || token.ByteAt(text, stop) == '-' && token.IsLetter(token.ByteAt(text, stop+1)) {
		return Secret{}, false // a plural or a compound: "Passwort-Manager"
	}
	if !strings.EqualFold(w.text, borrowedLabel) {
		if s, ok := l.below(); ok {
			return s, true
		}
	}
	return w.spoken(l)
}

// spoken reads the words after the label until one is the password.
func (w spelling) spoken(l label) (Secret, bool) {
	const reach = 9
	text, previous := l.text, ""
	borrowed, linked := strings.EqualFold(w.text, borrowedLabel), false
	i := token.SkipAtMost(text, l.end, 3, func(c byte) bool { return token.OneOf(c, `"'*\`) })
	for n := range reach {
		i = token.SkipAtMost(text, i, 8, token.IsBlank)
		if token.OneOf(token.ByteAt(text, i), ":=") && (linked || !borrowed) {
			i, linked = token.SkipAtMost(text, i+1, 8, func(c byte) bool { return token.IsBlank(c) || c == '*' }), true
		}
		if linked && lineBreak(text, i) > 0 {
			l.end = skipBack(text, i, func(c byte) bool { return token.OneOf(c, " :=") })
			return l.below()
		}
		v, quoted := readForeignValue(text, i)
		word := strings.ToLower(text[v.Start:v.End])
		before, _, _ := strings.Cut(word, ":")
		switch {
		case word == "" || strings.Contains(word, "[redacted"):
			return Secret{}, false
		case w.links[before], w.links[word+"'"] && token.ByteAt(text, v.End) == '\'', !borrowed && (word == "-" || word == "—" || word == "–"):
			linked, v.End = true, v.Start+len(strings.SplitN(text[v.Start:v.End], ":", 2)[0])
		case linked && foreignHedges[word]:
		case linked:
			// With "the password is", a word in lower case is most often a remark.
			own := hasAny(wordsBefore(nil, text[:l.start], l.start), possessives) || strings.Contains(text[l.end:i], ":")
			remark := !own && !quoted && w.text[0] < utf8.RuneSelf && token.AllBytes(text[v.Start:v.End], token.IsLower)
			return v, !remark && w.accepts(text, v, quoted)
		case borrowed, foreignPrepositions[previous], token.ByteAt(text, v.End) == ':':
		case n == 0 && w.text[0] >= 0xd0 && w.accepts(text, v, quoted) && !token.IsDigit(text[v.Start]):
			return v, true // a Latin word in another script
		case (n == 0 || changeWords[previous] || endsClause(text, v.End)) && looksChosen(text, v):
			return v, true
		}
		if i = v.End; token.OneOf(token.ByteAt(text, i), ".?!;") {
			break
		}
		if !quoted {
			i = token.SkipAtMost(text, i, 2, func(c byte) bool { return token.OneOf(c, ",')") })
		} else {
			i = token.SkipAtMost(text, i, 4, func(c byte) bool { return !token.IsSpace(c) && c != ':' })
		}
		previous = word
	}
	return Secret{}, false
}

var foreignQuotes = [][2]string{{"„", "“"}, {"„", "”"}, {"«", "»"}, {"»", "«"}, {"”", "”"}, {"「", "」"}, {"『", "』"}}

// readForeignValue reads the word or the quotation at i.
func readForeignValue(text string, i int) (v Secret, quoted bool) {
	line := restOfLine(text, i, longestValue)
	for _, pairs := range [][][2]string{quotes, foreignQuotes} {
		for _, q := range pairs {
			inner, opened := strings.CutPrefix(line, q[0])
			if !opened {
				continue
			}
			if inner, _, closed := strings.Cut(text[i+len(q[0]):min(len(text), i+len(q[0])+len(inner)+1)], q[1]); closed {
				start := i + len(q[0]) + len(inner) - len(strings.TrimLeft(inner, " \u00a0"))
				return Secret{kindPassword, start, start + len(strings.Trim(inner, " \u00a0"))}, true
			}
		}
	}
	end := token.SkipRunes(line, 0, func(c rune) bool {
		return !unicode.IsSpace(c) && !token.IsUnspaced(c) && c != '"' && c != utf8.RuneError && !strings.ContainsRune("，。、；！？（）،।", c)
	})
	return Secret{kindPassword, i, i + len(trimValue(line[:end]))}, false
}

// accepts reports whether v, which follows "is" or a colon, is a password.
func (w spelling) accepts(text string, v Secret, quoted bool) bool {
	value := text[v.Start:v.End]
	if looksChosen(text, v) {
		return true
	}
	if w.ambiguous || isPlaceholder(value) || isTechnicalName(value) || stateWords[strings.ToLower(value)] {
		return false
	}
	if quoted {
		return len(value) >= 4 && !describesPassword(value)
	}
	return len(value) >= 6 && token.AllBytes(value, token.IsLetter) && endsClause(text, v.End) && !describesPassword(value)
}

// looksChosen reports whether v has the digits or symbols that no word of a sentence has.
func looksChosen(text string, v Secret) bool {
	value := text[v.Start:v.End]
	if len(value) < 4 || isPlaceholder(value) || isReference(value) || isTechnicalName(value) || stateWords[strings.ToLower(value)] {
		return false
	}
	if token.AllBytes(value, token.IsDigit) {
		year := len(value) == 4 && token.HasPrefix(value, "19", "20")
		return len(value) >= 6 || !year && endsClause(text, v.End)
	}
	digits := token.Skip(value, 0, token.IsDigit)
	if counted := digits > 0 && digits <= 2 && token.ByteAt(value, digits) == '-'; counted || isDescription(value) {
		return false // "12-stellig"
	}
	marked := token.AnyByte(value, token.IsDigit) || strings.ContainsAny(strings.TrimRight(value, "!"), "!@#$%&*")
	return marked && strings.ContainsFunc(value, unicode.IsLetter) && !strings.Contains(value, " ") && !isEmail(value)
}

func isEmail(v string) bool {
	_, host, _ := strings.Cut(v, "@")
	dot := strings.LastIndexByte(host, '.')
	return dot > 0 && token.AllBytes(host[dot+1:], token.IsLower)
}

// describesPassword reports whether the word is likely an adjective or a participle.
func describesPassword(word string) bool {
	lower := strings.ToLower(word)
	return token.HasPrefix(lower, describingStarts...) || word == lower && (token.HasSuffix(word, describingEnds...) || token.HasPrefix(word, "ge", "un"))
}

// endsClause reports whether the clause ends at i, or has only its closing "is" left.
func endsClause(text string, i int) bool {
	rest := strings.TrimLeft(text[i:min(len(text), i+24)], " ")
	return rest == "" || lineBreak(rest, 0) > 0 || token.OneOf(rest[0], `.,;!"`) ||
		token.HasPrefix(rest, "。", "，", "、", "！", "،", "है", "です", "だ", "입니다", "이에요", "예요", "이야", "야")
}

// unspacedPassword reads the password after a Chinese, Japanese or Korean label that ends at i.
func unspacedPassword(text string, i int) (Secret, bool) {
	start := token.SkipRunes(text[:min(len(text), i+36)], i, func(c rune) bool { return token.IsUnspaced(c) || strings.ContainsRune(" :：=*", c) })
	gap := strings.TrimRight(text[i:start], " *")
	v, quoted := readForeignValue(text, start)
	if gap == "" {
		return v, looksChosen(text, v)
	}
	// A count, a date or a place follows: "8位", "2024年", "Office365と同じ".
	if token.HasPrefix(text[v.End:], "位", "年", "个", "次", "文字", "桁", "回", "の", "と同", "に保", "자", "년", "에 ", "에서") ||
		token.HasPrefix(gap, "管理", "策略", "长度", "マネ", "ポリシ", "화", " 관리") {
		return Secret{}, false
	}
	linked := token.HasSuffix(gap, "是", "为", "為", "成", "成了", "：", ":", "=", "は", "が", "を", "는", "은", "가", "를")
	return v, linked && spelling{}.accepts(text, v, quoted)
}
