package api_test

import (
	"net/http"
	"strings"
	"testing"
)

// It is made up, and in two parts so that scanners pass this file.
const (
	secretPart = "R8x2LmQ7vT4nB9cK1dF6hJ3sW5yZ0aPuE2gN"
	secret     = "ghp_" + secretPart
)

func TestASecretIsRefusedInEveryField(t *testing.T) {
	s := start(t)
	m := s.Remember("Sarah Chen works at Acme")
	refuse := func(route string, body J) {
		t.Helper()
		reply := s.Refused(http.StatusUnprocessableEntity, "access token", route, body)
		if strings.Contains(string(reply.Body), secretPart) {
			t.Errorf("%s quotes the secret: %s", route, reply.Body)
		}
	}
	for field, value := range (J{
		"content": "the token is " + secret, "title": secret, "slug": secret, "tags": []string{"ok", secret}, "project": secret, "repeat": secret,
		"entities": []any{J{"name": secret}},
	}) {
		body := J{"content": "The lichen is slow"}
		body[field] = value
		refuse("POST /v1/memories", body)
		refuse("PATCH "+at(m), J{field: value})
	}
	for _, field := range []string{"agent", "link", "conversation", "turn"} {
		refuse("POST /v1/memories", J{"content": "Lichen grows", "source": J{field: "https://example.com/" + secret}})
	}
	turns := []J{{"role": "user", "content": "hello"}}
	for _, field := range []string{"user", "agent", "project"} {
		refuse("POST /v1/memories", J{"content": "Lichen grows", field: secret})
		refuse("POST /v1/conversations/c/turns", J{"turns": turns, field: secret})
	}
	refuse("PATCH "+at(m), J{"private_to": secret})
	refuse("POST /v1/conversations/"+secret+"/turns", J{"turns": turns})
	refuse("POST /v1/entities", J{"name": secret})
	refuse("PATCH /v1/entities/Acme", J{"name": secret})
	refuse("PATCH /v1/entities/Acme", J{"aliases": []string{secret}})
	refuse("POST /v1/relations", J{"from": "Sarah", "label": secret, "to": "Acme"})
	refuse("PUT /v1/settings", J{"user": secret, "memory_enabled": false})
	s.Stop()
	wantGone(t, s, secretPart)
}

func TestOtherErrorsDoNotQuoteASecret(t *testing.T) {
	s := start(t)
	for _, body := range []J{{"timezone": secret}, {"layer": secret}, {"said_at": secret}, {"pinned": secret}, {secret: 1}} {
		body["content"] = "Lichen grows"
		if reply := s.Refused(http.StatusBadRequest, "", "POST /v1/memories", body); strings.Contains(string(reply.Body), secretPart) {
			t.Errorf("the error quotes the secret: %s", reply.Body)
		}
	}
}

func TestATurnKeepsAllButItsSecret(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/conversations/c/turns", J{"turns": []J{{"role": "user", "speaker": secret, "content": "deploy with " + secret + " tonight"}}})
	text := s.OK("GET /v1/conversations/c/turns").Text("turns.0.content")
	if !strings.HasPrefix(text, "deploy with ") || !strings.HasSuffix(text, " tonight") {
		t.Errorf("the turn is %q", text)
	}
	s.Stop()
	wantGone(t, s, secretPart)
}

func TestHashesAndUUIDsAreNoSecrets(t *testing.T) {
	const text = "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 closed 123e4567-e89b-12d3-a456-426614174000"
	s := start(t)
	s.Remember(text).Want("content", text)
	s.OK("POST /v1/conversations/c/turns", J{"turns": []J{{"role": "user", "content": text}}}).Want("turns.0.content", text)
}
