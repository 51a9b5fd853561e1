// Package secrets finds passwords, keys and other secrets in a text, and sensitive values such as
// identity numbers. What to do about one is left to the caller.
package secrets

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A Secret is a credential in a text.
type Secret struct {
	// Kind is "API key", "access token", "password", "private key", "URL with
	// credentials", "card number", "card security code" or "recovery phrase".
	// FindSensitive has kinds of its own.
	Kind string
	// Start and End bound the value alone, without its label or quotes.
	Start, End int
}

const (
	kindKey        = "API key"
	kindToken      = "access token"
	kindPassword   = "password"
	kindPrivateKey = "private key"
	kindURL        = "URL with credentials"
	kindCard       = "card number"
	kindCardCode   = "card security code"
	kindSeed       = "recovery phrase"

	redactedMark = "[redacted "
)

// Find returns the secrets in text, in order and without overlap. It
// takes time linear in the length of text.
func Find(text string) []Secret {
	found := privateKeys(text)
	found = append(found, urlSecrets(text)...)
	found = append(found, shapedSecrets(text)...)
	found = append(found, cardSecrets(text)...)
	found = append(found, bareSeeds(text)...)
	found = append(found, commandSecrets(text)...)
	found = append(found, labelledSecrets(text)...)
	found = append(found, foreignSecrets(text)...)
	// Of two readings that start together, the one found first names the kind.
	slices.SortStableFunc(found, func(a, b Secret) int { return cmp.Compare(a.Start, b.Start) })
	var merged []Secret
	for _, s := range found {
		if touchesMark(text, s) {
			continue
		}
		if n := len(merged); n > 0 && s.Start < merged[n-1].End {
			merged[n-1].End = max(merged[n-1].End, s.End)
			continue
		}
		merged = append(merged, s)
	}
	return merged
}

// touchesMark reports whether s starts in a mark that Redact left.
func touchesMark(text string, s Secret) bool {
	from := max(0, s.Start-32)
	n := strings.LastIndex(text[from:s.Start], "[")
	if n < 0 {
		return false
	}
	kind, ok := strings.CutPrefix(text[from+n:], redactedMark)
	for _, k := range []string{kindKey, kindToken, kindPassword, kindPrivateKey, kindURL, kindCard, kindCardCode, kindSeed} {
		if ok && strings.HasPrefix(kind, k+"]") {
			return s.Start <= from+n+len(redactedMark)+len(k)
		}
	}
	return false
}

// Redact replaces the value of each secret with "[redacted <kind>]" and keeps
// the rest. Find finds nothing in the result.
func Redact(text string) string {
	// Removing one secret can bring a label within reach of another value. No
	// value takes in an earlier mark, so each round leaves less to look at.
	for found := Find(text); len(found) > 0; found = Find(text) {
		var b strings.Builder
		at := 0
		for _, s := range found {
			b.WriteString(text[at:s.Start])
			b.WriteString(redactedMark + s.Kind + "]")
			at = s.End
		}
		b.WriteString(text[at:])
		text = b.String()
	}
	return text
}

var (
	placeholderWords = token.NewSet(`null nil none true false undefined empty string str text password passwd pass pwd pw
		passphrase secret token key apikey value todo tbd fixme redacted hidden masked required optional unset
		bearer basic n/a`)
	placeholderStarts = []string{
		"your_", "your-", "your ", "yourpass", "yourapi", "yourtoken", "yoursecret", "yourkey", "insert_", "insert-",
		"replace_", "replace-", "replaceme", "placeholder", "example_", "example-", "process.env", "os.environ",
		"os.getenv", "env.", "env:", "env[", "secrets.", "var.", "op://", "vault:", "arn:", "~/", "./", "../",
	}
)

// isPlaceholder reports whether v stands in for a secret or says where one is
// kept: $TOKEN, <your-key>, ****, or the mark that Redact leaves.
func isPlaceholder(v string) bool {
	if v == "" || strings.Contains(v, redactedMark[:len(redactedMark)-1]) {
		return true
	}
	lower := strings.ToLower(v)
	switch {
	case placeholderWords[lower], token.HasPrefix(lower, placeholderStarts...), token.HasSuffix(lower, "_here", "-here", "...", "…"):
		return true
	case token.HasPrefix(v, "${", "$(", "{{", "#{", "%(", "%s", "%v", "%q"), strings.Contains(v, "***"):
		return true
	case token.OneOf(v[0], "<[{"):
		return token.HasSuffix(v, ">", "]", "}") || token.AllBytes(v[1:], isNameByte)
	case v[0] == '$' || v[0] == '%':
		name := strings.TrimSuffix(v[1:], "%")
		return isVariable(name) || token.AllBytes(name, func(c byte) bool { return token.IsLetter(c) || c == '_' })
	}
	return strings.Trim(lower, "x*•.-_?#") == "" || isVariable(v) && strings.Contains(v, "_")
}

// isVariable reports whether v is written like an environment variable.
func isVariable(v string) bool {
	return token.AllBytes(v, func(c byte) bool { return token.IsUpper(c) || token.IsDigit(c) || c == '_' }) && !looksRandom(v)
}

// isNameByte reports whether c can be part of an identifier, a flag or a
// base64url string.
func isNameByte(c byte) bool { return token.IsAlnum(c) || c == '_' || c == '-' }

// looksRandom reports whether v reads as generated rather than as words joined
// into an identifier or a slug.
func looksRandom(v string) bool {
	digitTurns, caseTurns, run, longest := 0, 0, 0, 0
	for i := range len(v) {
		c, before := v[i], token.ByteAt(v, i-1)
		if !token.IsAlnum(c) {
			run = 0
			continue
		}
		run++
		longest = max(longest, run)
		switch {
		case token.IsAlnum(before) && token.IsDigit(c) != token.IsDigit(before):
			digitTurns++
		case token.IsLower(before) && token.IsUpper(c):
			caseTurns++
		}
	}
	return longest >= 8 && digitTurns >= 3 || longest >= 12 && digitTurns >= 1 && caseTurns == 0 ||
		len(v) >= 16 && (digitTurns+caseTurns)*4 >= len(v) || longest >= 24 && caseTurns == 0
}
