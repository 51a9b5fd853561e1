package proxy_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestOnlyNewTurnsAreLoggedThroughRetriesAndARestart(t *testing.T) {
	for name, header := range map[string]map[string]string{"with no id": nil, "with an id": {"Hyphel-Conversation": "trip"}} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			history := []J{{"role": "system", "content": "Be brief."}, user("Plan a trip")}
			r.chatWith(header, history...)
			r.chatWith(header, history...)
			r.Restart()
			for range 2 { // the same words, further on, are new
				history = append(history, assistant("Noted."), user("More"))
				r.chatWith(header, history...)
			}
			r.Advance(24 * time.Hour)
			r.says("Try Porto.")
			r.wantLogged(r.chatWith(header, history...), "Plan a trip", "Noted.", "More", "Noted.", "More", "Noted.", "Try Porto.")
			r.wantConversations(1)
		})
	}
}

func TestRetriesAtOnceAreLoggedOnce(t *testing.T) {
	r := start(t)
	var clients sync.WaitGroup
	for range 8 {
		clients.Go(func() { r.chat(user("Plan a trip")) })
	}
	clients.Wait()
	r.OK("GET /v1/conversations").Want("conversations.*.turn_count", 2)
}

func TestSameOpeningStartsAnotherConversationLaterOrOnceTheFirstWentOn(t *testing.T) {
	r := start(t)
	for range 2 {
		r.chat(user("I took my pills"))
		r.wantLogged(r.chat(user("I took my pills"), assistant("Noted."), user("Thanks")), "I took my pills", "Noted.", "Thanks", "Noted.")
		r.Advance(time.Minute)
	}
	r.chat(user("I took my pills"))
	r.Advance(2 * time.Hour)
	r.wantLogged(r.chat(user("I took my pills")), "I took my pills", "Noted.")
	r.wantConversations(4)
}

func TestConversationOutlastsTrimmedHistoryAndChangingInstructions(t *testing.T) {
	r := start(t)
	r.chat(user("One"))
	r.chat(user("Another chat"))
	r.chat(user("One"), assistant("Noted."), user("Two"))
	r.chat(J{"role": "system", "content": "It is noon."}, assistant("Noted."), user("Two"), assistant("Noted."), user("Three"))
	r.wantLogged(r.chat(assistant("Noted."), user("Three"), assistant("Noted."), user("Four")), "One", "Noted.", "Two", "Noted.", "Three", "Noted.", "Four", "Noted.")
	r.wantConversations(2)
}

func TestMessageAfterAnUnansweredOneIsLoggedAlone(t *testing.T) {
	r := start(t)
	r.sends(firstEvent)
	r.chat(user("One"))
	r.says("Both.")
	r.wantLogged(r.chat(user("One"), user("Two")), "One", "Two", "Both.")
}

func TestMessageBeforeAPrefilledReplyIsLogged(t *testing.T) {
	r := start(t)
	r.wantLogged(r.chat(user("Plan a trip"), assistant("Well,")), "Plan a trip", "Noted.")
}

func TestDeletedTurnIsNotBroughtBackByTheHistory(t *testing.T) {
	r := start(t)
	id := r.chat(user("My marker is quokka")).Header.Get("Hyphel-Conversation")
	r.OK("DELETE /v1/conversations/" + id)
	r.wantLogged(r.chat(user("My marker is quokka"), assistant("Noted."), user("Go on")), "Go on", "Noted.")
	r.wantConversations(1)
}

func TestOfAMessageOnlyItsOwnStorableTextIsLogged(t *testing.T) {
	r := start(t)
	key := "ghp_" + strings.Repeat("aB3dE6", 6)
	parts := []J{
		{"type": "text", "text": "<hyphel-memory>\nold\n</hyphel-memory>What is\x00 this?"},
		{"type": "image_url", "image_url": J{"url": "data:image/png;base64,AAAA"}},
		{"type": "text", "text": key},
	}
	id := r.chat(user(parts)).Header.Get("Hyphel-Conversation")
	r.wantSent("base64,AAAA", true)
	r.wantSent(key, true)
	if got := r.OK("GET /v1/conversations/" + id + "/turns").Text("turns.0.content"); !strings.HasPrefix(got, "What is this?\n") || strings.Contains(got, key) {
		t.Errorf("logged %q", got)
	}
	long := strings.Repeat("é ", 1<<19)
	if reply := r.chat(user(long)); reply.Status != http.StatusOK || reply.Header.Get("Hyphel-Conversation") == "" {
		t.Errorf("a long message got %d, %v", reply.Status, reply.Header)
	}
	r.wantSent(long, true)
}

func TestRoundOfToolCallsKeepsItsContextAndCountsOnce(t *testing.T) {
	r := start(t)
	oboe := r.Remember("Sarah Chen plays the oboe")
	r.Remember("Water the ferns", J{"due_at": "2026-06-15T18:00:00Z"})
	question := user("What does Sarah Chen play?")
	r.sends(`{"choices":[{"message":{"content":null,"tool_calls":[{"id":"1"}]}}]}`)
	r.chat(question)
	r.says("The oboe.")
	reply := r.chat(question, J{"role": "assistant", "tool_calls": []J{{"id": "1"}}}, J{"role": "tool", "tool_call_id": "1", "content": "a long result"})
	r.wantSent("plays the oboe", true)
	r.wantSent("ferns", true)
	r.wantLogged(reply, "What does Sarah Chen play?", "The oboe.")
	r.OK("GET /v1/memories/"+oboe.ID()).Want("recall.count", 1)
	r.chat(user("Thanks"))
	r.wantSent("ferns", false)
}

func TestWhatTheUserSaysIsLearnedFrom(t *testing.T) {
	r := start(t)
	r.OK("PUT /v1/settings", J{"extract_idle_seconds": 0})
	r.chat(user("I live in Porto"))
	r.Settle()
	r.OK("GET /v1/inbox").Want("proposals.*.content", "I live in Porto")
}
