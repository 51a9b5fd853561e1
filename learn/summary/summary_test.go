package summary_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/learn/learntest"
	"github.com/hyphel-memory/hyphel/learn/summary"
)

func TestAConversationIsSummarisedOnceAsFarAsItIsEligible(t *testing.T) {
	p := learntest.New(t)
	p.Say("I live in Ghent.", "I play the oboe.")
	summarizer := summary.New(p.Writer, p.Inbox, p.Queue, llm.Client{})
	for _, step := range []struct {
		before, notes int
		coverage      string
	}{{0, 0, "no"}, {1, 1, "partly"}, {2, 1, "yes"}, {2, 0, "yes"}} {
		outcome := jobs.Outcome{}
		p.Must(summarizer.Summarize(t.Context(), p.Owner, "c", outcome, func(turn graph.Turn, _ graph.Conversation) bool { return turn.Position < step.before }))
		coverage, err := graph.View(t.Context(), p.Store, p.Owner.User, func(r graph.Reader) (string, error) {
			return summary.Coverage(r, graph.Conversation{ID: "c", Next: 2})
		})
		if err != nil || outcome["notes"] != step.notes || coverage != step.coverage {
			t.Errorf("up to turn %d: %d notes, and coverage %q (%v)", step.before, outcome["notes"], coverage, err)
		}
	}
}
