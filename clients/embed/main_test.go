package main

import (
	"strings"
	"testing"
)

func TestExampleRemembersAsAnAgentAndLetsGoOfItsDirectory(t *testing.T) {
	data := t.TempDir()
	for range 2 {
		var out strings.Builder
		if err := run(data, &out); err != nil {
			t.Fatal(err)
		}
		if got := out.String(); !strings.Contains(got, "from the agent") || strings.Count(got, "Sarah Chen plays the oboe") != 1 {
			t.Errorf("it printed:\n%s", got)
		}
	}
}
