package learn_test

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

func TestAnInterruptedImportResumesAsTheSameImport(t *testing.T) {
	ctx, store := t.Context(), graphtest.Open(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	source := settings.NewSource(store, time.Now, "UTC")
	l := learn.New(store, recall.NewIndex(store, embedder.New(embedder.Options{})), source, llm.Client{}, slog.New(slog.DiscardHandler))
	f, err := source.Frame(ctx, settings.Call{})
	must(err)
	c := learn.ImportedConversation{Key: "k", ID: "k", Turns: []learn.Utterance{{Role: graph.RoleUser, Content: "I am allergic to walnuts."}}}
	for i := range learn.PartSize + 9 {
		c.Turns = append(c.Turns, learn.Utterance{Role: graph.RoleAssistant, Content: fmt.Sprint("Line ", i%7)})
	}
	begin := func() *learn.Intake {
		in, err := l.BeginImport(ctx, f, learn.IntakeOptions{Upload: "the same files"})
		must(err)
		must(in.Observe(ctx, c))
		return in
	}

	begin().Close() // with its last turns not yet written
	cut, err := l.Imports(ctx, f, recall.Page{})
	if must(err); len(cut.Imports) != 1 || cut.Imports[0].Finished {
		t.Fatalf("after the interruption: %+v", cut)
	}
	in := begin()
	yields, err := in.Finish(ctx, func(int, int) {})
	in.Close()
	must(err)
	if y := yields[0]; y.ID != cut.Imports[0].ID || y.Turns != 10 || y.KnownTurns != learn.PartSize || y.Proposals != 1 {
		t.Errorf("the second try: %+v", y)
	}
	undone, err := l.UndoImport(ctx, f, yields[0].ID)
	if must(err); undone.Turns != len(c.Turns) {
		t.Errorf("the undo: %+v", undone)
	}
}
