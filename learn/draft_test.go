package learn_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestADraftIsClassifiedAndScheduledByWhatItStates(t *testing.T) {
	p := learntest.New(t)
	for content, want := range map[string]string{
		"I live in Ghent":                           "identity fact semantic",
		"My sister Maya keeps bees":                 "people fact relational",
		"Remind me to renew the lease on Friday":    "facts reminder prospective 19 Jun",
		"I'll send Ana the report by tomorrow":      "goals reminder prospective 16 Jun",
		"The build fails with a timeout on Windows": "projects error procedural",
	} {
		d, err := p.Writer.Draft(t.Context(), p.Owner, learn.Statement{Content: content})
		got := fmt.Sprint(d.Layer, " ", d.Category, " ", d.Trace)
		if !d.DueAt.IsZero() {
			got += d.DueAt.Format(" 2 Jan")
		}
		if err != nil || got != want {
			t.Errorf("%q is %q (%v), want %q", content, got, err, want)
		}
	}
}

func TestAnEditReadsTheTimeAgain(t *testing.T) {
	p := learntest.New(t)
	m := p.Remember(learn.Statement{Content: "Remind me to renew the lease on Friday"})
	m, err := p.Writer.Edit(t.Context(), p.Owner, learn.Patch{ID: m.ID, Content: new("Remind me to renew the lease tomorrow")})
	if err != nil || m.DueAt.Day() != 16 {
		t.Errorf("it is due at %v (%v)", m.DueAt, err)
	}
}

func TestAnAgentsChangeToTheOwnersMemoryIsDeferred(t *testing.T) {
	p := learntest.New(t)
	m := p.Remember(learn.Statement{Content: "The ferry runs at dawn"})
	_, err := p.Writer.Edit(t.Context(), p.Agent(), learn.Patch{ID: m.ID, Content: new("The ferry runs at noon")})
	if now, _ := p.Get(m.ID); !errors.As(err, new(*learn.Deferred)) || now.Version != 1 || len(p.Waiting()) != 1 {
		t.Errorf("the edit gave %v, and the memory is at version %d", err, now.Version)
	}
}
