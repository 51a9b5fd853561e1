package entities

import (
	"bytes"
	"encoding/base64"
	"strings"
)

var (
	// keyQualifiers turn "key" into a credential, unlike "primary key" or "cache key".
	keyQualifiers = setOf(`api secret access private auth app application client master signing encryption license
		licence account service subscription admin consumer shared recovery openai anthropic stripe aws`)
	// tokenQualifiers mark a token that opens nothing.
	tokenQualifiers = setOf(`page next continuation pagination sync cursor cancel cancellation idempotency design
		eos bos pad unk stop start end mask unexpected invalid`)
	passQualifiers = setOf(`db database smtp mail email admin user root ftp redis mysql pg wifi proxy auth`)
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
	case hasSuffix(last, "password", "passwd", "passphrase", "passcode"), last == "pwd" && name != "PWD", last == "pw", last == "psk":
		return kindPassword, last
	case last == "pin":
		if _, q := lastWord(before); !hardwarePins[q] {
			return kindPassword, last
		}
	case last == "pass":
		if _, q := lastWord(before); passQualifiers[q] {
			return kindPassword, last
		}
	case hasSuffix(last, "apikey", "secretkey", "accesskey", "accountkey", "secret"):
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

var hardwarePins = setOf(`gpio led input output reset data clock version sensor button`)

// lastWord splits the last word, in lower case, off a snake, kebab or camel case name.
func lastWord(name string) (rest, last string) {
	name = strings.TrimRight(name, "_-0123456789")
	i := len(name)
	for i > 0 && isLetter(name[i-1]) {
		i--
		if isUpper(name[i]) && isLower(byteAt(name, i-1)) {
			break
		}
	}
	return strings.TrimRight(name[:i], "_-"), strings.ToLower(name[i:])
}

// mayBeLabel is a cheap test, on its last letters, of whether word is worth a
// closer look.
func mayBeLabel(word string) bool {
	word = strings.TrimRight(word, "_-0123456789")
	if len(word) < 2 {
		return false
	}
	const lowerBit = 0x20
	switch string([]byte{word[len(word)-2] | lowerBit, word[len(word)-1] | lowerBit}) {
	case "rd", "wd", "se", "de", "pw", "sk", "in", "ss", "ey", "et", "en":
		return true
	}
	return false
}

// labelledSecrets finds the values that a nearby word announces.
func labelledSecrets(text string) []Secret {
	var found []Secret
	before := ""
	for i := 0; i < len(text); {
		if text[i] == '[' && strings.HasPrefix(text[i:], redactedMark) {
			i = skipAtMost(text, i, 32, func(c byte) bool { return c != ']' })
			continue
		}
		end := skip(text, i, isNameByte)
		if end == i {
			i++
			continue
		}
		word := text[i:end]
		s, ok := headerSecret(text, word, before, end)
		if !ok && mayBeLabel(word) {
			if kind, last := labelKind(word, before); kind != "" {
				s, ok = label{text, i, end, kind, last}.secret()
				ok = ok && (!codeWords[last] || !isDoorPIN(text, s))
			}
		}
		if ok {
			found = append(found, s)
			end = max(end, s.End)
		}
		before, i = word, end
	}
	return found
}

// headerSecret reads the credential after "Bearer", "Basic" or curl's "-u".
func headerSecret(text, word, before string, end int) (Secret, bool) {
	if word == "-u" || word == "--user" {
		return loginPassword(text, end)
	}
	bearer, header := strings.EqualFold(word, "bearer"), strings.EqualFold(before, "authorization")
	if !bearer && !strings.EqualFold(word, "basic") && (!header || !strings.EqualFold(word, "token")) {
		return Secret{}, false
	}
	start := skip(text, end, isBlank)
	v := strings.TrimRight(text[start:skip(text, start, func(c byte) bool { return isDotted(c) || isBase64(c) || c == '~' })], ".")
	switch {
	case start == end || len(v) < 8 || isPlaceholder(v) || isWord(v) && len(v) < 16 || isWordy(v):
		return Secret{}, false
	case header, bearer && len(v) >= 16 && looksRandom(v), !bearer && isBasicLogin(v):
		return Secret{kindToken, start, start + len(v)}, true
	}
	return Secret{}, false
}

// isBasicLogin reports whether v is "user:password" in base64.
func isBasicLogin(v string) bool {
	login, err := base64.StdEncoding.DecodeString(v)
	return err == nil && bytes.IndexByte(login, ':') > 0 && allBytes(string(login), isURLByte)
}

// loginPassword reads the password of a "user:password" argument to curl.
func loginPassword(text string, i int) (Secret, bool) {
	if !strings.Contains(text[max(0, i-200):i], "curl") {
		return Secret{}, false
	}
	user := skipAtMost(text, i, 3, func(c byte) bool { return oneOf(c, ` "'`) })
	colon := skipAtMost(text, user, 128, func(c byte) bool { return isDotted(c) || c == '@' })
	if byteAt(text, colon) != ':' {
		return Secret{}, false
	}
	end := skipAtMost(text, colon+1, longestValue, isURLByte)
	return Secret{kindPassword, colon + 1, end}, !isPlaceholder(text[colon+1 : end])
}
