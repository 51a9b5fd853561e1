package reconcile_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestAWriteWakesTheComparer(t *testing.T) {
	p := learntest.New(t)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { p.Comparer.Run(ctx) })
	defer running.Wait()
	defer stop()
	linked := make(chan struct{}, 100)
	defer p.Store.Watch(func(string) { linked <- struct{}{} })()

	porto := p.Remember(learn.Statement{Content: "I live in Porto", SaidAt: learntest.Now.AddDate(-1, 0, 0)})
	oslo := p.Remember(learn.Statement{Content: "I moved to Oslo"})
	for ; porto.Lifecycle != graph.Superseded; porto, _ = p.Get(porto.ID) {
		select {
		case <-linked:
		case <-time.After(time.Minute):
			t.Fatal("the two were not compared")
		}
	}
	if oslo, _ = p.Get(oslo.ID); oslo.Layer != graph.LayerIdentity {
		t.Errorf("the new home is in the layer %s", oslo.Layer)
	}
}

func TestAnEditAfterTheQueueWasEmptyIsNoticed(t *testing.T) {
	p := learntest.New(t)
	wantWaiting := func(want int) {
		t.Helper()
		if n, err := p.Comparer.Waiting(t.Context(), p.Owner.User, 10); n != want || err != nil {
			t.Fatalf("%d wait (%v), want %d", n, err, want)
		}
	}
	m := p.Remember(learn.Statement{Content: "The ferry runs at dawn"})
	wantWaiting(1)
	p.Comparer.CatchUp(t.Context(), p.Owner.User)
	wantWaiting(0)
	_, err := p.Writer.Edit(t.Context(), p.Owner, learn.Patch{ID: m.ID, Content: new("The ferry runs at noon")})
	p.Must(err)
	wantWaiting(1)
}

func TestReconcilingRepairsAnIndexThatMissedAChange(t *testing.T) {
	p := learntest.New(t)
	wantSensitive := func(n int) {
		t.Helper()
		if ids, err := p.Writer.Index.Select(t.Context(), p.Owner, index.Filter{Sensitive: new(true)}, false); err != nil || len(ids) != n {
			t.Errorf("the index finds %d sensitive memories (%v), want %d", len(ids), err, n)
		}
	}
	m := p.Remember(learn.Statement{Content: "The ferry runs at dawn"})
	wantSensitive(0)
	m.Sensitive = true
	p.Must(p.Store.Update(t.Context(), p.Owner.User, func(w graph.Writer) error { return w.PutMemory(m) })) // with no entry in the change log
	wantSensitive(0)
	p.Must(p.Comparer.Reconcile(t.Context(), p.Owner, &jobs.Job{Result: jobs.Outcome{}}))
	wantSensitive(1)
}
