package graph_test

import (
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func turn(content string, at time.Time) graph.Turn {
	return graph.Turn{ID: graph.NewID(), Conversation: "chat", Role: graph.RoleUser, Content: content, SaidAt: at}
}

func appending(g *graphtest.Graph, turns ...graph.Turn) func(graph.Writer) error {
	return func(w graph.Writer) error { return errorOf(graph.Append(w, "coder", turns, g.Now)) }
}

func deletingTurn(t graph.Turn) func(graph.Writer) error {
	return func(w graph.Writer) error { return graph.DeleteTurn(w, t.ID) }
}

func TestConversationLastsFromItsFirstTurnToItsLast(t *testing.T) {
	g := graphtest.New(t)
	a, b, c := turn("a", in(time.June)), turn("b", in(time.March)), turn("c", in(time.May))
	g.Update(appending(g, a, b))
	g.Update(deletingTurn(b))
	g.Update(appending(g, c))

	d := dumpOf(g)
	want(t, "the position after a deleted turn", d.Turns[1].Position, 2)
	want(t, "conversations", d.Conversations, []graph.Conversation{{ID: "chat", Agent: "coder", Turns: 2, Next: 3, StartedAt: in(time.March), LastAt: in(time.June)}})

	g.Update(deletingTurn(a))
	g.Update(deletingTurn(c))
	want(t, "conversations", dumpOf(g).Conversations, nil)
}

func TestOneBadTurnStoresNone(t *testing.T) {
	g := graphtest.New(t)
	fine := turn("Fine", g.Now)
	g.WantError(graph.ErrInvalid, appending(g, fine, turn(" ", g.Now)))
	g.WantError(graph.ErrConflict, appending(g, fine, fine))
	want(t, "turns", dumpOf(g).Turns, nil)
}
