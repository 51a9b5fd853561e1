package llm_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

func TestPassingFailuresAreRetried(t *testing.T) {
	for _, step := range []llmtest.Step{
		{Status: 408, RetryAfter: "0"}, {Status: 429, RetryAfter: "0"}, {Status: 503, RetryAfter: "0"}, {Cut: true},
	} {
		c, _ := scripted(t, step, step, llmtest.Step{Text: "at last"})
		if reply, err := c.Chat(t.Context(), hello(), func(string) {}); err != nil || reply.Content != "at last" {
			t.Errorf("after %+v: Chat = %+v, %v", step, reply, err)
		}
	}
}

func TestRefusalsEndWithTheirStatus(t *testing.T) {
	tomorrow := time.Now().Add(24 * time.Hour).UTC().Format(http.TimeFormat)
	for _, c := range []struct {
		step     llmtest.Step
		requests int
		want     string
	}{
		{llmtest.Step{Status: 500, Text: "broken", RetryAfter: "0"}, 3, "tried 3 times"},
		{llmtest.Step{Status: 429, Text: "slow down", RetryAfter: "31"}, 1, "a wait of 31s"},
		{llmtest.Step{Status: 429, Text: "slow down", RetryAfter: tomorrow}, 1, "asks for a wait"},
		{llmtest.Step{Status: 401, Text: "who are you"}, 1, "401 Unauthorized: who are you"},
		{llmtest.Step{Status: 400, Text: "no"}, 1, "400"},
	} {
		client, s := scripted(t, c.step, c.step, c.step, c.step)
		_, err := client.Chat(t.Context(), hello(), nil)
		wantError(t, err, c.want)
		refused, ok := errors.AsType[*llm.StatusError](err)
		if !ok || *refused != (llm.StatusError{Status: c.step.Status, Message: c.step.Text}) || len(s.Requests()) != c.requests {
			t.Errorf("%+v: %v after %d requests, want %d", c.step, err, len(s.Requests()), c.requests)
		}
	}
}

func TestKeyIsSentButNeverReported(t *testing.T) {
	c := serving(t, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "bad "+r.Header.Get("Authorization")+" for "+r.URL.Path+strings.Repeat(" é", 1000), http.StatusUnauthorized)
	})
	c.Key = "sesame\n"
	_, err := c.Chat(t.Context(), hello(), nil)
	wantError(t, err, "bad Bearer [key] for /v1/chat/completions")
	if len(err.Error()) > 600 {
		t.Errorf("the error is %d bytes long", len(err.Error()))
	}

	dropping := serving(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for _, url := range []string{dropping.URL + "?key=sesame", "nowhere?key=sesame"} {
		if _, err := (llm.Client{URL: url}).Chat(t.Context(), hello(), nil); err == nil || strings.Contains(err.Error(), "sesame") {
			t.Errorf("error = %v", err)
		}
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	_, other := scripted(t, llmtest.Step{Text: "thanks"})
	c := serving(t, http.RedirectHandler(other.URL+"/chat/completions", http.StatusTemporaryRedirect).ServeHTTP)
	_, err := c.Chat(t.Context(), hello(), nil)
	wantError(t, err, "redirects are not followed")
}
