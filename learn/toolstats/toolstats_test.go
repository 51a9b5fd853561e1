package toolstats_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/learntest"
	"github.com/hyphel-memory/hyphel/learn/toolstats"
)

func TestAFailureIsAKnownErrorUntilTheSameCallSucceeds(t *testing.T) {
	p := learntest.New(t)
	recorder := toolstats.Recorder{Writer: p.Writer}
	for _, step := range []struct {
		outcome string
		want    graph.Lifecycle
	}{{"failure", graph.Active}, {"success", graph.Archived}, {"failure", graph.Active}} {
		call, err := recorder.Record(t.Context(), p.Owner, toolstats.ToolCall{Tool: "build", Outcome: step.outcome, Error: "no such target"})
		if m, _ := p.Get(call.Memory); err != nil || m.Lifecycle != step.want {
			t.Errorf("after a %s, the error is %q (%v)", step.outcome, m.Lifecycle, err)
		}
	}
	if calls, err := toolstats.Forget(t.Context(), p.Store, p.Owner.User, "build"); calls != 3 || err != nil {
		t.Errorf("%d calls were forgotten (%v)", calls, err)
	}
}
