package graph_test

import (
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func editing(g *graphtest.Graph, next graph.Memory, reading *graph.Reading) func(graph.Writer) error {
	return func(w graph.Writer) error { return errorOf(graph.Edit(w, next, reading, g.Now)) }
}

func TestEditKeepsTheEarlierVersionAndRefusesAStaleOne(t *testing.T) {
	g := graphtest.New(t)
	first := g.Add("Ines likes tea", in(time.June))
	want(t, "an edit that changes nothing", g.Edit(first, func(*graph.Memory) {}), first)

	g.Now = in(time.March) // the clock has stepped back
	second := g.Edit(first, func(m *graph.Memory) { m.Content = "Ines likes coffee" })
	want(t, "version", second.Version, 2)
	want(t, "updated at", second.UpdatedAt, first.UpdatedAt)
	want(t, "versions", dumpOf(g).Versions[first.ID], []graph.Memory{first})

	first.Content = "Ines likes milk"
	g.WantError(graph.ErrConflict, editing(g, first, nil))
}

func TestOnlyADerivedTitleFollowsTheText(t *testing.T) {
	g := graphtest.New(t)
	m := g.Edit(g.Add("Likes tea", g.Now), func(m *graph.Memory) { m.Content = "Likes coffee" })
	want(t, "derived", [2]string{m.Title, m.Slug}, [2]string{"Likes coffee", "likes-coffee"})

	g.Edit(m, func(m *graph.Memory) { m.Title, m.Slug = "Drinks", "drinks" })
	m = g.Edit(m, func(m *graph.Memory) { m.Content = "Likes milk" })
	want(t, "chosen", [2]string{m.Title, m.Slug}, [2]string{"Drinks", "drinks"})

	other := g.Add("Likes jazz", g.Now)
	other.Slug = "drinks"
	g.WantError(graph.ErrConflict, editing(g, other, nil))
}

func TestRecallIsNoEditAndNoEditUndoesIt(t *testing.T) {
	g := graphtest.New(t)
	m := g.Add("Likes tea", g.Now)
	for _, id := range []string{m.ID, m.ID, graph.NewID()} {
		g.Update(func(w graph.Writer) error { return graph.Reinforce(w, id, "cursor", in(time.May)) })
	}
	m.Pinned = true // on a copy from before the recalls, which is not stale
	g.Update(editing(g, m, nil))

	use := g.Get(m).Recall
	want(t, "recall", []any{use.Count, use.Last, use.By}, []any{2, in(time.May), "cursor"})
	want(t, "version", g.Get(m).Version, 2)
}

func TestMemoryExpiresUnlessPinned(t *testing.T) {
	g := graphtest.New(t)
	expiring := g.Edit(g.Add("Parked on level 3", g.Now), func(m *graph.Memory) { m.ExpiresAt, m.ValidTo = in(time.March), in(time.May) })
	ending := g.Edit(g.Add("On leave", g.Now), func(m *graph.Memory) { m.ExpiresAt, m.ValidTo = in(time.May), in(time.March) })
	pinned := g.Edit(g.Add("Allergic to nuts", g.Now), func(m *graph.Memory) { m.ExpiresAt, m.Pinned = in(time.March), true })

	g.WantActive(in(time.March).Add(-time.Microsecond), expiring, ending, pinned)
	g.WantActive(in(time.March), pinned)

	g.Now = in(time.June)
	g.Move(expiring, graph.Active)
	g.Move(pinned, graph.Expired) // the owner still can
	g.WantActive(in(time.July), expiring)
}

func TestArchivedMemoryComesBackAsItsLinksSay(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, _ := moves(g)
	g.Move(porto, graph.Archived)
	g.WantActive(in(time.July), oslo)

	l := g.Link(oslo, graph.Supersedes, porto)
	want(t, "linked while archived", g.Get(porto).Lifecycle, graph.Archived)
	want(t, "restored while linked", g.Move(porto, graph.Active).Lifecycle, graph.Superseded)

	g.Move(porto, graph.Archived)
	g.Unlink(l)
	want(t, "unlinked while archived", g.Get(porto).Lifecycle, graph.Archived)
	g.Move(porto, graph.Active)
	g.WantActive(in(time.July), porto, oslo)
}

func TestOnlyALinkSupersedesAndOnlyAnUnlinkUndoesIt(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo, _ := moves(g)
	g.Link(oslo, graph.Supersedes, porto)
	porto = g.Get(porto)

	g.WantError(graph.ErrInvalid, func(w graph.Writer) error { return errorOf(graph.Transition(w, oslo, graph.Superseded, g.Now)) })
	g.WantError(graph.ErrConflict, func(w graph.Writer) error { return errorOf(graph.Transition(w, porto, graph.Active, g.Now)) })
	porto.Lifecycle = graph.Active
	g.WantError(graph.ErrConflict, editing(g, porto, nil))
}

func TestTitlesAndSlugsOfFormat1FollowAnEdit(t *testing.T) {
	g := graphtest.New(t)
	for _, c := range []struct{ content, title, slug, edited, want string }{
		{"Łukasz keeps bees", "Łukasz keeps bees", "łukasz-keeps-bees", "Łukasz keeps goats", "lukasz-keeps-goats"},
		{"I met Capt. Nakamura", "I met Capt", "i-met-capt", "I met Ana", "i-met-ana"},
	} {
		d := graphtest.Draft(c.content)
		d.Title, d.Slug = c.title, c.slug
		m := g.Edit(g.AddDraft(d), func(m *graph.Memory) { m.Content = c.edited })
		want(t, "title and slug", [2]string{m.Title, m.Slug}, [2]string{c.edited, c.want})
	}
}
