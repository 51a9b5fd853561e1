package block_test

import (
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/index/indextest"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/block"
)

func TestIdentityClaimsRoomFirstAndNothingIsCut(t *testing.T) {
	g := graphtest.New(t)
	home := graphtest.Draft("I live in Ghent")
	home.Layer = graph.LayerIdentity
	g.AddDraft(home)
	g.Add("The ferry runs at dawn, from the north quay, except when the river is in flood", g.Now)
	x, f := indextest.New(t, g)
	builder := block.NewBuilder(&recall.Searcher{Index: x, Reader: readertest.WithoutModel(t), Embedder: indextest.NoModel(t)})
	for size, fits := range map[int]bool{1000: true, 220: false} {
		c, err := builder.Build(t.Context(), f, recall.Prompt{Message: "When does the ferry run?", MaxChars: size, Preview: true})
		if err != nil || len(c.Text) > size || !strings.Contains(c.Text, "Ghent") || strings.Contains(c.Text, "ferry") != fits || c.Trace[1].LeftOut == fits {
			t.Errorf("in %d characters: %+v, %v", size, c, err)
		}
	}
}
