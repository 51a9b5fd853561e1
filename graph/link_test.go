package graph_test

import (
	"math"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

// moves returns three memories, each true from a later month, not yet linked.
func moves(g *graphtest.Graph) (porto, oslo, lima graph.Memory) {
	return g.Add("Ines lives in Porto", in(time.January)), g.Add("Ines lives in Oslo", in(time.June)), g.Add("Ines lives in Lima", in(time.September))
}

func lineage(g *graphtest.Graph, m graph.Memory) (ids []string) {
	g.View(func(r graph.Reader) error {
		memories, err := graph.Lineage(r, m.ID)
		for _, m := range memories {
			ids = append(ids, m.ID)
		}
		return err
	})
	return ids
}

func TestSupersededMemoryAnswersForItsOwnTime(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, lima := moves(g)

	g.Link(lima, graph.Supersedes, oslo)
	g.Link(oslo, graph.Supersedes, porto)

	g.WantActive(in(time.March), porto)
	g.WantActive(in(time.June), oslo)
	g.WantActive(in(time.October), lima)
	for _, m := range []graph.Memory{porto, oslo, lima} {
		want(t, "lineage", lineage(g, m), []string{porto.ID, oslo.ID, lima.ID})
	}
}

func TestOtherLinksRetireNothingAndAreMadeOnce(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, _ := moves(g)
	for _, kind := range []graph.LinkType{graph.Supports, graph.Elaborates, graph.Contradicts} {
		l := g.Link(oslo, kind, porto)
		want(t, "the same link again", g.Link(oslo, kind, porto), l)
		want(t, "whether "+string(kind)+" is the same both ways", g.Link(porto, kind, oslo) == l, kind == graph.Contradicts)
		g.Unlink(l)
	}
	want(t, "the linked memory", g.Get(porto), porto)
}

func TestImpossibleLinksAreRefused(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, lima := moves(g)
	g.Link(oslo, graph.Supersedes, porto)
	g.Link(lima, graph.Supersedes, oslo)
	theirs := graphtest.On(t, g.Store, "someone else").Add("Not mine", in(time.May))

	g.WantError(graph.ErrConflict, connecting(porto, graph.Supersedes, oslo))
	g.WantError(graph.ErrConflict, connecting(porto, graph.Supersedes, lima))
	g.WantError(graph.ErrInvalid, connecting(lima, graph.Supersedes, lima))
	g.WantError(graph.ErrInvalid, connecting(lima, "likes", oslo))
	g.WantError(graph.ErrNotFound, connecting(lima, graph.Supports, theirs))
}

func TestUnlinkRestoresOnceNothingSupersedes(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, lima := moves(g)
	g.Edit(porto, func(m *graph.Memory) { m.ValidTo = in(time.December) })
	first, second := g.Link(oslo, graph.Supersedes, porto), g.Link(lima, graph.Supersedes, porto)
	want(t, "the end, with two successors", g.Get(porto).ValidTo, in(time.June))

	g.Unlink(first)
	want(t, "the end, with one", g.Get(porto).ValidTo, in(time.September))

	g.Unlink(second)
	want(t, "the end, with none", g.Get(porto).ValidTo, in(time.December))
	g.WantActive(in(time.October), porto, oslo, lima)
}

func TestLineageClosesOverADeletedMemory(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, lima := moves(g)
	g.Link(oslo, graph.Supersedes, porto)
	g.Link(lima, graph.Supersedes, oslo)

	g.Delete(oslo)
	want(t, "lineage", lineage(g, lima), []string{porto.ID, lima.ID})
	g.WantActive(in(time.July))

	g.Delete(lima)
	g.WantActive(in(time.October))
	g.Move(porto, graph.Active) // only the owner brings it back
	g.WantActive(in(time.October), porto)
}

func TestMovingAStartMovesTheEndOfWhatItReplaced(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, _ := moves(g)
	g.Link(oslo, graph.Supersedes, porto)

	g.Edit(oslo, func(m *graph.Memory) { m.ValidFrom = in(time.March) })
	g.WantActive(in(time.February), porto)
	g.WantActive(in(time.April), oslo)
}

func TestCorrectionFromEarlierLeavesNoTimeToWhatItReplaced(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, _ := moves(g)
	g.Link(porto, graph.Supersedes, oslo)
	g.WantActive(in(time.June), porto)
}

func TestResolvingAConflictKeepsOneSideOrBoth(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, lima := moves(g)
	resolving := func(l graph.Link, keep string) func(graph.Writer) error {
		return func(w graph.Writer) error { return errorOf(graph.ResolveConflict(w, l.ID, keep, g.Now)) }
	}
	one, both := g.Link(porto, graph.Contradicts, oslo), g.Link(oslo, graph.Contradicts, lima)
	g.WantError(graph.ErrInvalid, resolving(one, lima.ID))
	g.WantError(graph.ErrInvalid, resolving(g.Link(lima, graph.Supports, porto), ""))

	g.Update(resolving(one, oslo.ID))
	g.Update(resolving(both, ""))

	g.WantActive(in(time.October), oslo, lima)
	for _, l := range dumpOf(g).Links[:2] {
		want(t, "resolved at", l.ResolvedAt, g.Now)
	}
}

func TestSupportRaisesConfidenceUpToALimit(t *testing.T) {
	for _, c := range []struct {
		confidence float64
		supporters int
		want       float64
	}{{0.55, 0, 0.55}, {0.55, 1, 0.65}, {0.55, 1000, 0.95}, {1, 3, 1}} {
		if got := graph.Supported(c.confidence, c.supporters); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("Supported(%v, %d) = %v, want %v", c.confidence, c.supporters, got, c.want)
		}
	}
}
