package extract_test

import (
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/extract"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestAmongSeveralSpeakersAFactNamesItsSpeaker(t *testing.T) {
	p := learntest.New(t)
	turn := graph.Turn{Role: graph.RoleUser, Speaker: "Ola", Content: "I am allergic to walnuts. Remember that the gate sticks."}
	for group, want := range map[bool]string{false: "I am allergic to walnuts.", true: "Ola said: I am allergic to walnuts."} {
		found, err := p.Extractor.Read(t.Context(), p.Owner, turn, group)
		ordered := slices.ContainsFunc(found, func(f extract.Finding) bool { return f.Proposal.Requested })
		if err != nil || found[0].Proposal.Content != want || ordered == group {
			t.Errorf("with group %v: %+v, %v", group, found, err)
		}
	}
}

func TestAStatementThatLostASecretIsNotProposed(t *testing.T) {
	p := learntest.New(t)
	p.Say("Remember that my password is hunter2plum!", "I play the oboe.")
	if waiting := p.Waiting(); len(waiting) != 1 || waiting[0].Content != "I play the oboe." {
		t.Errorf("the inbox has %+v", waiting)
	}
}
