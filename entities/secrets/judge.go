package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

var (
	// stateWords are what people say about a password without giving it away.
	stateWords = token.NewSet(`wrong right correct incorrect invalid valid weak strong short long simple easy hard complex
		secure insecure safe unsafe good bad fine ok okay great terrible awful old new same different unique random
		blank empty unknown known lost gone forgotten stolen broken hidden written kept sent set reset given taken
		shown chosen public private mandatory necessary important temporary permanent default obvious sensitive
		case-sensitive case-insensitive confidential plaintext plain numeric alphanumeric enough ready due stale
		current fresh elsewhere online offline upstairs downstairs yes no longer shorter stronger weaker better worse
		first last next one two three four six eight ten twelve characters chars letters digits minimum maximum min
		max use ask see check enter type contact call try change leave keep get put make run click choose please
		bool boolean int varchar bytes any object field input prompt flag option argument manager policy hash bcrypt
		scrypt argon2 argon2id pbkdf2 sha1 sha256 sha512 md5 base64 utf8 utf-8 aes256 wpa2 wpa3 2fa mfa oauth2 s3 k8s
		1password bitwarden lastpass keepass keepassxc dashlane keychain vault today tomorrow yesterday soon later
		annoying silly stupid crazy tricky tough unclear unavailable essential critical useless identical similar
		personal active inactive dead live back away fake real part problem issue error auth0 fido2 ed25519`)
	countedNouns = token.NewSet(`characters chars character digits letters bytes bits words days hours minutes seconds
		times tokens years months weeks`)
	clauseJoiners = token.NewSet(`and but so if for on at in please btw now from because when`)
)

// accepts reports whether the bare value v is a secret of the label's kind.
func (l label) accepts(v string, t binding) bool {
	if isPlaceholder(v) || isReference(v) || stateWords[strings.ToLower(v)] || l.namesMethod(v, t) {
		return false
	}
	digits, letters := token.AnyByte(v, token.IsDigit), token.AnyByte(v, token.IsLetter)
	switch {
	case l.last == "pin":
		return token.AllBytes(v, token.IsDigit) && len(v) >= 4 && len(v) <= 12 && (t != adjacent || l.text[l.start:l.end] == "PIN")
	case l.kind != kindPassword && t == assigned:
		named := l.end-l.start > len(l.last) // API_TOKEN, not a lexer's token
		return len(v) >= 8 && (digits && letters || looksRandom(v) || named && !isCodeName(v)) || named && len(v) >= 6 && digits && letters
	case l.kind != kindPassword && t == stated:
		return len(v) >= 8 && digits && letters && !isDescription(v) || len(v) >= 16 && looksRandom(v)
	case l.kind != kindPassword:
		return len(v) >= 20 && looksRandom(v)
	case t == assigned:
		return len(v) >= 3 && !isCodeName(v)
	case t == stated:
		return len(v) >= 4 && (digits || letters) && !isDescription(v) && !isCodeName(v)
	}
	return len(v) >= 6 && digits && letters && !isDescription(v) && !strings.ContainsAny(v, "=/(")
}

// acceptsQuoted is accepts for a value in quotes, which cannot be code.
func (l label) acceptsQuoted(v string, t binding) bool {
	if isPlaceholder(v) || strings.TrimSpace(v) != v || l.namesMethod(v, t) {
		return false
	}
	if l.kind != kindPassword || l.last == "pin" {
		named := l.end-l.start > len(l.last) || l.last == "secret" && token.OneOf(token.ByteAt(l.text, l.end), `"':=`)
		return !strings.Contains(v, " ") && (l.accepts(v, t) || named && t != adjacent && len(v) >= 8 && !isReference(v))
	}
	// A form's label or message has the word in it: "Enter your password".
	message := strings.Contains(v, " ") && (t == adjacent || strings.Contains(strings.ToLower(v), "password"))
	return len(v) >= 3 && !message && !stateWords[strings.ToLower(v)]
}

// namesMethod reports whether v says what sort of secret is used. Whatever is
// assigned to a password is one.
func (l label) namesMethod(v string, t binding) bool {
	return (l.kind != kindPassword || t != assigned) && isTechnicalName(v)
}

// isReference reports whether v is a path, an address or an expression.
func isReference(v string) bool {
	if strings.Contains(v, "://") || v[0] == '/' && !looksRandom(v) || token.HasSuffix(v, ".txt", ".json", ".yaml", ".yml", ".env", ".pem", ".key") {
		return true
	}
	name := token.Skip(v, 0, func(c byte) bool { return token.IsLetter(c) || c == '_' || c == '.' })
	if name == len(v) {
		return strings.Contains(v, ".") && !looksRandom(v)
	}
	return name >= 3 && token.OneOf(v[name], "([<") && (name+1 == len(v) || token.HasSuffix(v, ")", "]", ">") || v[name+1] == '\'')
}

// isCodeName reports whether v is a variable that holds a secret, as in
// password=new_password.
func isCodeName(v string) bool {
	kind, last := labelKind(v, "")
	return (kind != "" || last == "hash" || last == "key") && len(last) < len(v) && !token.AnyByte(v, token.IsDigit) && token.AllBytes(v, isNameByte)
}

// isDescription reports whether v describes a secret: "auto-generated",
// "16-character", "8-20", "2024-05-01".
func isDescription(v string) bool {
	if word, _, ok := strings.Cut(strings.ReplaceAll(v, "’", "'"), "'"); ok && token.AllBytes(word, token.IsLetter) && len(v)-len(word) <= 4 {
		return true
	}
	n := strings.LastIndexByte(v, '-')
	if n < 0 {
		return false
	}
	last := v[n+1:]
	return isParticiple(last) || stateWords[last] || countedNouns[last] || countedNouns[last+"s"] || token.FunctionWords[last] ||
		last == "specific" || last == "time" || token.AllBytes(last, token.IsDigit) && len(last) <= 2 && !token.AnyByte(v, token.IsLetter)
}

func isParticiple(word string) bool {
	return len(word) > 4 && token.HasSuffix(word, "ed", "ing", "ly", "able", "ible", "less", "ful", "ous", "ive")
}

// plainPassword judges a value made only of letters, which is a password when
// it ends its clause and is not something said about one. A few such words in a
// row are a passphrase.
func plainPassword(text string, start int, t binding) (end int, ok bool) {
	const mostWords = 24
	var words []string
	for i := start; len(words) < mostWords; i = end + 1 {
		stop := token.SkipAtMost(text, i, longestValue, token.IsLetter)
		word := strings.ToLower(text[i:stop])
		if word == "" || len(words) > 0 && clauseJoiners[word] {
			break
		}
		if token.FunctionWords[word] || word == "password" {
			return 0, false
		}
		words, end = append(words, word), stop
		if token.ByteAt(text, end) != ' ' {
			break
		}
	}
	if t == adjacent || len(words) == 0 || isParticiple(words[0]) || token.ByteAt(text, end) == '?' {
		return 0, false
	}
	if len(words) >= 4 {
		return end, true
	}
	said := stateWords[words[0]] || placeholderWords[words[0]] || technicalTerms[words[0]] || isCodeName(text[start:end])
	return end, len(words) == 1 && len(words[0]) >= 4 && !said && !token.IsDigit(token.ByteAt(text, end+1))
}
