package upkeep_test

import (
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/learntest"
	"github.com/hyphel-memory/hyphel/learn/summary"
	"github.com/hyphel-memory/hyphel/learn/upkeep"
)

func TestMergingParaphrasesKeepsWhatEitherHad(t *testing.T) {
	p := learntest.New(t)
	first := p.Remember(learn.Statement{Content: "I play the oboe", Tags: []string{"music"}, Sensitive: true, SaidAt: learntest.Now.AddDate(0, -1, 0)})
	second := p.Remember(learn.Statement{Content: "I do play oboe", Tags: []string{"hobby"}})
	p.Comparer.CatchUp(t.Context(), p.Owner.User)
	up := upkeep.Upkeep{Store: p.Store, Index: p.Writer.Index, Summarizer: summary.New(p.Writer, p.Inbox, p.Queue, llm.Client{})}
	p.Must(up.Consolidate(t.Context(), p.Owner, &jobs.Job{Result: jobs.Outcome{}}))
	first, _ = p.Get(first.ID)
	if second, _ = p.Get(second.ID); first.Lifecycle != graph.Superseded || !second.Sensitive || !slices.Equal(second.Tags, []string{"hobby", "music"}) {
		t.Errorf("the first is %s, and the second is %+v", first.Lifecycle, second)
	}
}
