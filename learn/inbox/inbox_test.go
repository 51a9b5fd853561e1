package inbox_test

import (
	"errors"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestARejectedProposalIsNotMadeAgainUnlessItIsOrdered(t *testing.T) {
	p := learntest.New(t)
	p.Say("I am allergic to walnuts.")
	p.Must(p.Inbox.Reject(t.Context(), p.Owner, p.Waiting()[0].ID))
	if p.Say("i am allergic to walnuts"); len(p.Waiting()) != 0 {
		t.Fatal("it was proposed again")
	}
	if p.Say("Remember that I am allergic to walnuts"); len(p.Waiting()) != 1 || !p.Waiting()[0].Requested {
		t.Errorf("after an order: %+v", p.Waiting())
	}
}

func TestAcceptingMakesAProposalTheOwnersWord(t *testing.T) {
	p := learntest.New(t)
	p.Say("I am allergic to walnuts.")
	id := p.Waiting()[0].ID
	if _, err := p.Inbox.Accept(t.Context(), p.Agent(), inbox.Acceptance{ID: id}); !errors.Is(err, graph.ErrForbidden) {
		t.Errorf("an agent's yes gave %v", err)
	}
	m, err := p.Inbox.Accept(t.Context(), p.Owner, inbox.Acceptance{ID: id})
	if err != nil || !m.Source.Owners() || len(p.Waiting()) != 0 {
		t.Errorf("the owner's yes gave %+v, %v", m.Source, err)
	}
}
