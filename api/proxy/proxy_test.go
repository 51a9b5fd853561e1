package proxy_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
)

const firstEvent = `data: {"choices":[{"index":0,"delta":{"content":"Olá, "}}],"novel":1}` + "\r\n\r\n"

func TestContextJoinsTheClientsOwnInstructions(t *testing.T) {
	r := start(t)
	r.Remember("Sarah Chen plays the oboe")
	question := user("What does Sarah Chen play?")
	for want, messages := range map[string][]J{
		`"messages":[{"content":"<hyphel-memory>`:              {question},
		`"messages":[{"content":"Be brief.\n\n<hyphel-memory>`: {{"role": "system", "content": "Be brief."}, question},
		`"Be brief.","type":"text"},{"text":"<hyphel-memory>`:  {{"role": "developer", "content": []J{{"type": "text", "text": "Be brief."}}}, question},
	} {
		r.chat(messages...)
		r.wantSent(want, true)
		r.wantSent("plays the oboe", true)
	}
}

func TestModelGetsUnknownFieldsAndItsOwnKeyButNoHeaderOfTheCallers(t *testing.T) {
	r := start(t)
	fields := []string{`"seed":12345678901234567890`, `"novel":{"z":1.50,"a":"<b>"}`, `"user":"end-user"`, `"cache_control":{"type":"ephemeral"}`}
	request := r.Request(completions, `{"model":"other",`+strings.Join(fields[:3], ",")+`,"messages":[{"role":"user","content":"Hi",`+fields[3]+`}]}`)
	request.Header.Set("Api-Key", r.Token)
	request.Header.Set("Cookie", "token="+r.Token)
	r.Send(request)
	for _, field := range append(fields, `"model":"small"`) {
		r.wantSent(field, true)
	}
	if header, body := r.received(); header.Get("Authorization") != "Bearer "+modelKey || strings.Contains(fmt.Sprint(header, body), r.Token) {
		t.Errorf("the model got the headers %v", header)
	}
	r.Restart(func(o *api.Options) { o.LLM.Key = "" })
	r.chat(user("Hi"))
	if header, _ := r.received(); header.Get("Authorization") != "" {
		t.Errorf("a model with no key got %q", header.Get("Authorization"))
	}
	r.OK("GET /openai/v1/models").Want("data.*.id", "small")
}

// open returns an answer whose body is still coming.
func (r *rig) open() (*http.Response, *bufio.Reader) {
	r.t.Helper()
	response, err := http.DefaultClient.Do(r.Request(completions, J{"stream": true, "messages": []J{user("Greet me")}}))
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = response.Body.Close() })
	return response, bufio.NewReader(response.Body)
}

func wantNext(t *testing.T, body io.Reader, want string) {
	t.Helper()
	got := make([]byte, len(want))
	if _, err := io.ReadFull(body, got); err != nil || string(got) != want {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
}

func TestStreamArrivesUnchangedAsItComesAndIsLoggedByItsEnd(t *testing.T) {
	r := start(t)
	pieces := []string{
		firstEvent, ": keep-alive\n\n" + `data:{"choices":[{"index":1,"delta":{"content":"Another choice"}}]}` + "\n\n" + `data: {"choices":[{"delta":{"con`,
		`tent":"Ines","tool_calls":[{"index":0,"function":{"arguments":"{\"a"}}]}}]}` + "\n\n", `data: {"choices":[],"usage":{}}` + "\n\ndata: [DONE]\n\n",
	}
	next := make(chan struct{}, len(pieces))
	r.answers(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, piece := range pieces {
			select {
			case <-next:
			case <-req.Context().Done():
			}
			fmt.Fprint(w, piece)
			w.(http.Flusher).Flush()
		}
		<-req.Context().Done() // it ends only because the client hangs up
	})
	next <- struct{}{}
	response, body := r.open() //nolint:bodyclose // when the test ends
	for _, piece := range pieces {
		wantNext(t, body, piece)
		next <- struct{}{}
	}
	r.wantLogged(apitest.Reply{Header: response.Header}, "Greet me", "Olá, Ines")
	if got := response.Header.Get("Content-Type"); got != "text/event-stream" {
		t.Errorf("Content-Type = %q", got)
	}
}

func TestBrokenStreamBreaksForTheClientAndItsHalfIsNotLogged(t *testing.T) {
	r := start(t)
	r.answers(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, firstEvent)
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	})
	_, body := r.open() //nolint:bodyclose // when the test ends
	if got, err := io.ReadAll(body); string(got) != firstEvent || err == nil {
		t.Errorf("got %q, %v; want the first event and an error", got, err)
	}
	for _, stream := range []string{firstEvent, firstEvent + `data: {"error":{"message":"overloaded"}}` + "\n\ndata: [DONE]\n\n"} {
		r.sends(stream)
		reply := r.chat(user("Greet me"))
		if r.wantLogged(reply, "Greet me"); string(reply.Body) != stream {
			t.Errorf("got %q, want %q", reply.Body, stream)
		}
	}
}

func TestModelsErrorIsPassedOnOnceAndLeavesNoTrace(t *testing.T) {
	r := start(t)
	oboe := r.Remember("Sarah Chen plays the oboe")
	tries := make(chan struct{}, 10)
	r.answers(func(w http.ResponseWriter, _ *http.Request) {
		tries <- struct{}{}
		w.Header().Set("Retry-After", "7")
		w.Header().Set("X-Ratelimit-Remaining-Requests", "0")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprintf(w, `{"error": {"message": "slow down, %s", "novel": 1}}`, modelKey)
	})
	reply := r.chat(user("What does Sarah Chen play?"))
	got := fmt.Sprintln(reply.Status, len(tries), reply.Header["Retry-After"], reply.Header["X-Ratelimit-Remaining-Requests"], reply.Header["Access-Control-Allow-Origin"], string(reply.Body))
	if want := `429 1 [7] [0] [] {"error": {"message": "slow down, [key]", "novel": 1}}` + "\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	r.wantConversations(0)
	r.OK("GET /v1/memories/"+oboe.ID()).Want("recall.count", 0)
}

func TestModelThatDoesNotAnswerIsAGatewayError(t *testing.T) {
	r := start(t)
	ask := J{"messages": []J{user("Hi")}}
	r.answers(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	r.Refused(http.StatusBadGateway, "did not answer", completions, ask)
	r.answers(func(w http.ResponseWriter, req *http.Request) {
		http.Redirect(w, req, "/elsewhere", http.StatusTemporaryRedirect)
	})
	r.Refused(http.StatusBadGateway, "redirects are not followed", completions, ask)
	r.answers(func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() })
	r.Restart(func(o *api.Options) { o.LLMTimeout = 20 * time.Millisecond })
	r.Refused(http.StatusGatewayTimeout, "--llm-timeout", completions, ask)
	r.Restart(func(o *api.Options) { o.LLM = api.Endpoint{} })
	r.Refused(http.StatusNotFound, "--llm-url", completions, ask)
}

func TestBadRequestsDoNotReachTheModel(t *testing.T) {
	r := start(t)
	r.Refused(http.StatusBadRequest, "body:", completions, `[]`)
	r.Refused(http.StatusBadRequest, "messages:", completions, `null`)
	r.Refused(http.StatusBadRequest, "messages:", completions, J{"messages": []string{"Hi"}})
	r.Refused(http.StatusBadRequest, "nested", completions, strings.Repeat(`{"a":`, 65))
	r.Refused(http.StatusRequestEntityTooLarge, "16 MiB", completions, strings.Repeat(" ", 16<<20+1))
	r.OK("POST /v1/conversations/mine/turns", J{"turns": []J{user("The owner's own")}})
	for _, c := range []struct{ name, value, code string }{
		{"Authorization", "Bearer sk-other", "unauthorized"},
		{"Origin", "http://example.com", "forbidden"},
		{"Hyphel-Conversation", "mine", "forbidden"},
		{"Hyphel-Conversation", strings.Repeat("x", 201), "invalid"},
		{"Hyphel-Project", "*", "invalid"},
		{"Hyphel-Timezone", "Mars/Olympus", "invalid"},
	} {
		r.chatWith(map[string]string{c.name: c.value}, user("Hi")).Want("error.code", c.code)
	}
	r.chatWith(map[string]string{"Authorization": "Bearer " + r.As("agent").Token, "Hyphel-User": "ana"}, user("Hi")).Want("error.code", "forbidden")
	r.wantSent("{", false)
}

func TestHeadersChooseTheScope(t *testing.T) {
	r := start(t)
	r.Remember("Sarah Chen plays the oboe", J{"user": "ana", "project": "café"})
	question := user("What does Sarah Chen play?")
	for _, header := range []map[string]string{{"Hyphel-User": "ana"}, {"Hyphel-Project": "café"}} {
		r.chatWith(header, question)
		r.wantSent("oboe", false)
	}
	r.chatWith(map[string]string{"Hyphel-User": "ana", "Hyphel-Project": "caf%C3%A9", "Hyphel-Conversation": "a/b", "Hyphel-Agent": "bot"}, question)
	r.wantSent("oboe", true)
	r.OK("GET /v1/conversations/a%2Fb/turns?user=ana").Want("turns.*.project", "café", "café").Want("turns.*.role", "user", "assistant")
	r.OK("GET /v1/conversations?user=ana&project=*").WantSet("conversations.*.agent", "bot", "proxy")
}

func TestReaderGetsTheContextAndChangesNothing(t *testing.T) {
	r := start(t)
	oboe := r.Remember("Sarah Chen plays the oboe")
	r.As("reader").OK(completions, J{"messages": []J{user("What does Sarah Chen play?")}})
	r.wantSent("oboe", true)
	r.wantConversations(0)
	r.OK("GET /v1/memories/"+oboe.ID()).Want("recall.count", 0)
}

func TestWhatIsSaidWhileMemoryIsOffIsNeverLogged(t *testing.T) {
	r := start(t)
	r.Remember("Sarah Chen plays the oboe")
	r.OK("PUT /v1/settings", J{"agents": J{"proxy": J{"memory_enabled": false}}})
	r.chat(user("What does Sarah Chen play?"))
	r.wantSent(`"messages":[{"content":"What does Sarah Chen play?","role":"user"}]`, true)
	r.wantConversations(0)
	r.OK("PUT /v1/settings", J{"agents": J{}})
	r.wantLogged(r.chat(user("What does Sarah Chen play?"), assistant("Noted."), user("Go on")), "Go on", "Noted.")
}
