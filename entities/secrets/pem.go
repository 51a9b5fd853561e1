package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

const armour = "-----"

// privateKeys finds PEM, OpenSSH and PGP private keys, with their armour. A key
// may have lost either end, and its line breaks may be spaces or written "\n".
func privateKeys(text string) []Secret {
	var found []Secret
	for at, floor := 0, 0; ; {
		n := strings.Index(text[at:], "PRIVATE KEY")
		if n < 0 {
			return found
		}
		start, end, opens := armourLine(text, at+n)
		at += n + 1
		switch {
		case end == 0 || start < floor:
			continue
		case opens:
			end = keyEnd(text, end)
		default:
			start = keyStart(text, floor, start)
		}
		if start >= 0 && end > 0 {
			found = append(found, Secret{kindPrivateKey, start, end})
			at, floor = end, end
		}
	}
}

// armourLine bounds the BEGIN or END line whose "PRIVATE KEY" is at i. The end
// is 0 if it is no such line.
func armourLine(text string, i int) (start, end int, opens bool) {
	from := max(0, i-32)
	n := strings.LastIndex(text[from:i], armour)
	if n < 0 {
		return 0, 0, false
	}
	start = from + n
	label := text[start+len(armour):]
	end = token.SkipAtMost(text, i, len("PRIVATE KEY BLOCK"), func(c byte) bool { return token.IsUpper(c) || c == ' ' })
	if !token.HasPrefix(label, "BEGIN ", "END ") || token.ByteAt(text, end) != '-' {
		return 0, 0, false
	}
	return start, token.SkipAtMost(text, end, len(armour), func(c byte) bool { return c == '-' }), label[0] == 'B'
}

// keyEnd returns the end of the key whose body starts at i, or 0 if no key
// material follows.
func keyEnd(text string, i int) int {
	const fullLine = 16
	end := 0
	for {
		gap := i
		i = skipBreaks(text, i)
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, armour+"END "):
			if end == 0 {
				return 0
			}
			label := token.SkipAtMost(text, i+len(armour), 40, func(c byte) bool { return token.IsUpper(c) || c == ' ' })
			return token.SkipAtMost(text, label, len(armour), func(c byte) bool { return c == '-' })
		case end == 0 && token.HasPrefix(rest, "Proc-Type:", "DEK-Info:", "Version:", "Comment:"):
			i = token.SkipAtMost(text, i, 120, func(c byte) bool { return !token.OneOf(c, "\n\\") })
			if strings.Contains(text[gap:i], armour) {
				return 0
			}
			continue
		}
		next := token.Skip(text, i, isBase64)
		// A short run is the key's last line if it is alone there; otherwise prose has resumed.
		ownLine := strings.ContainsAny(text[gap:i], "\n\\") && (next == len(text) || token.OneOf(text[next], "\r\n\\\".") && !isWord(text[i:next]))
		closes := strings.HasPrefix(text[skipBreaks(text, next):], armour+"END ") && (end > 0 || !isWord(text[i:next]))
		if next == i || next-i < fullLine && !ownLine && !closes {
			return end
		}
		end = next
		i = token.SkipAtMost(text, next, 3, func(c byte) bool { return c == '.' })
	}
}

// isWord reports whether s could be a word of prose.
func isWord(s string) bool {
	return s != "" && token.IsLetter(s[0]) && token.AllBytes(s[1:], token.IsLower)
}

// skipBreaks skips white space, and line breaks written as escapes.
func skipBreaks(text string, i int) int {
	for {
		i = token.Skip(text, i, token.IsSpace)
		if !token.HasPrefix(text[i:], `\n`, `\r`) {
			return i
		}
		i += 2
	}
}

// keyStart returns the start of the base64 lines that lead up to an END line at
// i, or -1 if there are none after floor.
func keyStart(text string, floor, i int) int {
	start := -1
	for short := 0; short <= 1; {
		end := floor + len(strings.TrimRight(text[floor:i], "\r\n"))
		for i = end; i > floor && isBase64(text[i-1]); {
			i--
		}
		if end-i >= 40 {
			start = i
		} else if short++; start >= 0 {
			break
		}
	}
	return start
}
