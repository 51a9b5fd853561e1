package graph_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
)

func TestWhatCountsAsARepeat(t *testing.T) {
	for _, c := range []struct {
		a, b         string
		repeat, sign bool
	}{
		{"I LOVE  Porto!", "i love porto", true, false},
		{"It’s Ana’s", "it's ana's.", true, false},
		{"Set it to -5", "Set it to 5", false, true},
		{"Keep 5% spare", "Keep 5 spare", false, true},
		{"Use ls -r", "Use ls -R", false, true},
		{"The field is userId", "The field is userID", false, true},
		{"Set MAX_SIZE", "Set max_size", false, true},
		{"I play the oboe, daily", "I play the oboe daily", false, false},
	} {
		if repeat, sign := graph.RepeatKey(c.a) == graph.RepeatKey(c.b), graph.DifferInSigns(c.a, c.b); repeat != c.repeat || sign != c.sign {
			t.Errorf("%q and %q: a repeat is %v, and differing in signs is %v", c.a, c.b, repeat, sign)
		}
	}
}
