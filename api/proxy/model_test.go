package proxy_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
)

type J = apitest.J

const (
	completions = "POST /openai/v1/chat/completions"
	modelKey    = "the-key-of-the-model"
)

// A rig is Hyphel in front of a model that shows the bytes that it was sent.
type rig struct {
	*apitest.Server
	t *testing.T

	mu     sync.Mutex
	answer http.HandlerFunc
	header http.Header
	body   string
}

func start(t *testing.T) *rig {
	r := &rig{t: t}
	r.says("Noted.")
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		r.mu.Lock()
		answer := r.answer
		r.header, r.body = req.Header, string(body)
		r.mu.Unlock()
		answer(w, req)
	}))
	t.Cleanup(model.Close)
	endpoint := func(o *api.Options) { o.LLM = api.Endpoint{URL: model.URL + "/v1", Model: "small", Key: modelKey} }
	r.Server = apitest.New(t, endpoint)
	r.OK("PUT /v1/settings", J{"llm_calls_per_day": 0}) // so that only the proxy calls the model
	return r
}

func (r *rig) answers(with http.HandlerFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = with
}

func (r *rig) sends(body string) {
	r.answers(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
}

func (r *rig) says(text string) {
	raw, _ := json.Marshal(J{"choices": []J{{"message": assistant(text), "finish_reason": "stop"}}})
	r.sends(string(raw))
}

// received returns the last request to the model.
func (r *rig) received() (http.Header, string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.header, r.body
}

func (r *rig) wantSent(words string, want bool) {
	r.t.Helper()
	if _, body := r.received(); strings.Contains(body, words) != want {
		r.t.Errorf("the model was sent %.600s\nwant %q in it: %v", body, words, want)
	}
}

func user(content any) J      { return J{"role": "user", "content": content} }
func assistant(content any) J { return J{"role": "assistant", "content": content} }

func (r *rig) chat(messages ...J) apitest.Reply { return r.chatWith(nil, messages...) }

func (r *rig) chatWith(header map[string]string, messages ...J) apitest.Reply {
	r.t.Helper()
	request := r.Request(completions, J{"model": "any", "messages": messages})
	for name, value := range header {
		request.Header.Set(name, value)
	}
	return r.Send(request)
}

// wantLogged checks all the turns of the conversation that an answer names.
func (r *rig) wantLogged(in apitest.Reply, turns ...any) {
	r.t.Helper()
	r.OK("GET /v1/conversations/"+in.Header.Get("Hyphel-Conversation")+"/turns").Want("turns.*.content", turns...)
}

func (r *rig) wantConversations(n int) {
	r.t.Helper()
	r.OK("GET /v1/conversations?project=*").Want("total", n)
}
