package erase_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestHowFarADeleteGoes(t *testing.T) {
	const whole = "I live in Ghent. The ferry was late."
	for name, c := range map[string]struct {
		erase.Options
		turn            string
		stays, withheld bool
	}{
		"by default":    {erase.Options{}, "The ferry was late.", false, false},
		"keeping turns": {erase.Options{KeepTurns: true}, whole, false, true},
		"a dry run":     {erase.Options{DryRun: true}, whole, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			p := learntest.New(t)
			p.Say(whole)
			m := p.Remember(learn.Statement{Content: "I live in Ghent"})
			_, err := p.Eraser.Memory(t.Context(), p.Owner, erase.Deletion{ID: m.ID, Options: c.Options})
			p.Must(err)
			_, stays := p.Get(m.ID)
			if turn := p.Turns()[0]; stays != c.stays || turn.Content != c.turn || turn.Withholds(0, 1) != c.withheld || (len(p.Waiting()) > 0) != c.stays {
				t.Errorf("the memory stays: %v; the turn is %+v; %d proposals wait", stays, turn, len(p.Waiting()))
			}
		})
	}
}
