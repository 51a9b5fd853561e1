package secrets

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

var (
	// keyQualifiers turn "key" into a credential, unlike "primary key" or "cache key".
	keyQualifiers = token.NewSet(`api secret access private auth app application client master signing encryption license
		licence account service subscription admin consumer shared recovery openai anthropic stripe aws`)
	// tokenQualifiers mark a token that opens nothing.
	tokenQualifiers = token.NewSet(`page next continuation pagination sync cursor cancel cancellation idempotency design
		eos bos pad unk stop start end mask unexpected invalid`)
	passQualifiers = token.NewSet(`db database smtp mail email admin user root ftp redis mysql pg wifi proxy auth`)
)

// labelKind says what kind of secret an identifier such as DB_PASSWORD or
// apiKey announces, if any. The word before it counts as a qualifier, as in
// "API key". It also returns the label's last word.
func labelKind(name, before string) (kind, last string) {
	rest, last := lastWord(name)
	if rest != "" {
		before = rest
	}
	switch {
	case token.HasSuffix(last, "password", "passwd", "passphrase", "passcode"), name == "SSHPASS",
		last == "pwd" && name != "PWD", last == "pw", last == "psk":
		return kindPassword, last
	case last == "pin":
		if _, q := lastWord(before); !hardwarePins[q] {
			return kindPassword, last
		}
	case last == "pass":
		if _, q := lastWord(before); passQualifiers[q] {
			return kindPassword, last
		}
	case token.HasSuffix(last, "apikey", "secretkey", "accesskey", "accountkey", "secret"):
		return kindKey, last
	case last == "key":
		if _, q := lastWord(before); q == "private" {
			return kindPrivateKey, last
		} else if keyQualifiers[q] {
			return kindKey, last
		}
	case strings.HasSuffix(last, "token"):
		if _, q := lastWord(before); !tokenQualifiers[q] {
			return kindToken, last
		}
	}
	return "", last
}

var hardwarePins = token.NewSet(`gpio led input output reset data clock version sensor button`)

// lastWord splits the last word, in lower case, off a snake, kebab or camel case name.
func lastWord(name string) (rest, last string) {
	name = strings.TrimRight(name, "_-0123456789")
	i := len(name)
	for i > 0 && token.IsLetter(name[i-1]) {
		i--
		if token.IsUpper(name[i]) && token.IsLower(token.ByteAt(name, i-1)) {
			break
		}
	}
	return strings.TrimRight(name[:i], "_-"), strings.ToLower(name[i:])
}

// mayBeLabel is a cheap test, on its last letters, of whether word is worth a
// closer look.
func mayBeLabel(word string) bool {
	word = word[:skipBack(word, len(word), func(c byte) bool { return !token.IsLetter(c) })]
	if len(word) < 2 {
		return false
	}
	const lowerBit = 0x20
	switch string([]byte{word[len(word)-2] | lowerBit, word[len(word)-1] | lowerBit}) {
	case "rd", "wd", "se", "de", "pw", "sk", "in", "ss", "ey", "et", "en", "vv", "vc":
		return true
	case "ds", "ed", "ic":
		return token.HasSuffix(word, "ords", "ORDS", "eed", "EED", "onic", "ONIC")
	}
	return false
}

// labelledSecrets finds the values that a nearby word announces.
func labelledSecrets(text string) []Secret {
	var found []Secret
	before := ""
	for i := 0; i < len(text); {
		if text[i] == '[' && strings.HasPrefix(text[i:], redactedMark) {
			i = token.SkipAtMost(text, i, 32, func(c byte) bool { return c != ']' })
			continue
		}
		end := token.Skip(text, i, isNameByte)
		if end == i {
			i += max(1, lineBreak(text, i))
			continue
		}
		word := text[i:end]
		s, ok := headerSecret(text, word, before, end)
		if !ok {
			s, ok = positionalSecret(text, i, end)
		}
		if !ok && mayBeLabel(word) {
			s, ok = announcedSecret(text, i, end, before)
		}
		if ok {
			found = append(found, s)
			end = max(end, s.End)
		}
		before, i = word, end
	}
	return found
}

// announcedSecret reads the value of the word text[start:end], if that is a label.
func announcedSecret(text string, start, end int, before string) (Secret, bool) {
	kind, last := labelKind(text[start:end], before)
	if kind != "" {
		l := label{text, start, end, kind, last}
		s, ok := l.below()
		if !ok {
			s, ok = l.secret()
		}
		return s, ok && (!codeWords[last] || !isDoorPIN(text, s))
	}
	switch last {
	case "cvv", "cvc":
		return labelledSecurityCode(text, end)
	case "mnemonic", "seedphrase":
		return labelledSeed(text, end)
	case "code", "phrase", "words", "seed":
		rest, _ := lastWord(text[start:end])
		_, qualifier := lastWord(cmp.Or(rest, before))
		if last == "code" && qualifier == "security" {
			return labelledSecurityCode(text, end)
		}
		if last != "code" && seedQualifiers[qualifier] {
			return labelledSeed(text, end)
		}
	}
	return Secret{}, false
}

// headerSecret reads the credential after "Bearer" or "Basic".
func headerSecret(text, word, before string, end int) (Secret, bool) {
	if len(word) != len("basic") && len(word) != len("bearer") {
		return Secret{}, false
	}
	bearer, header := strings.EqualFold(word, "bearer"), strings.EqualFold(before, "authorization")
	if !bearer && !strings.EqualFold(word, "basic") && (!header || !strings.EqualFold(word, "token")) {
		return Secret{}, false
	}
	start := token.Skip(text, end, token.IsBlank)
	v := strings.TrimRight(text[start:token.Skip(text, start, func(c byte) bool { return isDotted(c) || isBase64(c) || c == '~' })], ".")
	switch {
	case start == end || len(v) < 8 || isPlaceholder(v) || isWord(v) && len(v) < 16 || isWordy(v) || isTechnicalName(v):
		return Secret{}, false
	case header, bearer && len(v) >= 16 && looksRandom(v), !bearer && isBasicLogin(v):
		return Secret{kindToken, start, start + len(v)}, true
	}
	return Secret{}, false
}

// isBasicLogin reports whether v is "user:password" in base64.
func isBasicLogin(v string) bool {
	login, err := base64.StdEncoding.DecodeString(v)
	return err == nil && bytes.IndexByte(login, ':') > 0 && token.AllBytes(string(login), isURLByte)
}
