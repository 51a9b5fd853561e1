package intake_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/learntest"
)

func TestAnInterruptedImportResumesAsTheSameImport(t *testing.T) {
	p := learntest.New(t)
	ctx, f, must := t.Context(), p.Owner, p.Must
	l := intake.Importer{
		AwaitReader: func(context.Context) {},
		Store:       p.Store, Settings: p.Settings, Queue: p.Queue, Writer: p.Writer, Comparer: p.Comparer, Logger: p.Logger,
		Extractor: p.Extractor, Inbox: p.Inbox, Eraser: p.Eraser,
	}
	c := intake.ImportedConversation{Key: "k", ID: "k", Turns: []conversation.Utterance{{Role: graph.RoleUser, Content: "I am allergic to walnuts."}}}
	for i := range graph.BatchSize + 9 {
		c.Turns = append(c.Turns, conversation.Utterance{Role: graph.RoleAssistant, Content: fmt.Sprint("Line ", i%7)})
	}
	begin := func() *intake.Intake {
		in, err := l.Begin(ctx, f, intake.Options{Upload: "the same files"})
		must(err)
		must(in.Observe(ctx, c))
		return in
	}

	begin().Close() // with its last turns not yet written
	cut, err := l.List(ctx, f, paging.Page{})
	if must(err); len(cut.Imports) != 1 || cut.Imports[0].Finished {
		t.Fatalf("after the interruption: %+v", cut)
	}
	in := begin()
	yields, err := in.Finish(ctx, func(int, int) {})
	in.Close()
	must(err)
	if y := yields[0]; y.ID != cut.Imports[0].ID || y.Turns != 10 || y.KnownTurns != graph.BatchSize || y.Proposals != 1 {
		t.Errorf("the second try: %+v", y)
	}
	undone, err := l.Undo(ctx, f, yields[0].ID)
	if must(err); undone.Turns != len(c.Turns) {
		t.Errorf("the undo: %+v", undone)
	}
}
