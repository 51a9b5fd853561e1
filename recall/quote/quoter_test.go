package quote_test

import (
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/indextest"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/quote"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

func TestAQuoteComesWithItsCorrectionAndAnUnrelatedMessageGetsNone(t *testing.T) {
	g := graphtest.New(t)
	var turns []graph.Turn
	for _, text := range []string{"my housewarming party is on the 12th", "actually no, the 13th", "the boiler is leaking again"} {
		turns = append(turns, graph.Turn{ID: graph.NewID(), Conversation: "c", Role: graph.RoleUser, Content: text, SaidAt: g.Now, Quoting: graph.Quotable})
	}
	g.Update(func(w graph.Writer) error {
		_, err := graph.Append(w, "", turns, g.Now)
		return err
	})
	x, f := indextest.New(t, g)
	for message, want := range map[string][]recall.Reason{"When is my party?": {recall.AsSaid, recall.AsCorrection}, "Explain monads": nil} {
		var got []recall.Reason
		err := x.Read(t.Context(), f.User, func(c *index.Catalog, r graph.Reader) error {
			q, err := rank.ReadQuestion(t.Context(), readertest.WithoutModel(t), message, f.Now)
			if err != nil {
				return err
			}
			rank.FindSpeakers(c, &q)
			quotes, err := quote.Choose(c, r, f, quote.Request{Question: &q, Room: 1000, Most: 5})
			for _, quoted := range quotes {
				got = append(got, quoted.Reason)
			}
			return err
		})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gets %v (%v), want %v", message, got, err, want)
		}
	}
}
