package audience_test

import (
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

func TestWhatEachPurposeIsShownOfMemoriesAndTurns(t *testing.T) {
	scope := graph.Scope{Project: "atlas", Agent: "coder"}
	for purpose, want := range map[audience.Purpose]string{
		audience.Browsing:   "plain sensitive off_record never",
		audience.Searching:  "plain sensitive never",
		audience.Continuing: "plain off_record never",
		audience.Prompting:  "plain",
	} {
		reader, shown := audience.Reader{Scope: scope, Purpose: purpose}, []string{}
		for _, m := range []struct {
			name string
			audience.Labels
		}{{"plain", audience.Labels{Project: "atlas"}}, {"sensitive", audience.Labels{Sensitive: true}}, {"elsewhere", audience.Labels{Project: "borel"}}, {"private", audience.Labels{PrivateTo: "other"}}} {
			if reader.Shown(m.Labels) {
				shown = append(shown, m.name)
			}
		}
		for _, quoting := range []graph.Quoting{graph.OffRecord, graph.Unquoted} {
			if reader.MayQuote(quoting) {
				shown = append(shown, string(quoting))
			}
		}
		if got := strings.Join(shown, " "); got != want {
			t.Errorf("purpose %d is shown %q, want %q", purpose, got, want)
		}
	}
}
