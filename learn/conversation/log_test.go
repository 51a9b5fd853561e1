package conversation_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestPrivateTextAndItsEchoAreNotLogged(t *testing.T) {
	p := learntest.New(t)
	turns, err := p.Logger.Log(t.Context(), p.Owner, conversation.Exchange{Conversation: "c", Turns: []conversation.Utterance{
		{Role: graph.RoleUser, Content: "Plan my week. <private>I am divorcing Quentin</private>"},
		{Role: graph.RoleAssistant, Content: "Since you are divorcing Quentin, rest. Monday is free."},
	}})
	if p.Must(err); strings.Contains(fmt.Sprint(p.Turns()), "Quentin") || turns[1].Quoting != graph.OffRecord {
		t.Errorf("the log has %+v", p.Turns())
	}
}

func TestTakingATurnBackDeletesItsProposals(t *testing.T) {
	p := learntest.New(t)
	if p.Say("I am allergic to walnuts."); len(p.Waiting()) != 1 {
		t.Fatal("nothing was proposed")
	}
	if p.Say("forget I said that"); len(p.Waiting()) != 0 || p.Turns()[0].Quoting != graph.OffRecord {
		t.Errorf("the inbox has %+v, and the log %+v", p.Waiting(), p.Turns())
	}
}

func TestARetriedTranscriptIsLoggedOnce(t *testing.T) {
	p := learntest.New(t)
	for range 2 {
		_, err := p.Logger.LogLatest(t.Context(), p.Owner, conversation.Transcript{Conversation: "c", Latest: []conversation.Utterance{{Role: graph.RoleUser, Content: "Hello"}}})
		p.Must(err)
	}
	if len(p.Turns()) != 1 {
		t.Errorf("the log has %+v", p.Turns())
	}
}
