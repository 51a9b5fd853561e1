package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// secretParams are the query parameters that hold a credential without being
// labels elsewhere.
var secretParams = token.NewSet(`key sig signature auth jwt code x-amz-signature x-goog-signature`)

// webhooks are addresses whose path is itself the credential.
var webhooks = []string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/",
	"discord.com/api/webhooks/", "discordapp.com/api/webhooks/", "api.telegram.org/bot",
}

func isURLByte(c byte) bool { return c > ' ' && c < 0x7f && !token.OneOf(c, "\"'`") }

// urlSecrets finds passwords before a host, tokens in a query, and webhooks.
func urlSecrets(text string) []Secret {
	if !strings.Contains(text, "/") {
		return nil
	}
	found := webhookSecrets(text)
	for at, queried := 0, 0; ; {
		n := strings.Index(text[at:], "://")
		if n < 0 {
			return found
		}
		at += n + len("://")
		if s, ok := userPassword(text, at); ok {
			found = append(found, s)
		}
		if at > queried {
			queried = token.Skip(text, at, isURLByte)
			found = append(found, querySecrets(text, at, queried)...)
		}
	}
}

// userPassword reads the "user:password@" that starts at i. The password may
// hold an unescaped @, / or #, as pasted ones often do.
func userPassword(text string, i int) (Secret, bool) {
	colon := token.SkipAtMost(text, i, 128, func(c byte) bool { return isURLByte(c) && !token.OneOf(c, ":/?#[") })
	if token.ByteAt(text, colon) != ':' {
		return Secret{}, false
	}
	rest := text[colon+1 : token.SkipAtMost(text, colon+1, 256, isURLByte)]
	first := strings.IndexByte(rest, '@')
	if first <= 0 {
		return Secret{}, false
	}
	if port := token.Skip(rest, 0, token.IsDigit); port > 0 && token.OneOf(rest[port], "/?#,)") {
		return Secret{}, false
	}
	host := token.Skip(rest, first, func(c byte) bool { return !token.OneOf(c, "/?,") })
	if name := rest[first+1 : host]; !strings.ContainsAny(name, ".:") && name != "localhost" {
		host = token.Skip(rest, first, func(c byte) bool { return c != '?' }) // no host yet: the slash was the password's
	}
	password := rest[:strings.LastIndexByte(rest[:host], '@')]
	// Between a user and a host, even the word "secret" is a password.
	bareWord := placeholderWords[password] && !isVariable(password)
	if isPlaceholder(password) && !bareWord || strings.Contains(password, "://") {
		return Secret{}, false
	}
	return Secret{kindURL, colon + 1, colon + 1 + len(password)}, true
}

// querySecrets finds the parameters of the URL text[i:end] that hold a credential.
func querySecrets(text string, i, end int) []Secret {
	var found []Secret
	for url := text[:end]; i < end; i++ {
		if !token.OneOf(url[i], "?&#;") {
			continue
		}
		equals := token.Skip(url, i+1, isNameByte)
		if token.ByteAt(url, equals) != '=' {
			continue
		}
		name := url[i+1 : equals]
		stop := token.Skip(url, equals+1, func(c byte) bool { return !token.OneOf(c, "?&#;)>") })
		v := strings.TrimRight(url[equals+1:stop], ".,")
		i = stop - 1
		kind, _ := labelKind(name, "")
		labelled := kind == kindPassword || kind != "" && len(v) >= 6 && (token.AnyByte(v, token.IsDigit) || len(v) >= 12)
		if (labelled || secretParams[strings.ToLower(name)] && len(v) >= 16 && looksRandom(v)) && !isPlaceholder(v) {
			found = append(found, Secret{kindURL, equals + 1, equals + 1 + len(v)})
		}
	}
	return found
}

func webhookSecrets(text string) []Secret {
	var found []Secret
	for _, hook := range webhooks {
		for at := 0; ; {
			n := strings.Index(text[at:], hook)
			if n < 0 {
				break
			}
			start := at + n + len(hook)
			at = token.Skip(text, start, func(c byte) bool { return isNameByte(c) || c == '/' || c == ':' })
			if path := text[start:at]; len(path) >= 24 && token.AnyByte(path, token.IsDigit) {
				found = append(found, Secret{kindURL, start, at})
			}
		}
	}
	return found
}
